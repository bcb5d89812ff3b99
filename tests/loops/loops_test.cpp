// The manual's loops move characters in real engines, and the lab judges them.
#include <algorithm>
#include <cmath>

#include "../../examples/recipes/game_loop.hpp"
#include "controller.hpp"
#include "formats/scene_file.hpp"
#include "lab/fixtures.hpp"
#include "support/catch.hpp"

using namespace lab;
using glm::vec3;

namespace {

/// To the driver it is a host, but it is moved by a loop, in the assistant's turn.
class Looped : public Host {
 public:
  virtual unwedge::Output run_loop(const unwedge::Input& asked) = 0;
  bool grounded() const override { return false; }
  vec3 ground_velocity() const override { return vec3(0); }
  std::optional<std::size_t> engine_contacts(unwedge::Contact*, std::size_t) const override { return std::nullopt; }
  void respawn(vec3) override { FAIL("a script never respawns"); }
  void advance(const Command&, float) override {}

  recipes::Walker walker;
};

class LoopedController final : public Looped {
 public:
  explicit LoopedController(std::unique_ptr<loops::Controller> controller) : controller_(std::move(controller)) {}

  bool is_dynamic() const override { return false; }
  const Physics& physics() const override { return controller_->physics(); }
  vec3 center() const override { return controller_->center(); }
  std::vector<Pose> loose_poses() const override { return controller_->loose_poses(); }

  unwedge::Output run_loop(const unwedge::Input& asked) override {
    return recipes::step_controller(walker, physics(), *controller_, asked.desired_velocity, asked.jump, asked.dt,
                                    asked.distance_to_goal);
  }

 private:
  std::unique_ptr<loops::Controller> controller_;
};

/// One of the lab's rigid bodies. Its velocity is measured, and set by the change that gets it there.
class LoopedBody final : public Looped {
 public:
  explicit LoopedBody(std::unique_ptr<Host> body) : body_(std::move(body)) {}

  bool is_dynamic() const override { return true; }
  const Physics& physics() const override { return body_->physics(); }
  vec3 center() const override { return body_->center(); }
  std::vector<Pose> loose_poses() const override { return body_->loose_poses(); }

  vec3 linear_velocity() const { return velocity_; }
  void teleport(vec3 to) { command_.displacement = to - center(); }
  void set_linear_velocity(vec3 to) {
    command_.walk = to - body_->ground_velocity();
    command_.impulse.y = to.y - velocity_.y;
  }

  unwedge::Output run_loop(const unwedge::Input& asked) override {
    command_ = {};
    const unwedge::Output out = recipes::before_physics_step(walker.guard, physics(), *this, asked.desired_velocity,
                                                             asked.jump, asked.dt, asked.distance_to_goal);
    const vec3 start = center() + command_.displacement;
    body_->advance(command_, asked.dt);
    velocity_ = (center() - start) / asked.dt;
    return out;
  }

 private:
  std::unique_ptr<Host> body_;
  Command command_;
  vec3 velocity_{0};
};

class RunsTheLoop final : public Assistant {
 public:
  explicit RunsTheLoop(Looped& host) : host_(host) {}
  unwedge::Output step(const Physics&, const unwedge::Input& input, unwedge::Trace*) override {
    return host_.run_loop(input);
  }

 private:
  Looped& host_;
};

const std::string sliding = "a controller that slides";
const std::string perching = "a controller that does not slide";

/// `character` is one of those two, or the name of a rigid host.
Verdict play_loop(const Scene& scene, const std::string& character, const Observer& observer = {}, int hz = 60) {
  const CharacterSize size = scene.character.size;
  std::unique_ptr<Looped> host;
  if (character == sliding || character == perching) {
    const loops::Habits habits{character == sliding, 1.0F / static_cast<float>(hz)};
    host = std::make_unique<LoopedController>(make_jolt_controller(scene.shapes, size, scene.character.start, habits));
  } else {
    host = std::make_unique<LoopedBody>(make_host(character, scene.shapes, size, scene.character.start));
  }
  Looped& looped = *host;
  Driver driver(Setup{character, Assist::guard, hz}, scene.shapes, scene.character, std::move(host));
  looped.walker.guard.settings = *driver.assistant().settings();
  driver.set_assist(Assist::guard, std::make_unique<RunsTheLoop>(looped));
  driver.set_observer(observer);
  return play(scene, driver);
}

/// The scenes that the lab's own host passes, and the loop does not. A loop that is at fault loses at both rates,
/// which a bounce that goes another way by chance does not.
std::string lost_scenes(const std::string& character, const std::string& own_host) {
  static const std::vector<Scene> scenes =
      read_scenes({test::example("scenes"), test::example("scenes/everyday"), test::example("scenes/props")});
  REQUIRE(scenes.size() > 100);
  std::string lost;
  for (const Scene& scene : scenes) {
    const auto loss_at = [&](int hz) {
      const Verdict verdict = play_loop(scene, character, {}, hz);
      const bool loses = !verdict.passed() && play(scene, Setup{own_host, Assist::guard, hz}).passed();
      return loses ? scene.name + ": " + verdict.failures.front() + "\n" : "";
    };
    const std::string loss = loss_at(60);
    if (!loss.empty() && !loss_at(72).empty()) lost += loss;
  }
  return lost;
}

/// A plane through the origin that falls towards +x. The character starts on it.
Scene slope(float degrees, float seconds) {
  Scene scene = test::open_floor(seconds);
  Shape& ground = scene.shapes.front();
  ground.rotation = glm::angleAxis(glm::radians(-degrees), vec3(0, 0, 1));
  ground.center = ground.rotation * ground.center;
  scene.character.start.y = 0.52F / std::cos(glm::radians(degrees)) - 0.52F;
  return scene;
}

struct Track {
  int steps_aloft = 0;
  float fastest_fall = 0;
  vec3 feet{0};
};

Track track_of(const Scene& scene, const std::string& character, int hz) {
  Track track;
  play_loop(
      scene, character,
      [&](const Step& step) {
        const Ruler ruler(scene.shapes);
        const vec3 lowered = step.feet + vec3(0, scene.character.size.height / 2 - 0.1F, 0);
        track.steps_aloft += ruler.depth(capsule_at(lowered, scene.character.size)) > 0 ? 0 : 1;
        track.fastest_fall = std::max(track.fastest_fall, (step.feet_before.y - step.feet.y) / step.input.dt);
        track.feet = step.feet;
      },
      hz);
  return track;
}

}  // namespace

TEST_CASE("the controller's loop passes the scenes that the lab's does") {
  const std::string character = GENERATE(sliding, perching);
  CAPTURE(character);
  CHECK(lost_scenes(character, "jolt-virtual") == "");
}

TEST_CASE("the rigid body's loop passes the scenes that the lab's does") {
  for (const std::string& host : host_names()) {
    CAPTURE(host);
    if (host.find("rigid") != std::string::npos) CHECK(lost_scenes(host, host) == "");
  }
}

TEST_CASE("a controller keeps to the ground downhill, and slides only where it is too steep") {
  const std::string character = GENERATE(sliding, perching);
  const int hz = GENERATE(30, 60, 144);
  CAPTURE(character, hz);
  for (const float degrees : {0.0F, 15.0F, 30.0F, 43.0F}) {
    CAPTURE(degrees);
    Scene scene = slope(degrees, 2);
    CHECK(std::abs(track_of(scene, character, hz).feet.x) < 0.02F);
    scene.script.front().move = glm::vec2(1, 0);
    const Track track = track_of(scene, character, hz);
    CHECK(track.steps_aloft == 0);
    CHECK(track.feet.x == Approx(10).margin(0.2));
  }
  CHECK(track_of(slope(60, 1), character, hz).feet.y < -3);
}

TEST_CASE("a controller that is perched on a rim stores up no speed") {
  const std::string character = GENERATE(sliding, perching);
  const int hz = GENERATE(30, 60, 144);
  const bool clings = GENERATE(false, true);
  const float overhang = GENERATE(0.42F, 0.49F);
  CAPTURE(character, hz, clings, overhang);
  Scene scene = test::open_floor(4);
  scene.shapes.push_back(test::box({-9, 0, -9}, {0, 2, 9}));
  scene.character.start = {overhang, 1.48F + std::sqrt(0.52F * 0.52F - overhang * overhang), 0};
  if (clings) {
    scene.script.front().move = glm::vec2(-1, 0);
    scene.script.front().speed = 0.3F;
    scene.script.emplace_back().seconds = 1;
    scene.script.back().move = glm::vec2(1, 0);
  }
  const Track track = track_of(scene, character, hz);
  CHECK(track.feet.y < 0.05F);
  CHECK(track.fastest_fall < std::sqrt(2 * gravity * 2) + 0.5F);
}
