#include "levels/stairs.hpp"

#include <algorithm>
#include <cmath>

#include "plane.hpp"
#include "play.hpp"
#include "text.hpp"

namespace lab {
namespace {

constexpr float tread = 0.3F;
constexpr float margin = 0.1F;  // The walk is measured from this far before the first touch to this far past the last.

/// Where along x the measured part of the walk begins and ends.
float foot_of(const StairCase& stair) { return -stair.radius - margin; }
float head_of(const StairCase& stair) { return tread * static_cast<float>(stair.steps - 1) + margin; }
float top_of(const StairCase& stair) { return stair.rise * static_cast<float>(stair.steps); }
float speed_across(const StairCase& stair) { return stair.speed * std::cos(glm::radians(stair.degrees)); }

struct Crossing {
  bool finished = false;
  float seconds = 0.0F;
  float seconds_in_air = 0.0F;
  float highest = 0.0F;
};

Crossing cross(const StairCase& stair, const Setup& setup, bool down, StairResult& result) {
  constexpr float run_out = 0.5F;  // Seconds, in which a body that was thrown up reaches its peak.
  const Scene scene = stair_scene(stair, down);
  const Phase& phase = scene.script.front();
  Driver driver(setup, scene.shapes, scene.character);
  const float padding = driver.feet().y - scene.character.start.y;  // A controller may hold its feet off the ground.
  Crossing made;
  int left = driver.steps_in(phase.seconds);
  for (; left > 0; --left) {
    const Step& step = driver.step(intent_of(phase, scene.character, driver.feet()));
    made.highest = std::max(made.highest, step.feet.y - padding);
    result.teleports += is_shift(step) ? 1 : 0;
    result.fouls += step.foul ? 1 : 0;
    if (made.finished) continue;
    const float x = step.feet_before.x;
    const float inside =
        std::min(std::max(x, step.feet.x), head_of(stair)) - std::max(std::min(x, step.feet.x), foot_of(stair));
    const float moved = std::abs(step.feet.x - x);
    const bool on_the_steps = x > foot_of(stair) && x < head_of(stair);
    const float share = inside > 0.0F && moved > inside ? inside / moved : static_cast<float>(on_the_steps);
    made.seconds += share * driver.dt();
    if (!step.input.grounded && !step.output.supported) made.seconds_in_air += share * driver.dt();
    made.finished = down ? step.feet.x < foot_of(stair) : step.feet.x > head_of(stair);
    if (made.finished) left = driver.steps_in(run_out);
  }
  return made;
}

}  // namespace

std::vector<StairCase> stair_cases() {
  std::vector<StairCase> cases;
  for (const int steps : {1, 6}) {
    for (const float rise : {0.12F, 0.2F, 0.28F}) {
      for (const float speed : {0.5F, 2.5F, 7.0F}) {
        for (const float degrees : {0.0F, 45.0F, 75.0F}) {
          for (const float radius : {0.25F, 0.35F, 0.45F}) {
            for (const int hz : {30, 60, 144}) cases.push_back({steps, rise, speed, degrees, radius, hz});
          }
        }
      }
    }
  }
  return cases;
}

Scene stair_scene(const StairCase& stair, bool down) {
  constexpr float extent = 60.0F;
  constexpr float run_up = 0.4F;  // Seconds, which bring a character with inertia up to speed.
  Scene scene;
  scene.name = std::string(down ? "down-" : "up-") + std::to_string(stair.steps) + "x" + fixed(stair.rise);
  scene.family = "stairs";
  for (int i = -1; i < stair.steps; ++i) {
    const glm::vec3 low(i < 0 ? -extent : tread * static_cast<float>(i), -1, -extent);
    const glm::vec3 high(extent, stair.rise * static_cast<float>(i + 1), extent);
    Shape& box = scene.shapes.emplace_back();
    box.center = (low + high) / 2.0F;
    box.half = (high - low) / 2.0F;
  }
  const float lead = run_up * speed_across(stair);
  const glm::vec3 start =
      down ? glm::vec3(head_of(stair) + lead, top_of(stair), 0) : glm::vec3(foot_of(stair) - lead, 0, 0);
  scene.character = {{stair.radius, 1.8F}, stair.speed, Role::player, start, {}};
  Phase& phase = scene.script.emplace_back();
  phase.move = heading_at(glm::radians(stair.degrees)) * (down ? -1.0F : 1.0F);
  phase.seconds = 2.0F * run_up + 4.0F * (head_of(stair) - foot_of(stair)) / speed_across(stair);
  return scene;
}

StairResult run_stairs(const StairCase& stair, Setup setup) {
  setup.hz = stair.hz;
  StairResult result{stair};
  const Crossing up = cross(stair, setup, false, result);
  const Crossing down = cross(stair, setup, true, result);
  result.got_up = up.finished;
  result.pace = up.finished ? (head_of(stair) - foot_of(stair)) / up.seconds / speed_across(stair) : 0.0F;
  result.overshoot = std::max(up.highest - top_of(stair), 0.0F);
  result.in_air_going_up = up.seconds > 0.0F ? up.seconds_in_air / up.seconds : 0.0F;
  result.in_air_going_down = down.seconds > 0.0F ? down.seconds_in_air / down.seconds : 0.0F;
  return result;
}

}  // namespace lab
