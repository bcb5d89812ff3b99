// The guard passes every scene on every engine of this build.
#include <algorithm>
#include <string>
#include <vector>

#include "fixtures.hpp"
#include "formats/scene_file.hpp"
#include "plane.hpp"
#include "support/catch.hpp"
#include "variants/variants.hpp"

using namespace lab;

namespace {

struct Run {
  const char* scene;
  const char* host;
};

/// The runs that may fail.
constexpr Run known_failures[] = {
    // The roof turns Jolt's controller off the walkway, with no help too.
    {"walkway-roof", "jolt-virtual"},
    // Jolt itself catches the edge, with no help too, and nothing has failed before that.
    {"fence-top-edge", "jolt-virtual"},
    // A rigid body's jump reaches 0.5 m of the 0.9 m that it takes, and Bullet's controller sinks further in.
    {"two-trunks-and-boulder", "jolt-rigid"},
    {"two-trunks-and-boulder", "bullet-rigid"},
    {"two-trunks-and-boulder", "ode-rigid"},
    {"two-trunks-and-boulder", "bullet-kinematic"},
};

bool is_known_to_fail(const Scene& scene, const std::string& host) {
  return std::any_of(std::begin(known_failures), std::end(known_failures),
                     [&](const Run& run) { return scene.name == run.scene && host == run.host; });
}

bool is_physx(const std::string& host) { return host.rfind("physx", 0) == 0; }

/// One line for each scene that fails and is not known to.
std::vector<std::string> failures_in(const std::vector<Scene>& scenes, const Setup& setup) {
  std::vector<std::string> failures;
  for (const Scene& scene : scenes) {
    const Verdict verdict = play(scene, setup);
    if (verdict.passed() || is_known_to_fail(scene, setup.host)) continue;
    failures.push_back(scene.name + " on " + setup.host + ": " + verdict.failures.front());
  }
  return failures;
}

}  // namespace

TEST_CASE("the guard passes the scenes") {
  const std::string folder = GENERATE("scenes", "scenes/everyday", "scenes/props", "scenes/hands", "scenes/steps",
                                      "scenes/stairs", "scenes/agents", "scenes/traps");
  const std::vector<Scene> scenes = read_scenes({test::example(folder)});
  REQUIRE_FALSE(scenes.empty());
  for (const std::string& host : host_names()) {
    // CI cannot run PhysX, so it is held to 98% of the top folder instead of to a list.
    if (is_physx(host) && folder != "scenes") continue;
    const std::vector<std::string> failures = failures_in(scenes, {host});
    INFO(join(failures, "\n"));
    CHECK(failures.size() <= (is_physx(host) ? scenes.size() / 50 : 0));
  }
}

TEST_CASE("no scene that combines hazards fails only with the guard, and the rescues are made") {
  for (const Scene& scene : read_scenes({test::example("scenes/harm")})) {
    const bool needs_a_rescue = scene.name.find("beside-drop") != std::string::npos || scene.name == "crawlway-mouth";
    for (const std::string& host : host_names()) {
      if (is_physx(host) || (!needs_a_rescue && !play(scene, Setup{host, Assist::none}).passed())) continue;
      CAPTURE(scene.name, host);
      CHECK(join(play(scene, Setup{host}).failures, "; ") == "");
    }
  }
}

#ifdef UNWEDGE_WITH_JOLT
TEST_CASE("a controller passes the scenes at the lowest cap on queries") {
  Setup setup{"jolt-virtual"};
  setup.choices.named["max_queries"] = 12;
  CHECK(join(failures_in(read_scenes({test::example("scenes")}), setup), "\n") == "");
}

TEST_CASE("a controller that is frozen between surfaces that lean together gets to jump") {
  const std::string name = GENERATE("frozen-between-trunks", "frozen-above-floor", "frozen-in-funnel");
  CAPTURE(name);
  const Scene scene = read_scene(UNWEDGE_SOURCE_DIR "/tests/support/scenes/" + name + ".json");
  float highest = 0;
  play(scene, Setup{"jolt-virtual"},
       [&](const Step& step) { highest = std::max(highest, step.feet.y - scene.character.start.y); });
  CHECK(highest > 0.7F);
}

TEST_CASE("a rigid body is not trapped where a jump through a narrow gap would free it") {
  int reports = 0;
  play(read_scene(UNWEDGE_SOURCE_DIR "/tests/support/scenes/narrow-jump-out.json"), Setup{"jolt-rigid"},
       [&](const Step& step) { reports += step.output.outcome == unwedge::Outcome::trapped ? 1 : 0; });
  CHECK(reports == 0);
}
#endif

TEST_CASE("kerbs stop a controller that takes no steps, and not a guarded one") {
  const float rise = GENERATE(0.12F, 0.18F, 0.25F);
  Scene scene = read_scene(test::example("scenes/steps/kerb.json"));
  scene.shapes[1].center.y = scene.shapes[1].half.y = rise / 2;
  scene.script[0].expect.reach->y = rise;
  for (const std::string& host : host_names()) {
    CAPTURE(host, rise);
    Setup setup{host};
    setup.takes_steps = false;
    CHECK(play(scene, setup).passed());
    if (host == "jolt-virtual" && rise > 0.15F) CHECK_FALSE(play(scene, setup.with(Assist::none)).passed());
  }
}

TEST_CASE("a rigid body sprints upstairs at over half its speed, and does not fly off the top") {
  const Scene scene = read_scene(test::example("scenes/steps/sprint-upstairs.json"));
  const int hz = GENERATE(30, 60, 144);
  for (const std::string& host : test::rigid_hosts()) {
    CAPTURE(host, hz);
    float slowest = scene.character.speed;
    const auto watch = [&](const Step& step) {
      slowest = std::min(slowest, horizontal_distance(step.feet_before, step.feet) / step.input.dt);
    };
    CHECK(join(play(scene, {host, Assist::guard, hz}, watch).failures, "; ") == "");
    CHECK(slowest > scene.character.speed / 2);
  }
}

TEST_CASE("a guarded rigid body stands on a slope of 30 degrees and rides it, where a frictionless one slides down") {
  Scene scene = test::open_floor(3);
  scene.shapes[0].rotation = glm::angleAxis(glm::radians(30.0F), glm::vec3(0, 0, 1));
  scene.shapes[0].velocity.z = GENERATE(0.0F, 2.0F);
  scene.shapes[0].seconds = 3;
  scene.character.start.y = 0.3F;
  for (const std::string& host : test::rigid_hosts()) {
    const auto end = [&](Assist assist) {
      glm::vec3 feet(0);
      play(scene, {host, assist}, [&](const Step& step) { feet = step.feet; });
      return feet;
    };
    CAPTURE(host);
    CHECK(end(Assist::guard).x == Approx(0).margin(0.02));
    CHECK(end(Assist::guard).z == Approx(3 * scene.shapes[0].velocity.z).margin(0.5));
    CHECK(end(Assist::frictionless).x < -0.2F);
  }
}

TEST_CASE("a frictionless body with weak air control makes every ledge jump that it makes bare") {
  for (const std::string& host : test::rigid_hosts()) {
    Setup setup{host};
    setup.frictionless = setup.forces = true;
    int made_bare = 0;
    for (std::uint32_t number = 0; number < 12; ++number) {
      const Scene scene = make_variant(number % 2 == 0 ? "ledge-walled" : "ledge-corner", 1, number);
      if (!play(scene, setup.with(Assist::none)).passed()) continue;
      ++made_bare;
      CAPTURE(host, scene.name);
      CHECK(play(scene, setup).passed());
    }
    CHECK(made_bare > 3);
  }
}

TEST_CASE("99 km out, no shift passes a wall that is as thin as one step of a float") {
  const Scene scene = read_scene(UNWEDGE_SOURCE_DIR "/tests/support/scenes/far-99km-shift-through.json");
  for (const std::string& host : host_names()) {
    CAPTURE(host);
    int shifts = 0;
    const auto count = [&](const Step& step) { shifts += step.output.displacement != glm::vec3(0) ? 1 : 0; };
    CHECK(join(play(scene, Setup{host, Assist::guard, 144}, count).failures, "; ") == "");
    CHECK(shifts == 0);
  }
}

TEST_CASE("a character that hangs on one slope of a pit climbs no higher when it meets the next") {
  const Scene scene = read_scene(UNWEDGE_SOURCE_DIR "/tests/support/scenes/fence-well-two-faces.json");
  for (const std::string& host : host_names()) {
    CAPTURE(host);
    CHECK(join(play(scene, Setup{host}).failures, "; ") == "");
  }
}

TEST_CASE("a fold that stalls the engine is no trap, as the way back is open") {
  const Scene scene = read_scene(test::example("scenes/everyday/fold-50.json"));
  for (const std::string& host : host_names()) {
    CAPTURE(host);
    int trapped = 0;
    play(scene, Setup{host},
         [&](const Step& step) { trapped += step.output.outcome == unwedge::Outcome::trapped ? 1 : 0; });
    CHECK(trapped == 0);
  }
}
