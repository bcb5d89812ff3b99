// A step's input as the logic sees it: in the local frame, and relative to the ground.
#pragma once

#include <cstdint>
#include <unwedge/detail/world/frame.hpp>
#include <unwedge/input.hpp>
#include <unwedge/settings.hpp>

namespace unwedge::detail {

struct Request {
  Vec2 wanted;
  Vec2 direction;      ///< Of `wanted`; zero when standing.
  float speed = 0.0F;  ///< Of `wanted`.
  float wanted_vertical = 0.0F;
  Vec3 velocity;  ///< Real.
  Vec3 ground_velocity;
  float dt = 0.0F;
  float horizon = 0.0F;  ///< The time that an answer has to hold for: more than `dt` at a lower detail level.
  float goal_distance = 0.0F;
  Parts parts;
  bool grounded = false;  ///< By the game's word.
  bool jump = false;
  bool falls = false;        ///< By the mode: false while swimming or climbing.
  bool anticipates = false;  ///< False at the lowest detail level, where trouble is met when it comes.

  [[nodiscard]] bool wants_to_move() const { return speed > tiny; }

  void want(Vec3 desired) {
    wanted = flat(desired);
    wanted_vertical = desired.y;
    speed = length(wanted);
    direction = wants_to_move() ? wanted * (1.0F / speed) : Vec2{};
  }
};

/// Steps from one update of a character to its next.
constexpr std::uint32_t update_interval(DetailLevel level) { return static_cast<std::uint32_t>(level) + 1U; }

constexpr Parts enabled_in_both(Parts a, Parts b) {
  return {a.lookahead && b.lookahead, a.rays && b.rays, a.monitor && b.monitor, a.solver && b.solver};
}

template <class T>
Request make_request(const BasicSettings<T>& settings, const BasicInput<T>& input, const Frame<T>& frame) {
  const Mode by_ground = input.grounded ? Mode::grounded : Mode::airborne;
  const Mode mode = input.mode == Mode::automatic ? by_ground : input.mode;
  const bool has_goal = bounded(input.distance_to_goal, static_cast<T>(unbounded) * frame.metre());
  Request request;
  request.want(frame.local_vector(input.desired_velocity));
  request.ground_velocity = frame.local_vector(input.ground_velocity);
  request.velocity = frame.local_vector(input.velocity) - request.ground_velocity;
  request.dt = static_cast<float>(input.dt);
  request.horizon = request.dt * static_cast<float>(update_interval(input.detail_level));
  request.goal_distance = has_goal ? frame.local_length(input.distance_to_goal) : unbounded;
  request.parts = enabled_in_both(settings.enabled, settings.parts(mode));
  request.grounded = input.grounded;
  request.jump = input.jump;
  request.falls = settings.falls(mode);
  request.anticipates = input.detail_level != DetailLevel::low;
  return request;
}

}  // namespace unwedge::detail
