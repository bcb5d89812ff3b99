#include "variants/variants.hpp"

#include <algorithm>
#include <set>

#include "fixtures.hpp"
#include "formats/scene_file.hpp"
#include "fouls.hpp"
#include "plane.hpp"
#include "random.hpp"
#include "support/vectors.hpp"
#include "variants/disguise.hpp"

using namespace lab;
using namespace lab::test;

namespace {

float depth_at(const Scene& scene, glm::vec3 feet, float time = 0) {
  Ruler ruler(scene.shapes);
  ruler.set_time(time);
  return ruler.depth(capsule_at(feet + upward(scene.character.size.height / 2), scene.character.size));
}

void check_bare_failures(const std::string& family, const std::string& host, const std::string& expected) {
  for (std::uint32_t number = 0; number < 4; ++number) {
    const Scene scene = make_variant(family, 1, number);
    CAPTURE(scene.name, host);
    CHECK(join(play(scene, {host, Assist::none}).failures, "; ") == expected);
  }
}

}  // namespace

TEST_CASE("random numbers are those that the C++ standard fixes") {
  Random random(5489);
  for (int i = 1; i < 10'000; ++i) random.unit();
  CHECK(random.unit() == static_cast<float>(9981545732273789042ULL >> 40U) / 16777216.0F);
}

TEST_CASE("a variant depends on its family, seed and number alone, and reads back the same") {
  for (const std::string& family : variant_families()) {
    CAPTURE(family);
    const Scene scene = make_variant(family, 7, 3);
    CHECK(scene.name == family + "-s7-3");
    CHECK(make_variant(family, 8, 3).character.size.radius != scene.character.size.radius);
    CHECK(make_variant(family, 7, 4).character.size.radius != scene.character.size.radius);
    CHECK((scene_text(make_variant(family, 7, 3)) == scene_text(scene)));
    CHECK((scene_text(parse_scene(scene_text(scene), "variant")) == scene_text(scene)));
  }
  CHECK_THROWS_AS(make_variant("no-such-family", 1, 0), std::invalid_argument);
}

TEST_CASE("variants start free, except the squeezed ones, and their goals have room") {
  const std::set<std::string> squeezed{"buried", "cell", "in-table", "sealed", "stooped"};
  for (const std::string& family : variant_families()) {
    for (std::uint32_t number = 0; number < 20; ++number) {
      const Scene scene = make_variant(family, 1, number);
      CAPTURE(scene.name);
      CHECK((depth_at(scene, scene.character.start) > 0.001F) == (squeezed.count(family) == 1));
      for (const Phase& phase : scene.script) {
        if (phase.expect.reach) CHECK(depth_at(scene, *phase.expect.reach, 1000) < 0.001F);
      }
    }
  }
}

TEST_CASE("the outcomes that variants expect cover all that the guard reports") {
  std::set<unwedge::Outcome> expected;
  for (const std::string& family : variant_families()) {
    for (const Phase& phase : make_variant(family, 1, 0).script) {
      if (phase.expect.outcome) expected.insert(*phase.expect.outcome);
    }
  }
  CHECK(expected == std::set{unwedge::Outcome::trapped, unwedge::Outcome::crushed, unwedge::Outcome::gave_up});
}

TEST_CASE("every host passes with no help the variants that only a helper can spoil") {
  const std::set<std::string> harmless{"dash", "fence-chimney-leaning", "fence-chimney-ribbed", "shaft",
                                       "walkway-roof"};
  for (const std::string& family : variant_families()) {
    if (family.rfind("calm-", 0) != 0 && harmless.count(family) == 0) continue;
    for (const std::string& host : host_names()) check_bare_failures(family, host, "");
  }
}

TEST_CASE("a controller gets through the steps, ledges and chests with no help, so each has a way") {
  const std::string family = GENERATE("coffin", "fence-top-edge", "ledge-corner", "ledge-walled", "pipe-roof", "porch",
                                      "stairs-angled", "stairs-roofed", "stairs-turning", "stairs-walled");
  for (const std::string& host : host_names()) {
    if (host == "jolt-virtual") check_bare_failures(family, host, "");
  }
}

TEST_CASE("a closing gate pushes nobody off its bridge") {
  for (const std::string& host : host_names()) {
    check_bare_failures("bridge-gate", host, "phase 1, outcome: crushed was never reported");
  }
}

TEST_CASE("a mirrored, turned, moved and meshed scene is the same scene") {
  Scene scene = open_floor(1);
  Shape& slab = scene.shapes.emplace_back(box({0, 0, 0.2F}, {3, 2, 0.4F}));
  slab.rotation = glm::angleAxis(0.3F, glm::normalize(glm::vec3(1, 2, 3)));
  Shape& door = scene.shapes.emplace_back(box({1, 0, -1.2F}, {3, 2, -1.1F}));
  door.spin = {0, -0.5F, 0};
  door.pivot = {1, 0, -1.1F};
  door.velocity = {0, 0, 0.1F};
  door.seconds = 1;
  scene.script[0].expect.reach = GENERATE(glm::vec3(0.3F, 0, 0.1F), glm::vec3(2.5F, 0, -0.7F));

  Scene other = scene;
  variants::boxes_to_meshes(other, 0.5F);
  variants::merge_meshes(other);
  variants::place_in_world(other, {GENERATE(true, false), 37, {5, -6, 7}});
  const float depth = depth_at(scene, *scene.script[0].expect.reach, 1);
  CHECK(depth > overlap_tolerance);
  CHECK(depth_at(other, *other.script[0].expect.reach, 1) == Approx(depth).margin(1e-3));
  CHECK(other.character.start == About(5, -6, 7));
  CHECK(other.shapes.size() == 2);
}

TEST_CASE("meshes face outwards, mirrored or not") {
  Scene scene;
  scene.shapes = {box({1, 1, 1}, {2, 3, 4})};
  variants::boxes_to_meshes(scene, 0.5F);
  variants::place_in_world(scene, {GENERATE(true, false), 37, {}});
  float volume = 0;
  const std::vector<glm::vec3>& points = scene.shapes[0].vertices;
  for (const auto& [a, b, c] : scene.shapes[0].triangles) {
    volume += glm::dot(points[a], glm::cross(points[b], points[c])) / 6;
  }
  CHECK(volume == Approx(6).epsilon(1e-4));
}
