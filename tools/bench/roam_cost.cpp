#include "roam_cost.hpp"

#include "levels/roam.hpp"
#include "random.hpp"
#include "stopwatch.hpp"
#include "wrapped_assistant.hpp"

namespace lab {
namespace {

class TimedHost final : public Host {
 public:
  TimedHost(std::unique_ptr<Host> inner, Stopwatch& watch) : inner_(std::move(inner)), watch_(watch) {}

  bool is_dynamic() const override { return inner_->is_dynamic(); }
  std::optional<unwedge::Drive> drive() const override { return inner_->drive(); }
  std::optional<glm::vec3> body_velocity() const override { return inner_->body_velocity(); }
  std::optional<unwedge::Ground> engine_ground() const override { return inner_->engine_ground(); }
  const Physics& physics() const override { return inner_->physics(); }
  glm::vec3 center() const override { return inner_->center(); }
  bool grounded() const override { return inner_->grounded(); }
  glm::vec3 ground_velocity() const override { return inner_->ground_velocity(); }
  std::optional<std::size_t> engine_contacts(unwedge::Contact* out, std::size_t capacity) const override {
    return inner_->engine_contacts(out, capacity);
  }
  float padding() const override { return inner_->padding(); }
  std::vector<Pose> loose_poses() const override { return inner_->loose_poses(); }
  void respawn(glm::vec3 feet) override { inner_->respawn(feet); }
  void advance(const Command& command, float dt) override {
    watch_.lap([&] { inner_->advance(command, dt); });
  }

 private:
  std::unique_ptr<Host> inner_;
  Stopwatch& watch_;
};

void count(Cost& cost, const Step& step) {
  cost.steps += 1;
  cost.queries += step.output.queries + step.ground_queries;
  cost.worst_queries = std::max(cost.worst_queries, step.output.queries);
}

}  // namespace

Cost roam_cost(const BenchOptions& options, const Setup& setup) {
  Cost cost;
  Stopwatch host_watch;
  Stopwatch assist_watch;
  for (int repeat = 0; repeat < options.repeats; ++repeat) {
    cost = {};
    for (const Level& level : options.levels) {
      const Character character = level_character(level, Role::player);
      auto host = make_host(setup.host, {level.mesh}, character.size, character.start);
      Driver driver(setup, {level.mesh}, character, std::make_unique<TimedHost>(std::move(host), host_watch));
      wrap_assistant(driver, character, [&](const auto& step) { assist_watch.lap(step); });
      driver.set_observer([&](const Step& step) { count(cost, step); });
      roam(level, driver, options.seed, options.minutes);
    }
    host_watch.rewind();
    assist_watch.rewind();
  }
  cost.host_seconds = host_watch.seconds();
  cost.assist_seconds = assist_watch.seconds();
  return cost;
}

double open_ground_queries(const BenchOptions& options, const Setup& setup) {
  constexpr int legs = 30;
  constexpr float longest_leg = 2.0F;  // Seconds. All of them in a line still end on the floor.
  Shape floor;
  floor.center = {0, -0.5F, 0};
  floor.half = glm::vec3(1, 0, 1) * (legs * longest_leg * level_character_speed + 10) - floor.center;
  Character character = level_character(options.levels.front(), Role::player);
  character.start = glm::vec3(0.0F);
  Driver driver(setup, {floor}, character);
  Random random(options.seed);
  Cost cost;
  for (int leg = 0; leg < legs; ++leg) {
    const Intent intent = walk_along(random.heading(), level_character_speed);
    for (int left = driver.steps_in(random.between(0.5F, longest_leg)); left > 0; --left)
      count(cost, driver.step(intent));
  }
  return cost.mean_queries();
}

double standing_queries(const BenchOptions& options, const Setup& setup) {
  Cost cost;
  for (const Level& level : options.levels) {
    Driver driver(setup, {level.mesh}, level_character(level, Role::player));
    for (const glm::vec3 spawn : level.spawns) {
      driver.respawn(spawn);
      // Spawn points may hang above the floor, and the fall is not standing.
      for (int left = driver.steps_in(1); left > 0; --left) driver.step({});
      for (int left = driver.steps_in(2); left > 0; --left) count(cost, driver.step({}));
    }
  }
  return cost.mean_queries();
}

}  // namespace lab
