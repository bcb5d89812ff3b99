// A motor moves a controller that knows no gravity, as those of PhysX and Unity do, and the lab judges it.
#include <algorithm>
#include <cmath>

#include "controller.hpp"
#include "formats/scene_file.hpp"
#include "lab/fixtures.hpp"
#include "support/catch.hpp"
#include "variants/disguise.hpp"

using namespace lab;
using glm::vec3;

namespace {

/// A controller that knows no gravity, as a host. Only a motor can move it.
class MotorDriven final : public Host {
 public:
  explicit MotorDriven(std::unique_ptr<loops::Controller> controller) : controller_(std::move(controller)) {}

  bool is_dynamic() const override { return false; }
  std::optional<unwedge::Drive> drive() const override { return unwedge::Drive::displacement; }
  float padding() const override { return controller_->contact_offset(); }
  const Physics& physics() const override { return controller_->physics(); }
  vec3 center() const override { return controller_->center(); }
  std::vector<Pose> loose_poses() const override { return controller_->loose_poses(); }
  bool grounded() const override { return false; }
  vec3 ground_velocity() const override { return vec3(0); }
  std::optional<std::size_t> engine_contacts(unwedge::Contact*, std::size_t) const override { return std::nullopt; }
  void respawn(vec3) override { FAIL("a script never respawns"); }

  void advance(const Command& command, float dt) override {
    controller_->set_center(center() + command.displacement);
    controller_->move(command.velocity.value() * dt);
  }

 private:
  std::unique_ptr<loops::Controller> controller_;
};

const std::string sliding = "a controller that slides";
const std::string perching = "a controller that does not slide";

/// `character` is one of those two.
Verdict play_loop(const Scene& scene, const std::string& character, const Observer& observer = {}, int hz = 60,
                  bool unity_queries = false) {
  const loops::Habits habits{character == sliding, 1.0F / static_cast<float>(hz)};
  auto controller = make_jolt_controller(scene.shapes, scene.character.size, scene.character.start, habits);
  Setup setup{character, Assist::guard, hz};
  setup.unity_queries = unity_queries;
  Driver driver(setup, scene.shapes, scene.character, std::make_unique<MotorDriven>(std::move(controller)));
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

TEST_CASE("a controller that takes displacements passes the scenes that Jolt's own does") {
  const std::string character = GENERATE(sliding, perching);
  CAPTURE(character);
  CHECK(lost_scenes(character, "jolt-virtual") == "");
}

TEST_CASE("with Unity's queries on one mesh, a motor passes 97% of the scenes that it passes with true contacts") {
  const std::string character = GENERATE(as<std::string>{}, sliding, perching, "jolt-rigid");
  const auto verdict = [&](const Scene& scene, bool unity_queries) {
    Setup setup{character};
    setup.unity_queries = unity_queries;
    return character == "jolt-rigid" ? play(scene, setup) : play_loop(scene, character, {}, 60, unity_queries);
  };
  std::vector<std::filesystem::path> folders;
  for (const char* name : {"", "agents", "everyday", "hands", "harm", "props", "stairs", "steps", "traps"}) {
    folders.push_back(test::example("scenes") / name);
  }
  int passed = 0;
  int lost = 0;
  for (const Scene& parts : read_scenes(folders)) {
    const Scene scene = variants::as_one_mesh(parts);
    if (!verdict(scene, false).passed()) continue;
    ++passed;
    const Verdict like_unity = verdict(scene, true);
    if (like_unity.passed()) continue;
    ++lost;
    UNSCOPED_INFO(scene.name << ": " << like_unity.failures.front());
  }
  CAPTURE(character, passed);
  CHECK(100 * lost <= 3 * passed);
  CHECK(passed > 130);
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
