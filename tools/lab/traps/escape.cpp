#include "traps/escape.hpp"

#include <algorithm>

#include "plane.hpp"
#include "random.hpp"
#include "traps/attempt.hpp"

namespace lab::traps {
namespace {

class Struggle {
 public:
  Struggle(Driver& driver, const Grid& grid, const Home& home, const Place& place, std::optional<float>& trapped_after)
      : driver_(driver), grid_(grid), home_(home), start_(place.feet), trapped_after_(trapped_after) {
    start_at(driver, place);
  }

  /// Returns true as soon as the character is home, and clear of where it began.
  bool hold(glm::vec2 heading, bool jump, float seconds) {
    for (int left = driver_.steps_in(seconds); left > 0; --left) {
      const Step& step = driver_.step(walk_along(heading, driver_.character().speed, jump));
      time_ += driver_.dt();
      if (step.output.outcome == unwedge::Outcome::trapped)
        trapped_after_ = std::min(trapped_after_.value_or(time_), time_);
      if (horizontal_distance(step.feet, start_) < grid_.clear) {
        last_time_near_ = time_;
      } else if (driver_.host().grounded() && home_.count(grid_.key_of({step.feet, Footing::ground})) > 0) {
        return true;
      }
    }
    return false;
  }

  float time() const { return time_; }
  float last_time_near() const { return last_time_near_; }

 private:
  Driver& driver_;
  const Grid& grid_;
  const Home& home_;
  glm::vec3 start_;
  std::optional<float>& trapped_after_;
  float time_ = 0.0F;
  float last_time_near_ = 0.0F;
};

}  // namespace

Escape try_to_escape(Driver& driver, const Grid& grid, const Home& home, const Place& place, std::uint32_t seed) {
  constexpr int headings = 16;
  constexpr float held_seconds = 3.0F;
  constexpr float wiggling_seconds = 30.0F;
  Escape escape;
  for (int i = 0; i < 2 * headings; ++i) {
    const glm::vec2 heading = heading_at(glm::two_pi<float>() * static_cast<float>(i) / headings);
    Struggle struggle(driver, grid, home, place, escape.trapped_after);
    if (!struggle.hold(heading, i >= headings, held_seconds)) continue;
    if (struggle.last_time_near() >= escape.seconds.value_or(held_seconds)) continue;
    escape.seconds = struggle.last_time_near();
    escape.input.seconds = held_seconds;
    escape.input.move = heading;
    escape.input.jump = i >= headings;
    escape.input.expect.reach = driver.feet();
  }

  Random random(seed);
  Struggle struggle(driver, grid, home, place, escape.trapped_after);
  while (struggle.time() < wiggling_seconds && !escape.seconds_wiggling) {
    const glm::vec2 heading = random.heading();
    const bool jump = random.chance(0.5F);
    if (struggle.hold(heading, jump, random.between(0.2F, 0.8F))) escape.seconds_wiggling = struggle.last_time_near();
  }
  return escape;
}

}  // namespace lab::traps
