// The presets, and each setting as a number with a name.
#pragma once

#include <cstdint>
#include <cstring>
#include <limits>
#include <new>
#include <type_traits>
#include <unwedge/c/detail/structs.hpp>
#include <unwedge/settings_check.hpp>
#include <unwedge/settings_table.hpp>

namespace unwedge::detail::c {

inline unwedge_result check_filled(const unwedge_settings* settings) {
  if (const unwedge_result error = check_struct(settings, "settings"); error != UNWEDGE_OK) return error;
  if (settings->stamp == stamp_of<Settings>) return UNWEDGE_OK;
  return fail(UNWEDGE_ERROR_BYTES, {"settings was not filled by unwedge_preset in this version of the library"});
}

/// In place, as every step reads them; a copy where GLM's aligned vectors forbid that. They have passed `check_filled`.
template <class Value = Settings>
decltype(auto) settings_in(const unwedge_settings& settings) {
  if constexpr (alignof(Value) <= alignof(unwedge_settings)) {
    return *std::launder(reinterpret_cast<const Value*>(settings.bytes));
  } else {
    Value copy;
    std::memcpy(static_cast<void*>(&copy), settings.bytes, sizeof copy);
    return copy;
  }
}

/// The size of the capsule, and the unit that its limits are measured in.
inline unwedge_result check_capsule(const Settings& settings) {
  const Findings findings = check_settings(settings);
  for (const char* field : {"world.units_per_metre", "radius", "height"}) {
    const Finding* finding = findings.find(field);
    if (finding != nullptr && finding->invalid) return fail_range("settings.", field);
  }
  return UNWEDGE_OK;
}

inline unwedge_result fill_preset(unwedge_settings* settings, std::uint32_t preset, float radius, float height,
                                  float metre) {
  if (const unwedge_result error = check_struct(settings, "settings"); error != UNWEDGE_OK) return error;
  World world;
  world.units_per_metre = metre;
  Settings made;
  switch (preset) {
    case UNWEDGE_PRESET_PLAYER: made = Settings::player(radius, height, world); break;
    case UNWEDGE_PRESET_AGENT: made = Settings::agent(radius, height, world); break;
    case UNWEDGE_PRESET_RESCUE: made = Settings::rescue(radius, height, world); break;
    case UNWEDGE_PRESET_CLASSIC: made = Settings::classic(radius, height, world); break;
    default: return fail_range("", "preset");
  }
  const unwedge_result error = check_capsule(made);
  if (error == UNWEDGE_OK) store(made, *settings);
  return error;
}

/// Calls `visit(name, field)` for the table's settings, and for the components of the two vectors.
template <class Visitor>
void for_each_name(Settings& settings, const Visitor& visit) {
  for_each_setting(settings, [&](const SettingInfo& info, auto& field) { visit(info.name, field); });
  visit("world.up.x", settings.world.up.x);
  visit("world.up.y", settings.world.up.y);
  visit("world.up.z", settings.world.up.z);
  visit("locked_axis.x", settings.locked_axis.x);
  visit("locked_axis.y", settings.locked_axis.y);
  visit("locked_axis.z", settings.locked_axis.z);
}

/// If `name` starts with `array[index]` for an index below `count`, sets `index` and returns the rest. Else null.
inline const char* after_index(const char* name, const char* array, std::size_t count, std::size_t& index) {
  const std::size_t length = std::strlen(array);
  if (std::strncmp(name, array, length) != 0 || name[length] != '[') return nullptr;
  const char* const first = name + length + 1;
  const char* next = first;
  for (index = 0; *next >= '0' && *next <= '9' && index < count; ++next)
    index = index * 10 + static_cast<std::size_t>(*next - '0');
  return next != first && *next == ']' && index < count ? next + 1 : nullptr;
}

/// Returns `use(field)` for the setting of this name.
template <class Use>
unwedge_result with_setting(Settings& settings, const char* name, const Use& use) {
  if (name == nullptr) return fail_null("name");
  unwedge_result result = UNWEDGE_ERROR_NAME;
  const char* wanted = name;
  const auto match = [&](const char* known, auto& field) {
    if (std::strcmp(known, wanted) == 0) result = use(field);
  };
  std::size_t index = 0;
  if (const char* rest = after_index(name, "lookahead_cut", layer_count, index)) {
    wanted = rest;
    match("", settings.lookahead_cut[index]);
  } else if (const char* end = after_index(name, "mode_falls", mode_count, index)) {
    wanted = end;
    match("", settings.mode_falls[index]);
  } else if (const char* part = after_index(name, "mode_parts", mode_count, index)) {
    wanted = part;
    match(".lookahead", settings.mode_parts[index].lookahead);
    match(".rays", settings.mode_parts[index].rays);
    match(".monitor", settings.mode_parts[index].monitor);
    match(".solver", settings.mode_parts[index].solver);
  } else {
    for_each_name(settings, match);
  }
  return result == UNWEDGE_ERROR_NAME ? fail(result, {"there is no setting called ", name}) : result;
}

constexpr std::uint32_t largest(bool) { return 1; }
constexpr std::uint32_t largest(std::uint32_t) { return UINT32_MAX; }
constexpr std::uint32_t largest(Role) { return UNWEDGE_ROLE_CLASSIC; }
constexpr std::uint32_t largest(Body) { return UNWEDGE_BODY_DYNAMIC; }
constexpr std::uint32_t largest(OnCrush) { return UNWEDGE_ON_CRUSH_REPORT; }

/// False if the field's type cannot hold the value.
template <class Field>
bool assign(Field& field, double value) {
  if constexpr (std::is_same_v<Field, float>) {
    if (!bounded(value, double{(std::numeric_limits<float>::max)()})) return false;
    field = static_cast<float>(value);
  } else {
    if (!between(value, 0.0, static_cast<double>(largest(field)))) return false;
    const auto whole = static_cast<std::uint32_t>(value);
    if (whole != value) return false;
    field = static_cast<Field>(whole);
  }
  return true;
}

inline unwedge_result set_by_name(unwedge_settings* settings, const char* name, double value) {
  if (const unwedge_result error = check_filled(settings); error != UNWEDGE_OK) return error;
  Settings changed = settings_in(*settings);
  const unwedge_result result = with_setting(changed, name, [&](auto& field) -> unwedge_result {
    return assign(field, value) ? UNWEDGE_OK
                                : fail(UNWEDGE_ERROR_VALUE, {"settings.", name, " cannot hold this value"});
  });
  if (result == UNWEDGE_OK) store(changed, *settings);
  return result;
}

inline unwedge_result get_by_name(const unwedge_settings* settings, const char* name, double* value) {
  if (const unwedge_result error = check_filled(settings); error != UNWEDGE_OK) return error;
  if (value == nullptr) return fail_null("value");
  Settings copy = settings_in(*settings);
  return with_setting(copy, name, [&](auto field) -> unwedge_result {
    *value = static_cast<double>(field);
    return UNWEDGE_OK;
  });
}

inline const char* name_at(std::uint32_t index) {
  Settings any;
  const char* found = nullptr;
  std::uint32_t next = 0;
  for_each_name(any, [&](const char* name, const auto& /*field*/) {
    if (next++ == index) found = name;
  });
  return found;
}

inline unwedge_result finding_at(const unwedge_settings* settings, float dt, std::uint32_t index,
                                 unwedge_finding* finding) {
  unwedge_result error = check_filled(settings);
  if (error == UNWEDGE_OK) error = check_struct(finding, "finding");
  if (error != UNWEDGE_OK) return error;
  if (!between(dt, 0.0F, (std::numeric_limits<float>::max)())) return fail_range("", "dt");
  const Findings findings = check_settings(settings_in(*settings), dt);
  unwedge_finding whole{};
  whole.size = finding->size;
  if (index < findings.size()) {
    const Finding& found = findings.begin()[index];
    whole.invalid = found.invalid ? 1 : 0;
    whole.value = found.value;
    whole.low = found.low;
    whole.high = found.high;
    whole.field = found.field;
    whole.advice = found.advice;
  }
  *finding = whole;
  return UNWEDGE_OK;
}

}  // namespace unwedge::detail::c
