// Settings that a scene changes from the preset: what a game might choose, or what was tuned in the testbed.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace unwedge {
template <class T>
struct BasicSettings;
}  // namespace unwedge

namespace lab {

/// What is unset keeps the preset's value.
struct Choices {
  std::optional<bool> allow_displacement;
  std::optional<float> max_hop_height;
  std::optional<bool> step_aside_on_crush;
  /// Any of `tunable_settings()` by name. A switch is 0 or 1.
  std::map<std::string, double> named;
};

struct TunableSetting {
  enum class Kind : std::uint8_t { number, whole_number, on_or_off };
  std::string name;
  Kind kind = Kind::number;
};

/// The rest of `unwedge::for_each_setting`, less what the character and the host decide: role, body, size and unit.
std::vector<TunableSetting> tunable_settings();

void apply_choices(const Choices& choices, unwedge::BasicSettings<float>& settings);

/// The choices that turn `preset` into `tuned`.
Choices choices_between(const unwedge::BasicSettings<float>& preset, const unwedge::BasicSettings<float>& tuned);

/// The name of a setting for which the guard would refuse every step of a character of this size, if there is one.
std::optional<std::string> invalid_choice(const Choices& choices, float radius, float height);

}  // namespace lab
