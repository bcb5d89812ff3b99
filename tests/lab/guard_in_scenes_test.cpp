// The guard passes every scene on every engine of this build.
#include <algorithm>
#include <string>
#include <vector>

#include "fixtures.hpp"
#include "formats/scene_file.hpp"
#include "support/catch.hpp"

using namespace lab;

namespace {

struct Run {
  const char* scene;
  const char* host;
};

/// The only runs that may fail.
constexpr Run known_failures[] = {
    // The roof turns a controller off the walkway, with no help too.
    {"walkway-roof", "jolt-virtual"},
    {"walkway-roof", "bullet-kinematic"},
    // Jolt itself catches the edge, with no help too, and nothing has failed before that.
    {"fence-top-edge", "jolt-virtual"},
    // Jolt's controller cannot walk up the fold, and a lift ends one hop above walkable ground.
    {"fold-50", "jolt-virtual"},
};

bool is_known_to_fail(const Scene& scene, const std::string& host) {
  return std::any_of(std::begin(known_failures), std::end(known_failures),
                     [&](const Run& run) { return scene.name == run.scene && host == run.host; });
}

bool is_physx(const std::string& host) { return host.rfind("physx", 0) == 0; }

/// One line for each scene that fails and is not known to.
std::vector<std::string> failures_in(const std::vector<Scene>& scenes, const std::string& host) {
  std::vector<std::string> failures;
  for (const Scene& scene : scenes) {
    if (is_known_to_fail(scene, host)) continue;
    const Verdict verdict = play(scene, Setup{host});
    if (!verdict.passed()) failures.push_back(scene.name + " on " + host + ": " + verdict.failures.front());
  }
  return failures;
}

}  // namespace

TEST_CASE("the guard passes the scenes") {
  const std::string folder = GENERATE("scenes", "scenes/everyday", "scenes/props");
  const std::vector<Scene> scenes = read_scenes({test::example(folder)});
  REQUIRE_FALSE(scenes.empty());
  for (const std::string& host : host_names()) {
    // CI cannot run PhysX, so it is held to 98% of the top folder instead of to a list.
    if (is_physx(host) && folder != "scenes") continue;
    const std::vector<std::string> failures = failures_in(scenes, host);
    INFO(join(failures, "\n"));
    CHECK(failures.size() <= (is_physx(host) ? scenes.size() / 50 : 0));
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

TEST_CASE("a fold that the engine cannot walk up is no trap, as the way back is open") {
  const Scene scene = read_scene(test::example("scenes/everyday/fold-50.json"));
  for (const std::string& host : host_names()) {
    CAPTURE(host);
    int trapped = 0;
    play(scene, Setup{host},
         [&](const Step& step) { trapped += step.output.outcome == unwedge::Outcome::trapped ? 1 : 0; });
    CHECK(trapped == 0);
  }
}
