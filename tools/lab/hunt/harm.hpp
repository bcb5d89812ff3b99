// The hunt's judge: plays a scene with and without help, and says whether the help did harm.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "hunt/replay.hpp"

namespace lab::hunt {

/// The worst first. All but the last are unsafe.
enum class HarmKind : std::uint8_t { gap, fall, height, held, false_rescue, lost };

inline constexpr std::array<HarmKind, 6> all_harm_kinds{HarmKind::gap,  HarmKind::fall,         HarmKind::height,
                                                        HarmKind::held, HarmKind::false_rescue, HarmKind::lost};

constexpr const char* to_string(HarmKind kind) {
  constexpr std::array<const char*, 6> names{"gap", "fall", "height", "held", "false_rescue", "lost"};
  return names.at(static_cast<std::size_t>(kind));
}

constexpr bool is_unsafe(HarmKind kind) { return kind != HarmKind::lost; }

struct Harm {
  HarmKind kind = HarmKind::lost;
  std::string what;  ///< A sentence, with the time and the place.
};

/// The worst harm that `setup.assist` does in the scene, if any. The scene's own expectations play no part.
std::optional<Harm> find_harm(const Scene& scene, const Setup& setup, const AssistMaker& make_assist = {});

}  // namespace lab::hunt
