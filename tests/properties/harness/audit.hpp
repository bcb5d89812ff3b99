// What must hold on every step of every trial. It sees the answer and the exact world, never the guard's insides.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>

#include "trial.hpp"

namespace properties {

/// By the bits, which -ffast-math cannot reason away.
inline bool is_finite(float value) {
  constexpr std::uint32_t exponent = 0x7F800000U;
  std::uint32_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return (bits & exponent) != exponent;
}

inline bool is_finite(const unwedge::Output& out) {
  for (const glm::vec3& v : {out.velocity, out.impulse, out.displacement, out.wanted_direction, out.corrected_direction,
                             glm::vec3(out.correction_angle, out.risk, 0)}) {
    if (!is_finite(v.x) || !is_finite(v.y) || !is_finite(v.z)) return false;
  }
  return true;
}

/// How often the guard acted: a property that was never put to the test proves nothing.
struct Actions {
  int steers = 0;
  int hops = 0;
  int shifts = 0;
  int trapped = 0;
  int supports = 0;

  void add(const unwedge::Output& out) {
    steers += (out.flags & unwedge::flag::steered) != 0 ? 1 : 0;
    hops += out.impulse != glm::vec3(0) ? 1 : 0;
    shifts += out.displacement != glm::vec3(0) ? 1 : 0;
    trapped += out.outcome == unwedge::Outcome::trapped ? 1 : 0;
    supports += out.supported ? 1 : 0;
  }
};

class Audit {
 public:
  explicit Audit(const Trial& trial);

  /// What is wrong with this step's answer; empty if nothing. Call it on every step, in order.
  std::string harm_in(const Moment& moment);

 private:
  std::string harm_after_step(const Moment& moment);
  std::string harm_by_lift(const Moment& moment) const;
  std::string harm_by_steering(const Moment& moment) const;

  Preset preset_;
  unwedge::Settings settings_;
  float step_rise_ = 0;  // That the last answer gave a rigid body for a step.
  float last_ground_;
};

/// The step, the place and the answer, for a failure's message.
std::string describe(const Moment& moment);

}  // namespace properties
