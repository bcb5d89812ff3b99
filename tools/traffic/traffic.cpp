#include "traffic/traffic.hpp"

#include <cmath>

#include "traffic/building.hpp"
#include "traffic/recipe.hpp"
#include "traffic/shared_world.hpp"
#include "traffic/steering.hpp"

namespace lab {
namespace {

constexpr float arrival_radius = 1.0F;  // Metres: enough to arrive beside someone who stands on the goal.

bool has(const Step& step, unwedge::Flags flag) { return (step.output.flags & flag) != 0; }

std::vector<Shape> shapes_of(const std::vector<navigation::Box>& boxes) {
  std::vector<Shape> shapes;
  for (const navigation::Box& box : boxes) {
    shapes.emplace_back().center = box.center();
    shapes.back().half = box.half();
  }
  return shapes;
}

Driver make_driver(const TrafficSetup& setup, const std::vector<Shape>& shapes, SharedWorld& world, glm::vec3 feet) {
  const Character character{traffic_size, traffic_speed, Role::npc, feet, {}};
  Driver driver(setup.each, shapes, character, world.add_character(character.size, feet));
  if (setup.recipe && driver.assistant().settings() != nullptr) follow_layers_recipe(*driver.assistant().settings());
  return driver;
}

}  // namespace

std::string TrafficSetup::title() const {
  return std::to_string(agents) + " agents, " + to_string(steering) + ", " + assist_name() + ", seed " +
         std::to_string(seed);
}

void TrafficCounts::add(const Step& step) {
  ++steps;
  trapped += step.output.outcome == unwedge::Outcome::trapped ? 1 : 0;
  hops += step.output.impulse != glm::vec3(0.0F) ? 1 : 0;
  shifts += step.output.displacement != glm::vec3(0.0F) ? 1 : 0;
  input_locked += has(step, unwedge::flag::input_locked) ? 1 : 0;
  gave_up += has(step, unwedge::flag::gave_up) ? 1 : 0;
  fouls += step.foul ? 1 : 0;
  queries += step.output.queries;
}

void TrafficCounts::add(const TrafficCounts& other) {
  trips += other.trips;
  steps += other.steps;
  trapped += other.trapped;
  hops += other.hops;
  shifts += other.shifts;
  input_locked += other.input_locked;
  gave_up += other.gave_up;
  fouls += other.fouls;
  queries += other.queries;
}

double TrafficCounts::mean_queries() const {
  return steps == 0 ? 0.0 : static_cast<double>(queries) / static_cast<double>(steps);
}

TrafficRun run_traffic(const TrafficSetup& setup, const TrafficObserver& observer) {
  const std::vector<navigation::Box> boxes = building();
  const std::vector<Shape> shapes = shapes_of(boxes);
  navigation::Navmesh navmesh(boxes, traffic_size.radius, traffic_size.height);
  Random random(setup.seed);
  std::vector<glm::vec3> feet = starting_places(setup.agents, random);
  const std::unique_ptr<SharedWorld> world = make_jolt_shared_world(shapes, setup.agents, setup.loose);
  const std::unique_ptr<Navigator> navigator = make_navigator(setup.steering, navmesh, feet);

  TrafficRun run{setup, {}, std::vector<TrafficAgent>(setup.agents)};
  std::vector<Driver> drivers;
  std::vector<Random> goals;  // A stream for each agent, so that who arrives first changes nobody's goals.
  for (std::size_t i = 0; i < setup.agents; ++i) {
    drivers.push_back(make_driver(setup, shapes, *world, feet[i]));
    goals.emplace_back(setup.seed, static_cast<std::uint32_t>(i + 1));
    run.agents[i].goal = next_goal(feet[i], goals[i]);
    navigator->plan(i, feet[i], run.agents[i].goal);
  }

  const float dt = drivers.at(0).dt();
  for (long left = std::lround(setup.seconds * setup.each.hz); left > 0; --left) {
    const std::vector<Intent> intents = navigator->steer(feet, dt);
    for (std::size_t i = 0; i < setup.agents; ++i) {
      TrafficAgent& agent = run.agents[i];
      const Step& step = agent.last_step = drivers[i].step(intents[i]);
      feet[i] = step.feet;
      run.counts.add(step);
      if (observer) observer(i, step);
      const bool arrived = horizontal_distance(step.feet, agent.goal) <= arrival_radius;
      if (arrived) {
        ++agent.trips;
        ++run.counts.trips;
        agent.goal = next_goal(agent.goal, goals[i]);
      }
      if (arrived || has(step, unwedge::flag::gave_up)) navigator->plan(i, step.feet, agent.goal);
    }
    world->finish_step(dt);
  }
  return run;
}

}  // namespace lab
