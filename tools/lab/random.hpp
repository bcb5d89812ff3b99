// Seeded random numbers that are the same on every platform, which the standard distributions are not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/gtc/constants.hpp>
#include <random>

#include "plane.hpp"

namespace lab {

/// Draw at most once in an argument list or an expression: the order of evaluation differs between compilers.
class Random {
 public:
  /// Each `stream` of a seed is a sequence of its own.
  explicit Random(std::uint32_t seed, std::uint32_t stream = 0) : engine_((std::uint64_t{stream} << 32U) | seed) {}

  /// From 0 up to, but not including, 1.
  float unit() { return static_cast<float>(engine_() >> 40U) * 0x1p-24F; }
  float between(float least, float most) { return least + (most - least) * unit(); }
  /// From -most to most.
  float spread(float most) { return between(-most, most); }
  bool chance(float probability) { return unit() < probability; }
  std::size_t below(std::size_t count) { return static_cast<std::size_t>(engine_() % count); }
  /// Both ends included.
  int whole(int least, int most) { return least + static_cast<int>(below(static_cast<std::size_t>(most - least) + 1)); }
  float angle() { return between(0.0F, glm::two_pi<float>()); }
  glm::vec2 heading() { return heading_at(angle()); }

 private:
  std::mt19937_64 engine_;
};

}  // namespace lab
