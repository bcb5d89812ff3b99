#include "choices.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <type_traits>
#include <unwedge/settings_check.hpp>
#include <unwedge/settings_table.hpp>

namespace lab {
namespace {

constexpr std::array<std::string_view, 5> not_tunable{"radius", "height", "world.units_per_metre", "allow_displacement",
                                                      "max_hop_height"};

/// Calls `visit(name, field)`.
template <class Settings, class Visitor>
void for_each_tunable(Settings& settings, const Visitor& visit) {
  unwedge::for_each_setting(settings, [&](const unwedge::SettingInfo& info, auto& field) {
    if constexpr (std::is_arithmetic_v<std::decay_t<decltype(field)>>) {
      if (std::count(not_tunable.begin(), not_tunable.end(), info.name) == 0) visit(info.name, field);
    }
  });
}

TunableSetting::Kind kind_of(float /*field*/) { return TunableSetting::Kind::number; }
TunableSetting::Kind kind_of(std::uint32_t /*field*/) { return TunableSetting::Kind::whole_number; }
TunableSetting::Kind kind_of(bool /*field*/) { return TunableSetting::Kind::on_or_off; }

}  // namespace

std::vector<TunableSetting> tunable_settings() {
  std::vector<TunableSetting> all;
  const unwedge::Settings defaults;
  for_each_tunable(defaults, [&](const char* name, auto field) { all.push_back({name, kind_of(field)}); });
  return all;
}

void apply_choices(const Choices& choices, unwedge::Settings& settings) {
  settings.allow_displacement = choices.allow_displacement.value_or(settings.allow_displacement);
  settings.max_hop_height = choices.max_hop_height.value_or(settings.max_hop_height);
  if (choices.step_aside_on_crush) {
    settings.on_crush = *choices.step_aside_on_crush ? unwedge::OnCrush::step_aside : unwedge::OnCrush::report;
  }
  for_each_tunable(settings, [&](const char* name, auto& field) {
    const auto chosen = choices.named.find(name);
    if (chosen != choices.named.end()) field = static_cast<std::decay_t<decltype(field)>>(chosen->second);
  });
}

Choices choices_between(const unwedge::Settings& preset, const unwedge::Settings& tuned) {
  Choices choices;
  if (tuned.allow_displacement != preset.allow_displacement) choices.allow_displacement = tuned.allow_displacement;
  if (tuned.max_hop_height != preset.max_hop_height) choices.max_hop_height = tuned.max_hop_height;
  if (tuned.on_crush != preset.on_crush) choices.step_aside_on_crush = tuned.on_crush == unwedge::OnCrush::step_aside;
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
