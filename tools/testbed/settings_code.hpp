// Settings as C++ to paste into a game.
#pragma once

#include <array>
#include <string>
#include <unwedge/settings_table.hpp>

namespace testbed {

/// The name of a choice's type, and those of its values in their order.
template <std::size_t Count>
struct ChoiceNames {
  const char* type;
  std::array<const char*, Count> values;
};

constexpr ChoiceNames<3> names_of(unwedge::Role) { return {"Role", {"player", "agent", "classic"}}; }
constexpr ChoiceNames<2> names_of(unwedge::Body) { return {"Body", {"kinematic", "dynamic"}}; }
constexpr ChoiceNames<2> names_of(unwedge::OnCrush) { return {"OnCrush", {"step_aside", "report"}}; }

inline bool is_mask(const unwedge::SettingInfo& info) { return std::string(info.unit) == "mask"; }

/// The call of a preset, and a line for each setting that differs from it. The numbers read back bit for bit.
std::string as_cpp(const unwedge::Settings& settings);

}  // namespace testbed
