// The settings as a table, for tuning panels, exporters and the settings check.
#pragma once

#include <unwedge/settings.hpp>

namespace unwedge {

struct SettingInfo {
  const char* name;  ///< As written in C++, after "settings.".
  const char* unit;  ///< "length", "speed" and "acceleration" are in world units. Empty for a switch or a choice.
  const char* help;
  /// The range that works, given the character's size and the world's unit. Equal for a switch, a choice or a mask.
  double low;
  double high;
};

namespace detail {

inline const char* field_of(const char* cause) { return cause + sizeof("settings.") - 1; }

constexpr const char* name_of(Unit unit) {
  switch (unit) {
    case Unit::none: return "";
    case Unit::collider:
    case Unit::length: return "length";
    case Unit::speed: return "speed";
    case Unit::acceleration:
    case Unit::world: return "acceleration";
    case Unit::radii: return "radii";
    case Unit::radians: return "radians";
    case Unit::ratio: return "ratio";
    case Unit::seconds: return "seconds";
    case Unit::frames: return "frames at 60 Hz";
    case Unit::count: return "count";
    case Unit::mask: return "mask";
  }
  return "";
}

}  // namespace detail

/// Calls `visit(const SettingInfo&, field)` for each setting but `world.up`, `locked_axis`, `lookahead_cut`,
/// `mode_parts` and `mode_falls`. The field is a reference to a scalar, a std::uint32_t, a bool, a Role, a Body or an
/// OnCrush. Settings may be added.
template <class SettingsType, class Visitor>
void for_each_setting(SettingsType& s, Visitor&& visit) {
  const auto visit_row = [&visit](const auto& row, auto& field) {
    visit(SettingInfo{detail::field_of(row.cause), detail::name_of(row.unit), row.help,
                      static_cast<double>(row.works.low), static_cast<double>(row.works.high)},
          field);
  };
  detail::for_each_row(s, visit_row, s);
}

}  // namespace unwedge
