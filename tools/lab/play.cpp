#include "play.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <numeric>

#include "fouls.hpp"
#include "plane.hpp"
#include "text.hpp"

namespace lab {
namespace {

constexpr float rest_path = 0.05F;  // Metres in the last second.
constexpr float never = std::numeric_limits<float>::infinity();

std::string when_and_where(const Step& step) { return " at " + fixed(step.time) + " s, " + fixed(step.feet_before); }

/// What a phase's expectations need to know of its steps.
struct PhaseRecord {
  float nearest_to_reach = never;
  std::optional<std::string> first_trespass;
  std::optional<std::string> first_touch;
  std::optional<std::string> first_escape;
  bool saw_outcome = false;

  bool reached() const { return nearest_to_reach <= reach_radius; }

  void add(const Step& step, const Expectations& expect, const Driver& driver) {
    if (expect.reach) nearest_to_reach = std::min(nearest_to_reach, glm::distance(step.feet, *expect.reach));
    if (expect.avoid && !first_trespass && glm::distance(step.feet, *expect.avoid) <= reach_radius) {
      first_trespass = when_and_where(step);
    }
    if (expect.untouched && !first_touch && !is_untouched(step) && !driver.only_moved_as_a_controller()) {
      first_touch = when_and_where(step);
    }
    if (expect.calm && !first_escape && is_escape(step)) first_escape = when_and_where(step);
    saw_outcome = saw_outcome || expect.outcome == step.output.outcome;
  }
};

class Judge {
 public:
  Judge(const Scene& scene, Driver& driver)
      : scene_(scene), driver_(driver), last_second_(static_cast<std::size_t>(driver.steps_in(1.0F)), 0.0F) {}

  Verdict play_script() {
    for (std::size_t index = 0; index < scene_.script.size(); ++index) {
      const Phase& phase = scene_.script[index];
      const PhaseRecord record = play_phase(phase);
      for (const std::string& failure : unmet(phase.expect, record)) {
        verdict_.failures.push_back("phase " + std::to_string(index + 1) + ", " + failure);
      }
    }
    return verdict_;
  }

 private:
  PhaseRecord play_phase(const Phase& phase) {
    const bool gets_double_time = driver_.setup().has_momentum() && phase.expect.reach;
    const int steps = driver_.steps_in(gets_double_time ? 2.0F * phase.seconds : phase.seconds);
    PhaseRecord record;
    for (int i = 0; i < steps && !record.reached(); ++i) {
      const Step& step = driver_.step(intent_of(phase, scene_.character, driver_.feet()));
      record.add(step, phase.expect, driver_);
      watch(step);
    }
    return record;
  }

  void watch(const Step& step) {
    last_second_[static_cast<std::size_t>(verdict_.steps) % last_second_.size()] =
        glm::distance(step.feet_before, step.feet);
    const float wanted = glm::length(step.intent.walk) * step.input.dt;
    const float made = horizontal_distance(step.feet_before, step.feet);
    verdict_.stopped = verdict_.stopped || (under_way_ && made < wanted / 10.0F);
    under_way_ = wanted > 0.0F && (under_way_ || made > wanted / 2.0F);
    ++verdict_.steps;
    verdict_.queries += step.output.queries;
    if (step.foul && !fouled_) {
      fouled_ = true;
      verdict_.failures.push_back("foul: " + *step.foul + when_and_where(step));
    }
    const Bounds& bounds = scene_.bounds;
    const bool in_bounds = step.feet.y >= bounds.bottom && step.feet.y <= bounds.top;
    if (!in_bounds && !left_bounds_) {
      left_bounds_ = true;
      const std::string side =
          step.feet.y > bounds.top ? "above " + fixed(bounds.top) : "below " + fixed(bounds.bottom);
      verdict_.failures.push_back("bounds: went " + side + when_and_where(step));
    }
  }

  std::vector<std::string> unmet(const Expectations& expect, const PhaseRecord& record) const {
    std::vector<std::string> failures;
    const glm::vec3 feet = driver_.feet();
    if (expect.reach && !record.reached()) {
      failures.push_back("reach: came no nearer than " + fixed(record.nearest_to_reach) + " m to " +
                         fixed(*expect.reach) + ", and ended at " + fixed(feet));
    }
    if (record.first_trespass) failures.push_back("avoid: got there" + *record.first_trespass);
    if (expect.rest) {
      const float path = std::accumulate(last_second_.begin(), last_second_.end(), 0.0F);
      if (path > rest_path) failures.push_back("rest: moved " + fixed(path, 3) + " m in the last second");
    }
    if (expect.clear) {
      const float depth = driver_.overlap_depth();
      if (depth > overlap_tolerance) failures.push_back("clear: " + fixed(depth, 3) + " m deep at " + fixed(feet));
    }
    if (expect.below && feet.y >= *expect.below) failures.push_back("below: ended at a height of " + fixed(feet.y));
    if (record.first_touch) failures.push_back("untouched: the answer was changed" + *record.first_touch);
    if (record.first_escape) failures.push_back("calm: a hop, a shift or an input lock" + *record.first_escape);
    if (expect.outcome && !record.saw_outcome) {
      failures.push_back(std::string("outcome: ") + unwedge::to_string(*expect.outcome) + " was never reported");
    }
    return failures;
  }

  const Scene& scene_;
  Driver& driver_;
  std::vector<float> last_second_;  // A ring of step lengths.
  Verdict verdict_;
  bool under_way_ = false;
  bool fouled_ = false;
  bool left_bounds_ = false;
};

}  // namespace

Intent intent_of(const Phase& phase, const Character& character, glm::vec3 feet) {
  const float speed = phase.speed.value_or(character.speed);
  Intent intent = phase.toward ? walk_toward(*phase.toward, feet, speed, phase.jump)
                               : walk_along(phase.move.value_or(glm::vec2(0.0F)), speed, phase.jump);
  intent.rooted = phase.rooted;
  return intent;
}

Verdict play(const Scene& scene, Driver& driver) { return Judge(scene, driver).play_script(); }

Verdict play(const Scene& scene, const Setup& setup, const Observer& observer) {
  Driver driver(setup, scene.shapes, scene.character);
  driver.set_observer(observer);
  return play(scene, driver);
}

}  // namespace lab
