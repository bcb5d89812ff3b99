#include <vector>

#include "fixtures.hpp"
#include "support/vectors.hpp"

using namespace lab;
using namespace lab::test;
using unwedge::Output;

TEST_CASE("reach holds within half a metre, and ends the phase") {
  Scene scene = open_floor(2);
  scene.script[0].move = glm::vec2(3, 0);
  scene.script[0].expect.reach = glm::vec3(5, 0, 0.45F);
  const Verdict verdict = play(scene, setup_with(Assist::none));
  CHECK(verdict.passed());
  CHECK(verdict.steps < 62);

  scene.script[0].expect.reach = GENERATE(glm::vec3(5, 0, 0.55F), glm::vec3(5, 0.55F, 0), glm::vec3(11, 0, 0));
  CHECK_THAT(failures(scene), ContainsSubstring("phase 1, reach"));
}

TEST_CASE("avoid fails on a single step within half a metre") {
  Scene scene = open_floor(2);
  scene.script[0].move = glm::vec2(1, 0);
  scene.script[0].expect.avoid = glm::vec3(5, 0, 0.55F);
  CHECK(failures(scene).empty());
  scene.script[0].expect.avoid = glm::vec3(5, 0, 0.45F);
  CHECK_THAT(failures(scene), ContainsSubstring("avoid"));
}

TEST_CASE("rest sums the path of the last second, so jitter fails") {
  Scene scene = open_floor(2);
  scene.script[0].expect.rest = true;
  CHECK(failures(scene, [](int step, Output& out) { out.velocity.x = step < 55 ? 5.0F : 0.0F; }).empty());
  CHECK_THAT(failures(scene, [](int step, Output& out) { out.velocity.x = step % 2 == 0 ? 0.5F : -0.5F; }),
             ContainsSubstring("rest"));
}

TEST_CASE("clear allows 5 cm of overlap") {
  const float depth = GENERATE(0.03F, 0.15F);
  Scene scene = open_floor(0.02F);
  scene.shapes.push_back(box({0.5F - depth, 0, -2}, {2, 3, 2}));
  scene.shapes.push_back(box({-2, 0, -2}, {depth - 0.5F, 3, 2}));
  scene.script[0].expect.clear = true;
  CHECK((failures(scene).find("clear") != std::string::npos) == (depth > 0.05F));
}

TEST_CASE("below looks at the end of the phase") {
  Scene scene = open_floor(1);
  scene.character.start.y = 3;
  scene.script[0].expect.below = 0.1F;
  CHECK(failures(scene).empty());
  scene.script[0].seconds = 0.5F;
  CHECK_THAT(failures(scene), ContainsSubstring("below"));
}

TEST_CASE("untouched fails on the least change in any one step") {
  Scene scene = open_floor(1);
  scene.script[0].move = glm::vec2(1, 0);
  scene.script[0].expect.untouched = true;
  CHECK(failures(scene).empty());
  for (const auto field : {&Output::velocity, &Output::impulse, &Output::displacement}) {
    const Cheat nudge = [&](int step, Output& out) { (out.*field).y += step == 30 ? 1e-6F : 0.0F; };
    CHECK_THAT(failures(scene, nudge), ContainsSubstring("untouched: the answer was changed at 0.50 s"));
  }
}

TEST_CASE("untouched lets a rigid body lose its push into a wall that it touches, and nothing else") {
  Scene scene = open_floor(0.5F);
  const float radius = scene.character.size.radius;
  scene.shapes.push_back(box({-5, 0, radius}, {9, 3, radius + 1}));
  scene.script[0].move = glm::vec2(1, 1);
  scene.script[0].expect.untouched = true;
  Setup rigid = setup_with(Assist::guard);
  if (rigid_hosts().empty()) return;
  rigid.host = rigid_hosts().front();
  const Cheat no_push = [](int, Output& out) { out.velocity.z = 0; };
  CHECK(failures(scene, no_push, rigid).empty());
  CHECK_FALSE(failures(
                  scene, [](int, Output& out) { out.velocity *= 0.9F; }, rigid)
                  .empty());
  CHECK_FALSE(failures(
                  scene, [](int, Output& out) { out.velocity.z = -0.1F; }, rigid)
                  .empty());
  scene.shapes.back().center.z += 0.1F;
  CHECK_FALSE(failures(scene, no_push, rigid).empty());
}

TEST_CASE("calm fails on a hop, a shift or an input lock, and not on a turn") {
  Scene scene = open_floor(1);
  scene.script[0].expect.calm = true;
  CHECK(failures(scene, [](int, Output& out) { out.velocity.x = 1; }).empty());
  CHECK_THAT(failures(scene, [](int, Output& out) { out.impulse.y = 1e-3F; }), ContainsSubstring("calm"));
  CHECK_THAT(failures(scene, [](int, Output& out) { out.displacement.x = 1e-3F; }), ContainsSubstring("calm"));
  CHECK_THAT(failures(scene, [](int, Output& out) { out.flags = unwedge::flag::input_locked; }),
             ContainsSubstring("calm"));
}

TEST_CASE("an outcome must be reported within its own phase") {
  Scene scene = open_floor(1);
  scene.script.push_back(scene.script[0]);
  scene.script[1].expect.outcome = unwedge::Outcome::trapped;
  const auto report = [](int when, unwedge::Outcome outcome) {
    return [=](int step, Output& out) { out.outcome = step == when ? outcome : unwedge::Outcome::ok; };
  };
  CHECK(failures(scene, report(90, unwedge::Outcome::trapped)).empty());
  CHECK_THAT(failures(scene, report(30, unwedge::Outcome::trapped)), ContainsSubstring("phase 2, outcome: trapped"));
  CHECK_THAT(failures(scene, report(90, unwedge::Outcome::crushed)), ContainsSubstring("phase 2, outcome: trapped"));
}

TEST_CASE("bounds hold on every step, not only at the end") {
  Scene scene = open_floor(2);
  scene.bounds = {-0.15F, 0.35F};
  CHECK(failures(scene).empty());
  CHECK_THAT(failures(scene, [](int step, Output& out) { out.impulse.y = step == 5 ? 3.5F : 0.0F; }),
             ContainsSubstring("bounds: went above 0.35"));
  scene.shapes.clear();
  CHECK_THAT(failures(scene), ContainsSubstring("bounds: went below -0.15"));
}

TEST_CASE("the assist is told the wish, the goal and the real velocity without its own displacement") {
  Scene scene = open_floor(0.5F);
  scene.script[0].toward = glm::vec2(0, 10);
  scene.script[0].speed = 2.0F;
  Setup setup = setup_with(Assist::guard);
  setup.hz = 30;
  Driver driver(setup, scene.shapes, scene.character);
  driver.set_assist(Assist::guard, std::make_unique<Cheater>(
                                       [](int step, Output& out) { out.displacement.z = step == 5 ? 1.0F : 0; }));
  std::vector<Step> steps;
  driver.set_observer([&](const Step& step) { steps.push_back(step); });
  CHECK(play(scene, driver).passed());

  REQUIRE(steps.size() == 15);
  CHECK(steps[0].input.center == About(0, 1, 0));
  CHECK(steps[0].input.desired_velocity == About(0, 0, 2));
  CHECK(steps[0].input.distance_to_goal == Approx(10));
  CHECK(steps[0].input.dt == Approx(1.0 / 30));
  CHECK(steps[5].feet.z - steps[5].feet_before.z > 1.0F);
  CHECK(steps[6].input.velocity == About(0, 0, 2, 0.25));
  CHECK(steps[6].input.grounded);
}

TEST_CASE("with inertia the character gains 20 m/s a second, and reach phases last twice as long") {
  Setup setup = setup_with(Assist::none);
  setup.inertia = true;
  Scene scene = open_floor(0.1F);
  scene.shapes.clear();  // No friction.
  scene.script[0].move = glm::vec2(1, 0);
  scene.script[0].expect.reach = glm::vec3(50, 0, 0);
  Step last;
  CHECK(play(scene, setup, [&](const Step& step) { last = step; }).steps == 12);
  CHECK(last.input.velocity.x == Approx(20.0 * 11 / 60).epsilon(0.01));
}
