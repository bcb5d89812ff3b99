#include "levels/errands.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "plane.hpp"
#include "random.hpp"

namespace lab {
namespace {

constexpr int legs_in_a_link = 3;
constexpr float leg_seconds = 1.0F;
constexpr std::size_t tries_between_respawns = 20;
constexpr std::size_t most_fruitless_tries = 1000;
constexpr float least_distance = 4.0F;
constexpr float most_rise = 0.3F;
constexpr float arrival_radius = 0.7F;
constexpr float errand_seconds = 6.0F;

std::optional<Errand> try_to_link(Driver& walker, Random& random) {
  const glm::vec3 from = walker.feet();
  const bool started_on_ground = walker.host().grounded();
  for (int leg = 0; leg < legs_in_a_link; ++leg) {
    const Intent intent = walk_along(random.heading(), level_character_speed);
    for (int left = walker.steps_in(leg_seconds); left > 0; --left) walker.step(intent);
  }
  const glm::vec3 to = walker.feet();
  const bool linked = started_on_ground && walker.host().grounded() &&
                      horizontal_distance(from, to) >= least_distance && std::abs(to.y - from.y) <= most_rise;
  return linked ? std::optional(Errand{from, to}) : std::nullopt;
}

Attempt attempt(const Errand& errand, std::size_t index, Driver& agent, Tally& tally, const ErrandObserver& observer) {
  Attempt result;
  result.index = index;
  result.errand = errand;
  bool there = false;
  bool fouled = false;
  agent.respawn(errand.from);
  for (int left = agent.steps_in(errand_seconds); left > 0 && !there; --left) {
    const Step& step = agent.step(walk_toward(on_plane(errand.to), agent.feet(), level_character_speed));
    tally.add(step);
    if (observer) observer(index, step);
    if (step.output.outcome != unwedge::Outcome::ok) result.outcome = step.output.outcome;
    fouled = fouled || step.foul;
    there = glm::distance(step.feet, errand.to) <= arrival_radius;
  }
  result.arrived = there && !fouled;
  result.ended_at = agent.feet();
  return result;
}

}  // namespace

std::size_t ErrandsResult::arrivals() const {
  const auto arrived = [](const Attempt& each) { return each.arrived; };
  return static_cast<std::size_t>(std::count_if(attempts.begin(), attempts.end(), arrived));
}

std::vector<Errand> find_errands(const Level& level, std::uint32_t seed, std::size_t count) {
  Setup setup;
  setup.host = reference_host();
  setup.assist = Assist::none;
  Driver walker(setup, {level.mesh}, level_character(level, Role::npc));
  const float bottom = fall_height(level);
  Random random(seed);

  std::vector<Errand> errands;
  std::size_t fruitless = 0;
  for (std::size_t tries = 0; errands.size() < count && fruitless < most_fruitless_tries; ++tries) {
    if (tries % tries_between_respawns == 0 || walker.feet().y < bottom) {
      walker.respawn(level.spawns[random.below(level.spawns.size())]);
    }
    const std::optional<Errand> errand = try_to_link(walker, random);
    if (errand) errands.push_back(*errand);
    fruitless = errand ? 0 : fruitless + 1;
  }
  return errands;
}

ErrandsResult run_errands(const Level& level, const std::vector<Errand>& errands, const Setup& setup,
                          const ErrandObserver& observer, std::size_t first_counted) {
  Driver agent(setup, {level.mesh}, level_character(level, Role::npc));
  const float bottom = fall_height(level);
  ErrandsResult result;
  for (std::size_t index = 0; index < errands.size(); ++index) {
    Tally tally;
    const Attempt made = attempt(errands[index], index, agent, tally, observer);
    if (index < first_counted) continue;
    if (!made.arrived) {
      const auto kind = made.ended_at.y < bottom ? Incident::Kind::fall : Incident::Kind::held_up;
      tally.add({kind, agent.time(), made.ended_at, "errand " + std::to_string(index)});
    }
    result.tally.add(tally);
    result.attempts.push_back(made);
  }
  return result;
}

}  // namespace lab
