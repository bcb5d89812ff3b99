// Refuses what a step cannot work with. Each function returns the name of the first field at fault, or null.
#pragma once

#include <limits>
#include <type_traits>
#include <unwedge/detail/world/frame.hpp>
#include <unwedge/input.hpp>
#include <unwedge/settings.hpp>

namespace unwedge::detail {

/// For limits of zero or more.
template <class T>
bool between(const T& value, T low, T high) {
  return bounded(value, high) && value >= low;
}

template <class T>
const char* world_fault(const BasicWorld<T>& world) {
  const BasicVec3<T>& up = world.up;
  if (!bounded(up, T(1e6)) || up.x * up.x + up.y * up.y + up.z * up.z < T(1e-12)) return "settings.world.up";
  if (!between(world.units_per_metre, T(1e-6), T(1e6))) return "settings.world.units_per_metre";
  if (!between(world.gravity, T(0), T(1e3) * world.units_per_metre)) return "settings.world.gravity";
  return nullptr;
}

template <class T, class Field>
bool is_valid(const SettingRow<T>& row, const Field& field) {
  if constexpr (std::is_same_v<Field, T> || std::is_same_v<Field, std::uint32_t>) {
    return row.unit == Unit::mask || between(static_cast<T>(field), row.valid.low, row.valid.high);
  } else {
    return true;
  }
}

/// A locked axis is zero, or horizontal.
template <class T>
bool is_valid_lock(const BasicVec3<T>& axis, const BasicVec3<T>& up) {
  constexpr float most_tilt = 0.02F;  // Sine.
  if (bounded(axis, T(0))) return true;
  if (!bounded(axis, T(1e6))) return false;
  const Vec3 direction = unit(in_float(axis));
  return !is_zero(direction) && abs_of(dot(direction, unit(in_float(up)))) < most_tilt;
}

/// Of the settings that have no row, or no range in it.
template <class T>
const char* choice_fault(const BasicSettings<T>& settings) {
  if (settings.role > Role::classic) return "settings.role";
  if (settings.body > Body::dynamic) return "settings.body";
  if (settings.on_crush > OnCrush::report) return "settings.on_crush";
  if (!is_valid_lock(settings.locked_axis, settings.world.up)) return "settings.locked_axis";
  decltype(bits_of(T())) any_cut = 0;
  for (const T& cut : settings.lookahead_cut) any_cut |= bits_of(cut);
  if (any_cut == 0) return nullptr;
  for (const T& cut : settings.lookahead_cut) {
    if (!between(cut, T(0), T(1))) return "settings.lookahead_cut";
  }
  return nullptr;
}

template <class T>
const char* settings_fault(const BasicSettings<T>& settings) {
  const char* fault = world_fault(settings.world);
  if (fault != nullptr) return fault;
  const auto note_first_fault = [&fault](const SettingRow<T>& row, const auto& field) {
    if (!is_valid(row, field) && fault == nullptr) fault = row.cause;
  };
  for_each_row(settings, note_first_fault, settings);
  return fault != nullptr ? fault : choice_fault(settings);
}

template <class T>
const char* input_fault(const BasicInput<T>& input, T metre) {
  constexpr T longest_step = T(0.5);  // Seconds. After a longer hitch nothing that was measured means much.
  constexpr std::size_t most_contacts = 4096;
  const auto infinity_bits = bits_of((std::numeric_limits<T>::max)()) + 1U;
  if (!bounded(input.center, farthest<T> * metre)) return "input.center";
  if (!bounded(input.desired_velocity, fastest<T> * metre)) return "input.desired_velocity";
  if (!bounded(input.velocity, fastest<T> * metre)) return "input.velocity";
  if (!bounded(input.ground_velocity, fastest<T> * metre)) return "input.ground_velocity";
  if (!between(input.dt, T(1e-6), longest_step)) return "input.dt";
  if (bits_of(input.distance_to_goal) > infinity_bits && !bounded(input.distance_to_goal, T(0))) {
    return "input.distance_to_goal";
  }
  if (input.mode > Mode::custom_3) return "input.mode";
  if (input.detail_level > DetailLevel::low) return "input.detail_level";
  if (input.contact_count > (input.contacts == nullptr ? 0 : most_contacts)) return "input.contact_count";
  return nullptr;
}

template <class T>
const char* step_fault(const BasicSettings<T>& settings, const BasicInput<T>& input) {
  const char* fault = settings_fault(settings);
  return fault != nullptr ? fault : input_fault(input, settings.world.units_per_metre);
}

}  // namespace unwedge::detail
