// Finds settings that are wrong, or likely to feel wrong. For start-up and tools, not for every step.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <unwedge/control.hpp>
#include <unwedge/detail/world/validate.hpp>
#include <unwedge/settings_table.hpp>

namespace unwedge {

struct Finding {
  const char* field = "";  ///< Such as "probe_scale".
  /// True if `step` refuses it as `invalid_input`; false if it only works badly.
  bool invalid = false;
  double value = 0;
  /// The range that works. Equal where the field is not one number.
  double low = 0;
  double high = 0;
  const char* advice = "";
};

/// At most one finding a field.
class Findings {
 public:
  [[nodiscard]] const Finding* begin() const { return items_; }
  [[nodiscard]] const Finding* end() const { return items_ + count_; }
  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] bool empty() const { return count_ == 0; }

  /// Null if nothing is wrong with the field.
  [[nodiscard]] const Finding* find(const char* field) const {
    for (const Finding& finding : *this) {
      if (std::strcmp(finding.field, field) == 0) return &finding;
    }
    return nullptr;
  }

  void add(const Finding& finding) {
    if (count_ < capacity && find(finding.field) == nullptr) items_[count_++] = finding;
  }

 private:
  static constexpr std::size_t capacity = 64;
  Finding items_[capacity];
  std::size_t count_ = 0;
};

namespace detail {

/// The fields that `step` refuses.
template <class T>
Findings refused_settings(const BasicSettings<T>& settings) {
  Findings refused;
  if (const char* fault = world_fault(settings.world)) {
    refused.add({field_of(fault), true, 0, 0, 0, "The world needs an up direction, a unit and a gravity."});
    return refused;  // Every other limit is measured in it.
  }
  bool sized = true;  // The limits after the radius depend on it.
  const auto note = [&](const SettingRow<T>& row, const auto& field) {
    if (!sized || is_valid(row, field)) return;
    refused.add({field_of(row.cause), true, 0, 0, 0, ""});
    sized = refused.find("radius") == nullptr;
  };
  for_each_row(settings, note, settings);
  if (const char* fault = choice_fault(settings)) {
    refused.add({field_of(fault), true, 0, 0, 0, "Not one of the values that this field can have."});
  }
  return refused;
}

}  // namespace detail

/// `dt` is the game's step, in seconds.
template <class T>
Findings check_settings(const BasicSettings<T>& settings, typename detail::NotDeduced<T>::Type dt = T(1) / T(60)) {
  const Findings refused = detail::refused_settings(settings);
  const bool ranges_known = detail::world_fault(settings.world) == nullptr && refused.find("radius") == nullptr;
  Findings found;
  for_each_setting(settings, [&](const SettingInfo& info, const auto& field) {
    using Field = std::decay_t<decltype(field)>;
    if constexpr (std::is_same_v<Field, T> || std::is_same_v<Field, std::uint32_t>) {
      const auto value = static_cast<double>(field);
      const bool covers_a_step = std::strcmp(info.name, "lookahead_time") == 0;
      const double two_steps = 2 * static_cast<double>(dt);
      const double low = covers_a_step && info.low < two_steps ? two_steps : info.low;
      constexpr double rounding = 1e-6;
      const bool odd = info.low != info.high && (value < low * (1 - rounding) || value > info.high * (1 + rounding));
      const bool invalid = refused.find(info.name) != nullptr;
      if (invalid || (odd && ranges_known)) found.add({info.name, invalid, value, low, info.high, info.help});
    }
  });
  for (const Finding& finding : refused) found.add(finding);
  if (settings.obstacle_layers == 0) {
    found.add({"obstacle_layers", false, 0, 1, all_layers, "With no layer selected the guard sees nothing."});
  }
  return found;
}

}  // namespace unwedge
