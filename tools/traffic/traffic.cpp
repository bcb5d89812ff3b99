#include "traffic/traffic.hpp"

#include <cmath>

#include "hosts/shared_world.hpp"
#include "traffic/building.hpp"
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
  return {setup.each, shapes, character, world.add_character(character.size, feet, setup.each.host == "jolt-rigid")};
}

bool has_arrived(const TrafficSetup& setup, const TrafficAgent& agent) {
  const glm::vec3 feet = agent.last_step.feet;
  return setup.door ? agent.trips == 0 && feet.x > arrival_radius
                    : horizontal_distance(feet, agent.goal) <= arrival_radius;
}

}  // namespace

std::string TrafficSetup::title() const {
  return std::to_string(agents) + " agents, " + to_string(steering) + ", " + to_string(each.assist) + ", seed " +
         std::to_string(seed);
}

void TrafficCounts::add(const Step& step) {
  ++steps;
  trapped += step.output.outcome == unwedge::Outcome::trapped ? 1 : 0;
  hops += is_hop(step) ? 1 : 0;
  shifts += is_shift(step) ? 1 : 0;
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

std::vector<navigation::Box> TrafficSetup::level() const { return door ? wall_with_door(*door) : building(); }

TrafficRun run_traffic(const TrafficSetup& setup, const TrafficObserver& observer) {
  const std::vector<navigation::Box> boxes = setup.level();
  const std::vector<Shape> shapes = shapes_of(boxes);
  Random random(setup.seed);
  std::vector<glm::vec3> feet = (setup.door ? places_before_door : starting_places)(setup.agents, random);
  const std::unique_ptr<SharedWorld> world = make_jolt_shared_world(shapes, setup.agents, setup.loose);
  std::optional<navigation::Navmesh> navmesh;
  const std::unique_ptr<Navigator> navigator =
      setup.door
          ? make_door_navigator()
          : make_navigator(setup.steering, navmesh.emplace(boxes, traffic_size.radius, traffic_size.height), feet);

  TrafficRun run{setup, {}, std::vector<TrafficAgent>(setup.agents)};
  std::vector<Driver> drivers;
  std::vector<Random> goals;  // A stream for each agent, so that who arrives first changes nobody's goals.
  for (std::size_t i = 0; i < setup.agents; ++i) {
    drivers.push_back(make_driver(setup, shapes, *world, feet[i]));
    goals.emplace_back(setup.seed, static_cast<std::uint32_t>(i + 1));
    if (!setup.door) run.agents[i].goal = next_goal(feet[i], goals[i]);
    navigator->plan(i, feet[i], run.agents[i].goal);
  }

  const float dt = drivers.at(0).dt();
  for (long left = std::lround(setup.seconds * setup.each.hz); left > 0; --left) {
    const std::vector<Intent> intents = navigator->steer(feet, dt);
    for (std::size_t i = 0; i < setup.agents; ++i) drivers[i].begin_step(intents[i]);
    world->finish_step(dt);
    for (std::size_t i = 0; i < setup.agents; ++i) {
      TrafficAgent& agent = run.agents[i];
      const Step& step = agent.last_step = drivers[i].finish_step();
      feet[i] = step.feet;
      run.counts.add(step);
      if (observer) observer(i, step);
      const bool arrived = has_arrived(setup, agent);
      if (arrived) ++agent.trips;
      if (arrived && !setup.door) agent.goal = next_goal(agent.goal, goals[i]);
      if (arrived || has(step, unwedge::flag::gave_up)) navigator->plan(i, step.feet, agent.goal);
    }
  }
  for (const TrafficAgent& agent : run.agents) run.counts.trips += agent.trips;
  return run;
}

}  // namespace lab
