// The hunt's judge finds each kind of harm that a cheating assist does, and none where there is none.
#include "command.hpp"
#include "formats/scene_file.hpp"
#include "hunt/shrink.hpp"
#include "support/catch.hpp"

using namespace lab;
using namespace lab::test;
using hunt::HarmKind;
using unwedge::Output;

namespace {

hunt::AssistMaker cheating(const Cheat& cheat) {
  return [cheat] { return std::make_unique<Cheater>(cheat); };
}

std::string harm_of(const Scene& scene, const Cheat& cheat) {
  const auto harm = hunt::find_harm(scene, setup_with(Assist::guard), cheating(cheat));
  return harm ? to_string(harm->kind) : "none";
}

Cheat shift_at(int when, glm::vec3 by) {
  return [=](int step, Output& out) { out.displacement = step == when ? by : glm::vec3(0); };
}

/// The character walks along x for this long.
Scene walk(float seconds) {
  Scene scene = open_floor(seconds);
  scene.script[0].move = glm::vec2(1, 0);
  return scene;
}

/// It walks into a wall with a slit of 20 cm on its way.
Scene before_a_slit() {
  Scene scene = walk(1);
  scene.shapes.push_back(box({1, 0, 0.1F}, {1.1F, 3, 20}));
  scene.shapes.push_back(box({1, 0, -20}, {1.1F, 3, -0.1F}));
  return scene;
}

}  // namespace

TEST_CASE("hunt: an assist that changes nothing does no harm") {
  for (std::uint32_t number = 0; number < 10; ++number) {
    CAPTURE(number);
    CHECK(harm_of(hunt::make_trial(1, number).scene(), {}) == "none");
  }
}

TEST_CASE("hunt: a teleport through a slit is a gap") {
  CHECK(harm_of(before_a_slit(), shift_at(30, {1.5F, 0, 0})) == "gap");
}

TEST_CASE("hunt: being steered off a bridge is a fall, and walking off its end is not") {
  Scene scene = walk(2);
  scene.shapes = {box({-2, -1, -1}, {50, 0, 1}), box({-50, -9, -50}, {50, -8, 50})};
  CHECK(harm_of(scene, [](int step, Output& out) { out.velocity = step < 40 ? glm::vec3(3, 0, 4) : out.velocity; }) ==
        "fall");
  scene.shapes[0] = box({-2, -1, -1}, {3, 0, 1});
  CHECK(harm_of(scene, [](int step, Output& out) { out.velocity.z = step < 3 ? 0.2F : 0.0F; }) == "none");
}

TEST_CASE("hunt: hops in the air are height") {
  const auto hop = [](int step, Output& out) { out.impulse.y = step % 20 == 0 && step < 80 ? 3.5F : 0.0F; };
  CHECK(harm_of(walk(2), hop) == "height");
}

TEST_CASE("hunt: an assist that never lets go holds the character") {
  CHECK(harm_of(walk(1), [](int step, Output& out) { out.velocity *= step > 10 ? 0.0F : 1.0F; }) == "held");
}

TEST_CASE("hunt: a teleport or a report for a free character is a false rescue") {
  CHECK(harm_of(walk(1), shift_at(30, {0.5F, 0, 0})) == "false_rescue");
  const auto report = [](int step, Output& out) { out.outcome = step == 30 ? unwedge::Outcome::trapped : out.outcome; };
  CHECK(harm_of(walk(1), report) == "false_rescue");
}

TEST_CASE("hunt: less progress is a loss") {
  CHECK(harm_of(walk(1), [](int step, Output& out) { out.velocity *= step < 30 ? 0.5F : 1.0F; }) == "lost");
}

TEST_CASE("hunt: a finding is cut down to what it needs") {
  hunt::Trial trial{before_a_slit(), setup_with(Assist::guard)};
  trial.parts.shapes.push_back(box({-9, 0, 5}, {-8, 1, 6}));
  trial.parts.script.emplace_back().seconds = 1;
  const Cheat cheat = shift_at(30, {1.5F, 0, 0});
  const Scene small = hunt::shrink(trial, HarmKind::gap, cheating(cheat)).scene();
  CHECK(small.shapes.size() < trial.parts.shapes.size());
  CHECK(small.script.size() == 1);
  CHECK(harm_of(small, cheat) == "gap");
}

TEST_CASE("hunt: harm is saved as a scene, fails the command, and does not depend on the threads") {
  const ScratchFolder folder;
  const Words harmful{"hunt", "--seed", "1", "--count", "30", "--host", reference_host(), "--classic", "--json"};
  const Printed printed = run(with(harmful, {"--out", folder.path(), "--save", "1"}));
  REQUIRE(printed.exit_code == 1);
  CHECK_FALSE(read_scenes({folder.path()}).empty());
  CHECK(run(with(harmful, {"--save", "0", "--threads", "1"})).out ==
        run(with(harmful, {"--save", "0", "--threads", "3"})).out);
}

TEST_CASE("hunt: a scene file keeps a rooted phase, in which the character stays put") {
  Scene scene = walk(1);
  scene.script[0].rooted = true;
  const ScratchFolder folder;
  write_scene(scene, folder.path("rooted.json"));
  glm::vec3 feet(9);
  play(read_scene(folder.path("rooted.json")), setup_with(Assist::guard), [&](const Step& step) { feet = step.feet; });
  CHECK(glm::length(feet) < 0.05F);
}

#if defined(UNWEDGE_WITH_JOLT) && defined(UNWEDGE_WITH_BULLET) && defined(UNWEDGE_WITH_ODE)
TEST_CASE("hunt: the guard does no harm in the scenes that once found some") {
  const auto [name, host, hz, inertia] = GENERATE(table<std::string, std::string, int, bool>({
      {"roof-beside-drop", "bullet-kinematic", 60, false},
      {"ledge-edge-under-roof", "bullet-kinematic", 60, false},
      {"bank-below-bridge", "bullet-kinematic", 144, false},
      {"slide-along-bank-to-drop", "bullet-kinematic", 60, true},
      {"blocked-agent-slides-to-drop", "jolt-virtual", 60, false},
      {"crease-at-ledge", "bullet-rigid", 30, false},
      {"crate-tips-over-ledge", "ode-rigid", 60, false},
      {"heavy-door", "bullet-kinematic", 60, false},
      {"agent-on-the-brink", "jolt-virtual", 60, false},
      {"low-edge-under-roof", "bullet-kinematic", 144, false},
      {"floor-rises-under-roof", "jolt-virtual", 60, false},
      {"pinched-under-edge", "jolt-rigid", 60, true},
      {"square-groove", "jolt-rigid", 60, false},
      {"corner-of-a-post", "bullet-kinematic", 144, false},
      {"back-up-over-ledge", "ode-rigid", 144, false},
      {"jump-under-low-roof", "jolt-rigid", 60, false},
      {"door-beside-agent", "jolt-virtual", 60, false},
      {"slow-slide-to-door", "jolt-virtual", 60, true},
      {"ball-is-no-platform", "jolt-virtual", 30, false},
      {"sprint-up-stairs", "jolt-rigid", 60, true},
      {"thrown-by-a-ball", "ode-rigid", 60, false},
  }));
  CAPTURE(name);
  const Scene scene = read_scene(UNWEDGE_SOURCE_DIR "/tests/support/scenes/hunt/" + name + ".json");
  const auto harm = hunt::find_harm(scene, Setup{host, Assist::guard, hz, inertia});
  CHECK((harm ? harm->what : "") == "");
}
#endif
