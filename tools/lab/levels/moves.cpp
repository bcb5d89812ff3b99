#include "levels/moves.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "plane.hpp"
#include "play.hpp"
#include "random.hpp"

namespace lab {
namespace {

// Metres, seconds and radians.
constexpr std::array<float, 4> speeds{1.5F, 4.0F, 6.0F, 9.0F};
constexpr float fastest_turn = 0.75F;
constexpr float standing_seconds = 0.1F;  // Lets every host find its ground before the move.
constexpr float move_seconds = 1.0F;
constexpr float nudge = 0.0034907F;  // 0.2 degrees.
constexpr float chance_decides = 0.25F;
constexpr float clear_difference = 0.5F;
constexpr float reversal_speed = 0.2F;
constexpr int rough_reversals = 4;

Move random_move(glm::vec3 feet, Random& random) {
  Move move;
  move.from = feet;
  move.heading = random.angle();
  move.speed = speeds.at(random.below(speeds.size()));
  if (random.chance(0.5F)) move.turn_rate = random.spread(fastest_turn);
  if (random.chance(1.0F / 3.0F)) move.jump_at = random.between(0.0F, move_seconds / 2.0F);
  return move;
}

/// The move's input, as a phase for each step.
std::vector<Phase> phases_of(const Move& move, int hz) {
  const float dt = 1.0F / static_cast<float>(hz);
  std::vector<Phase> phases(static_cast<std::size_t>(std::lround(move_seconds / dt)));
  for (std::size_t i = 0; i < phases.size(); ++i) {
    phases[i].seconds = dt;
    phases[i].move = heading_at(move.heading + move.turn_rate * dt * static_cast<float>(i));
    phases[i].speed = move.speed;
    phases[i].jump = move.jump_at && i == static_cast<std::size_t>(*move.jump_at / dt);
  }
  return phases;
}

/// What one run of a move did.
struct Walk {
  std::vector<glm::vec3> path;  ///< Of the feet.
  float progress = 0.0F;
  float highest_rise = 0.0F;  ///< Above the last ground.
  bool rough = false;
};

Walk walk(const Move& move, Driver& driver, const Observer& observer = {}) {
  stand_ready(move, driver);
  const glm::vec3 start = driver.feet();
  Walk made;
  float ground = start.y;
  glm::vec2 last_velocity(0.0F);
  int reversals = 0;
  for (const Phase& phase : phases_of(move, driver.setup().hz)) {
    const Step& step = driver.step(walk_along(phase.move.value_or(glm::vec2(0.0F)), move.speed, phase.jump));
    if (observer) observer(step);
    made.path.push_back(step.feet);
    if (step.input.grounded) ground = step.feet_before.y;
    made.highest_rise = std::max(made.highest_rise, step.feet.y - ground);
    const glm::vec2 velocity = on_plane(step.feet - step.feet_before) / driver.dt();
    if (glm::length(velocity) <= reversal_speed) continue;
    reversals += glm::dot(velocity, last_velocity) < 0.0F ? 1 : 0;
    last_velocity = velocity;
  }
  const glm::vec2 mean_heading = heading_at(move.heading + move.turn_rate * move_seconds / 2.0F);
  made.progress = glm::dot(on_plane(driver.feet() - start), mean_heading);
  made.rough = reversals >= rough_reversals || driver.overlap_depth() > too_deep;
  return made;
}

/// Whether the bare engine owes its progress to a fault of its own.
bool cheated(const Move& move, const Walk& bare, bool dynamic, const Ruler& ruler) {
  const float jump_height = move.jump_at ? jump_speed * jump_speed / (2.0F * gravity) : 0.0F;
  const auto sunk = [&](glm::vec3 feet) {
    return ruler.depth(capsule_at(feet + upward(mover_size.height / 2.0F), mover_size)) > too_deep;
  };
  return bare.highest_rise > step_height + jump_height ||
         (!dynamic && std::any_of(bare.path.begin(), bare.path.end(), sunk));
}

}  // namespace

Character mover(glm::vec3 feet) {
  Character character;
  character.size = mover_size;
  character.speed = speeds.back();
  character.start = feet;
  return character;
}

void stand_ready(const Move& move, Driver& driver) {
  driver.respawn(move.from);
  for (int left = driver.steps_in(standing_seconds); left > 0; --left) driver.step({});
}

double MovesResult::altered_share() const {
  return tally.steps() == 0 ? 0.0 : static_cast<double>(altered_steps) / static_cast<double>(tally.steps());
}

std::vector<Move> find_moves(const Level& level, std::uint32_t seed, std::size_t count) {
  constexpr std::size_t legs_between_respawns = 25;
  constexpr std::size_t most_fruitless_legs = 1000;
  constexpr float shortest_leg = 0.5F;
  constexpr float longest_leg = 2.0F;
  Driver scout({reference_host(), Assist::none}, {level.mesh}, mover(level.spawns.at(0)));
  const float bottom = fall_height(level);
  Random random(seed);

  std::vector<Move> moves;
  std::size_t fruitless = 0;
  for (std::size_t leg = 0; moves.size() < count && fruitless < most_fruitless_legs; ++leg) {
    if (leg % legs_between_respawns == 0 || scout.feet().y < bottom) {
      scout.respawn(level.spawns[random.below(level.spawns.size())]);
    }
    const Intent intent = walk_along(random.heading(), level_character_speed);
    for (int left = scout.steps_in(random.between(shortest_leg, longest_leg)); left > 0; --left) scout.step(intent);
    for (int left = scout.steps_in(standing_seconds); left > 0; --left) scout.step({});
    const bool stands = scout.host().grounded();
    if (stands) moves.push_back(random_move(scout.feet(), random));
    fruitless = stands ? 0 : fruitless + 1;
  }
  return moves;
}

MovesResult run_moves(const Level& level, const std::vector<Move>& moves, const Setup& setup,
                      const MoveObserver& observer, std::size_t first_counted) {
  Driver helped_driver(setup, {level.mesh}, mover(level.spawns.at(0)));
  return run_moves(level, moves, helped_driver, observer, first_counted);
}

MovesResult run_moves(const Level& level, const std::vector<Move>& moves, Driver& helped_driver,
                      const MoveObserver& observer, std::size_t first_counted) {
  const Setup& setup = helped_driver.setup();
  const Character character = mover(level.spawns.at(0));
  Driver bare_driver(setup.with(setup.against), {level.mesh}, character);
  Driver nudged_driver(setup.with(setup.against), {level.mesh}, character);
  MovesResult result;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const Move& move = moves[index];
    const bool counted = index >= first_counted;
    Move nudged_move = move;
    nudged_move.heading += nudge;
    const Walk nudged = walk(nudged_move, nudged_driver);
    const Walk bare = walk(move, bare_driver, [&](const Step& step) {
      if (observer) observer(index, setup.against, step);
    });
    const Walk helped = walk(move, helped_driver, [&](const Step& step) {
      if (observer) observer(index, setup.assist, step);
      if (!counted) return;
      result.tally.add(step);
      result.altered_steps += is_untouched(step) ? 0 : 1;
    });
    if (!counted) continue;

    ++result.moves;
    if (std::abs(bare.progress - nudged.progress) > chance_decides) continue;
    ++result.compared;
    result.rough_bare += static_cast<std::size_t>(bare.rough);
    result.rough_helped += static_cast<std::size_t>(helped.rough);
    const float difference = helped.progress - bare.progress;
    result.gained += difference >= clear_difference ? 1 : 0;
    if (difference <= -clear_difference && !cheated(move, bare, bare_driver.host().is_dynamic(), bare_driver.ruler())) {
      result.lost.push_back({index, move, bare.progress, helped.progress});
    }
  }
  return result;
}

Scene scene_of(const Level& level, const Move& move, const std::string& name, const Setup& setup) {
  Scene scene;
  scene.name = name;
  scene.family = "move";
  scene.about = "One second of input on " + level.name + ". Get as far as " + setup.host + " does with no help.";
  scene.character = mover(move.from);
  scene.character.speed = move.speed;
  scene.character.choices = setup.choices;
  scene.shapes = {part_near(level.mesh, move.from, move.speed * move_seconds + 2.0F * mover_size.height)};
  scene.script = phases_of(move, setup.hz);
  scene.script.emplace(scene.script.begin())->seconds = standing_seconds;
  glm::vec3 end(0.0F);
  play(scene, setup.with(setup.against), [&](const Step& step) { end = step.feet; });
  scene.script.back().expect.reach = end;
  return scene;
}

}  // namespace lab
