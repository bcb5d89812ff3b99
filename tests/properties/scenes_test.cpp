// The lab's scenes and its judge, on the mock character: through each quirk, and in each frame.
#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <vector>

#include "formats/scene_file.hpp"
#include "harness/guard_under_test.hpp"
#include "harness/mock_host.hpp"
#include "play.hpp"
#include "support/catch.hpp"

namespace {

using namespace properties;

class FramedAssistant final : public lab::Assistant {
 public:
  FramedAssistant(Stepper stepper, const Backend& backend) : stepper_(std::move(stepper)), backend_(&backend) {}
  unwedge::Output step(const lab::Physics&, const unwedge::Input& in, unwedge::BasicTrace<float>*) override {
    return stepper_(*backend_, in);
  }

 private:
  Stepper stepper_;
  const Backend* backend_;
};

/// The mock world's bodies do not spin.
std::vector<lab::Scene> playable_scenes() {
  std::vector<lab::Scene> scenes;
  for (const lab::Scene& scene : lab::read_scenes({UNWEDGE_SOURCE_DIR "/examples/scenes"})) {
    const bool spins = std::any_of(scene.shapes.begin(), scene.shapes.end(),
                                   [](const lab::Shape& shape) { return shape.spin != glm::vec3(0); });
    if (!spins) scenes.push_back(scene);
  }
  return scenes;
}

/// Why the scene failed; empty if it passed.
std::string failure_of(lab::Scene scene, bool rigid, const Engine& engine, const Frame& frame,
                       const lab::Observer& observer = {}) {
  // A game takes the padding out of its capsule, to keep its doors passable.
  scene.character.size.radius -= engine.padding;
  scene.character.size.height -= 2 * engine.padding;
  const lab::Character& character = scene.character;
  auto host = std::make_unique<MockHost>(scene, rigid, engine);
  const Backend& backend = host->physics();
  const GuardChoice choice{character.role == lab::Role::npc ? Preset::agent : Preset::player,
                           character.size.radius,
                           character.size.height,
                           rigid,
                           character.choices,
                           engine.padding};
  lab::Driver driver({}, scene.shapes, character, std::move(host));
  driver.set_assist(lab::Assist::guard, std::make_unique<FramedAssistant>(make_guard(choice, frame), backend));
  driver.set_observer(observer);
  const lab::Verdict verdict = lab::play(scene, driver);
  return verdict.passed() ? "" : verdict.failures.front();
}

void check_scenes(const Engine& engine, const Frame& frame) {
  const std::vector<lab::Scene> scenes = playable_scenes();
  REQUIRE(scenes.size() > 70);
  for (const lab::Scene& scene : scenes) {
    for (const bool rigid : {false, true}) {
      const std::string failure = failure_of(scene, rigid, engine, frame);
      INFO(scene.name << (rigid ? ", rigid, " : ", kinematic, ") << to_string(engine.quirk) << ", " << frame.name
                      << ": " << failure);
      CHECK(failure.empty());
    }
  }
}

constexpr std::array<Engine, 3> like_physx{Engine{Quirk::none, 0.08F, false}, Engine{Quirk::none, 0, true},
                                           Engine{Quirk::none, 0.08F, true}};

}  // namespace

TEST_CASE("the scenes pass on the mock character, through each quirk") {
  check_scenes({GENERATE(from_range(all_quirks))}, {});
}

TEST_CASE("the scenes pass in each frame") {
  check_scenes({}, GENERATE(from_range(all_frames.begin() + 1, all_frames.end())));
}

TEST_CASE("the scenes pass with a controller's padding, and with one contact for a whole mesh") {
  const Engine engine = GENERATE(from_range(like_physx));
  CAPTURE(engine.padding, engine.merges_meshes);
  check_scenes(engine, {});
}

TEST_CASE("the corner of a room that is one mesh is no reason for a shift") {
  const lab::Scene scene = lab::read_scene(UNWEDGE_SOURCE_DIR "/tests/support/scenes/mesh-room-corner-10.json");
  const Engine engine = GENERATE(from_range(like_physx));
  const bool rigid = GENERATE(false, true);
  CAPTURE(engine.padding, engine.merges_meshes, rigid);
  int shifts = 0;
  const auto count = [&](const lab::Step& step) { shifts += step.output.displacement != glm::vec3(0) ? 1 : 0; };
  CHECK(failure_of(scene, rigid, engine, {}, count) == "");
  CHECK(shifts == 0);
}
