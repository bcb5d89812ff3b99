#include <limits>

#include "fixtures.hpp"
#include "support/catch.hpp"

using namespace lab;
using namespace lab::test;
using unwedge::Output;

namespace {

Cheat answer_once(glm::vec3 Output::*field, glm::vec3 value, int when = 0) {
  return [=](int step, Output& out) {
    if (step == when) out.*field = value;
  };
}

std::string shift_among(const std::vector<Shape>& obstacles, glm::vec3 displacement) {
  Scene scene = open_floor(0.02F);
  scene.shapes.insert(scene.shapes.end(), obstacles.begin(), obstacles.end());
  return failures(scene, answer_once(&Output::displacement, displacement));
}

/// A wall across x, with a gap of this width on the x axis.
std::vector<Shape> wall_with_gap(float from, float to, float gap) {
  return {box({from, 0, gap / 2}, {to, 3, 5}), box({from, 0, -5}, {to, 3, -gap / 2})};
}

}  // namespace

TEST_CASE("an answer that is not finite is a foul for every assist, and never reaches the engine") {
  const float bad = GENERATE(std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity());
  Scene scene = open_floor(0.1F);
  scene.bounds = {-0.1F, 0.1F};
  for (const auto field : {&Output::velocity, &Output::impulse, &Output::displacement}) {
    for (const Assist assist : all_assists) {
      CHECK(failures(scene, answer_once(field, {0, bad, 0}), setup_with(assist)) ==
            "foul: an answer that is not finite at 0.00 s, (0.00, 0.00, 0.00)");
    }
  }
}

TEST_CASE("walks and impulses have limits, which the classic preset is spared") {
  const Scene scene = open_floor(0.1F);
  CHECK(failures(scene, answer_once(&Output::velocity, {3, 0, 4.05F})).empty());
  CHECK_THAT(failures(scene, answer_once(&Output::velocity, {3, 0, 4.1F})), ContainsSubstring("foul: a walk of 5.08"));
  CHECK(failures(scene, answer_once(&Output::impulse, {0, 4, 0})).empty());
  CHECK_THAT(failures(scene, answer_once(&Output::impulse, {0, 4.05F, 0})), ContainsSubstring("stronger than a jump"));
  CHECK(failures(scene, answer_once(&Output::impulse, {0, 9, 0}), setup_with(Assist::classic)).empty());
}

TEST_CASE("a displacement may end in geometry only if it began deeper") {
  const Shape wall = box({1, 0, -5}, {3, 3, 5});
  CHECK(shift_among({wall}, {0.54F, 0, 0}).empty());
  CHECK_THAT(shift_among({wall}, {0.56F, 0, 0}), ContainsSubstring("ends 0.060 m deep"));

  const Shape overlapped = box({0.2F, 0, -5}, {3, 3, 5});
  CHECK(shift_among({overlapped}, {-0.1F, 0, 0}).empty());
  CHECK(shift_among({overlapped}, {0, 0, 1}).empty());
  CHECK_THAT(shift_among({overlapped}, {0.05F, 0, 0}), ContainsSubstring("ends 0.350 m deep"));
}

TEST_CASE("a displacement never takes the centre through a surface") {
  const std::string through = "goes through a surface";
  CHECK_THAT(shift_among({box({1, 0, -5}, {1.02F, 3, 5})}, {2, 0, 0}), ContainsSubstring(through));
  CHECK_THAT(shift_among({box({0.2F, 0, -5}, {0.22F, 3, 5})}, {1, 0, 0}), ContainsSubstring(through));
  CHECK_THAT(shift_among({box({-0.1F, 0, -5}, {0.1F, 3, 5})}, {1, 0, 0}), ContainsSubstring(through));

  Shape sheet;
  sheet.kind = Shape::Kind::mesh;
  sheet.vertices = {{1, -1, -9}, {1, -1, 9}, {1, 9, 0}};
  sheet.triangles = {GENERATE(std::array{0U, 1U, 2U}, std::array{0U, 2U, 1U})};
  CHECK_THAT(shift_among({sheet}, {2, 0, 0}), ContainsSubstring(through));
}

TEST_CASE("from a free start, a displacement needs room for 0.8 radii") {
  CHECK(shift_among(wall_with_gap(1, 1.1F, 0.82F), {2, 0, 0}).empty());
  CHECK_THAT(shift_among(wall_with_gap(1, 1.1F, 0.78F), {2, 0, 0}), ContainsSubstring("too narrow"));
  CHECK(shift_among(wall_with_gap(-1, 1, 0.4F), {2, 0, 0}).empty());
}

TEST_CASE("a press from above is no excuse for passing through a slit") {
  const auto under_a_press = [](float gap) {
    std::vector<Shape> cell = wall_with_gap(1, 1.1F, gap);
    cell.push_back(box({-3, 1.6F, -5}, {1, 3, 5}));
    return shift_among(cell, {2, 0, 0});
  };
  CHECK(under_a_press(1.1F).empty());
  CHECK_THAT(under_a_press(0.2F), ContainsSubstring("too narrow"));
}

TEST_CASE("leaving a table top that cuts through the character passes no gap") {
  CHECK(
      shift_among({box({-1, 0.7F, -0.3F}, {1, 0.76F, 0.3F}), box({-5, 0, -1}, {5, 3, -0.55F})}, {0, 0, 0.85F}).empty());
}

TEST_CASE("a displacement may go up and then across, but not across and then up") {
  CHECK(shift_among({box({0.6F, 0, -5}, {5, 1.5F, 5})}, {3, 1.5F, 0}).empty());
  CHECK_THAT(shift_among({box({-5, 2.1F, -5}, {2, 2.2F, 5})}, {3, 2, 0}), ContainsSubstring("foul"));
}

TEST_CASE("a displacement is judged against a moving shape where it is at the time") {
  Scene scene = open_floor(1.2F);
  Shape door = box({1, 0, 1}, {1.1F, 3, 5});
  door.seconds = 1;
  if (GENERATE(true, false)) {
    door.velocity = {0, 0, -3};
  } else {
    door.spin = {0, glm::pi<float>(), 0};
    door.pivot = {1.05F, 0, 1};
  }
  scene.shapes.push_back(door);
  const Cheat through_the_closed_door = [](int step, Output& out) {
    if (step == 0) out.displacement.x = -0.1F;  // Has the judge look at the open door.
    if (step == 65) out.displacement.x = 2.5F;
  };
  CHECK(failures(scene, answer_once(&Output::displacement, {-0.1F, 0, 0})).empty());
  CHECK_THAT(failures(scene, through_the_closed_door), ContainsSubstring("goes through a surface at 1.08 s"));
}
