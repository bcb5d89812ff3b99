#include "choices.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <type_traits>
#include <unwedge/settings_check.hpp>
#include <unwedge/settings_table.hpp>

namespace lab {
namespace {

constexpr std::array<std::string_view, 3> not_tunable{"radius", "height", "world.units_per_metre"};

/// Calls `visit(name, field)`.
template <class Settings, class Visitor>
void for_each_tunable(Settings& settings, const Visitor& visit) {
  unwedge::for_each_setting(settings, [&](const unwedge::SettingInfo& info, auto& field) {
    using Type = std::decay_t<decltype(field)>;
    if constexpr (std::is_arithmetic_v<Type> || std::is_same_v<Type, unwedge::OnCrush>) {
      if (std::count(not_tunable.begin(), not_tunable.end(), info.name) == 0) visit(info.name, field);
    }
  });
}

TunableSetting::Kind kind_of(float /*field*/) { return TunableSetting::Kind::number; }
TunableSetting::Kind kind_of(std::uint32_t /*field*/) { return TunableSetting::Kind::whole_number; }
TunableSetting::Kind kind_of(bool /*field*/) { return TunableSetting::Kind::on_or_off; }
TunableSetting::Kind kind_of(unwedge::OnCrush /*field*/) { return TunableSetting::Kind::word; }

}  // namespace

std::vector<TunableSetting> tunable_settings() {
  std::vector<TunableSetting> all;
  const unwedge::Settings defaults;
  for_each_tunable(defaults, [&](const char* name, auto field) { all.push_back({name, kind_of(field)}); });
  return all;
}

void apply_choices(const Choices& choices, unwedge::Settings& settings) {
  for_each_tunable(settings, [&](const char* name, auto& field) {
    const auto chosen = choices.named.find(name);
    if (chosen != choices.named.end()) field = static_cast<std::decay_t<decltype(field)>>(chosen->second);
  });
}

Choices choices_between(const unwedge::Settings& preset, const unwedge::Settings& tuned) {
  Choices choices;
  for_each_tunable(tuned, [&](const char* name, auto field) { choices.named[name] = static_cast<double>(field); });
  for_each_tunable(preset, [&](const char* name, auto field) {
    if (choices.named.at(name) == static_cast<double>(field)) choices.named.erase(name);
  });
  return choices;
}

std::optional<std::string> invalid_choice(const Choices& choices, float radius, float height) {
  unwedge::Settings settings = unwedge::Settings::player(radius, height);
  apply_choices(choices, settings);
  for (const unwedge::Finding& finding : unwedge::check_settings(settings)) {
    if (finding.invalid) return finding.field;
  }
  return std::nullopt;
}

}  // namespace lab
