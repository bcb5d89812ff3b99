// Settings that a scene changes from the preset: what a game might choose, or what was tuned in the testbed.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace unwedge {
template <class T>
struct BasicSettings;
}  // namespace unwedge

namespace lab {

/// What is unset keeps the preset's value.
struct Choices {
  /// Any of `tunable_settings()` by name. A switch is 0 or 1, and a word is its index in `crush_words`.
  std::map<std::string, double> named;
};

/// The values of `unwedge::OnCrush`, in order.
inline constexpr std::array<std::string_view, 2> crush_words{"step_aside", "report"};

struct TunableSetting {
  enum class Kind : std::uint8_t { number, whole_number, on_or_off, word };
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
