#include <cmath>

#include "fixtures.hpp"
#include "formats/level_file.hpp"
#include "levels/errands.hpp"
#include "levels/roam.hpp"
#include "plane.hpp"
#include "support/vectors.hpp"
#include "yard.hpp"

using namespace lab;
using namespace lab::test;
using unwedge::Output;
using Kind = Incident::Kind;

namespace {

RoamResult roam_with(const Level& level, const Cheat& cheat, double minutes) {
  Driver driver(setup_with(Assist::guard), {level.mesh}, level_character(level, Role::player));
  driver.set_assist(Assist::guard, std::make_unique<Cheater>(cheat));
  return roam(level, driver, 1, minutes);
}

}  // namespace

TEST_CASE("roaming open ground keeps pace and meets nothing") {
  const RoamResult result = roam_with(yard(200), {}, 1);
  CHECK(result.tally.seconds() == Approx(61).margin(1));
  CHECK(result.tally.incidents().empty());
  CHECK(result.pace() == Approx(0.98).margin(0.025));  // Friction takes a little.
}

TEST_CASE("an assist that halves the speed halves the pace, and its queries and fouls are counted") {
  const Cheat slow = [](int step, Output& out) {
    out.velocity *= step == 9 ? 1.1F : 0.5F;
    out.queries = step % 2 == 0 ? 5U : 1U;
  };
  const RoamResult result = roam_with(yard(200), slow, 0.5);
  CHECK(result.pace() == Approx(0.49).margin(0.025));
  CHECK(result.tally.mean_queries() == Approx(3).margin(0.01));
  CHECK(result.tally.worst_queries() == 5);
  CHECK(result.tally.count(Kind::foul) == 1);
}

TEST_CASE("an unbroken escape counts again every half second") {
  const auto escapes = [](const std::function<bool(int)>& lifts) {
    const Cheat lift = [&](int step, Output& out) { out.displacement.y = lifts(step) ? 0.001F : 0.0F; };
    return roam_with(yard(200), lift, 0.1).tally;
  };
  CHECK(escapes([](int step) { return step < 30; }).count(Kind::escape) == 1);
  CHECK(escapes([](int step) { return step <= 60; }).count(Kind::escape) == 3);
  const Tally broken = escapes([](int step) { return step < 8 && step % 2 == 0; });
  CHECK(broken.count(Kind::escape) == 4);
  CHECK(broken.escapes_an_hour() == Approx(4 * 3600 / broken.seconds()));
}

TEST_CASE("a walker that no try frees is trapped, and the tries count against its pace") {
  const RoamResult result = roam_with(
      yard(200), [](int /*step*/, Output& out) { out.velocity = glm::vec3(0); }, 0.001);
  CHECK(result.tally.count(Kind::held_up) == 1);
  CHECK(result.tally.count(Kind::trap) == 1);
  CHECK(result.tally.seconds() > 4.5);
  CHECK(result.distance_wanted == Approx(5 * result.tally.seconds()));
}

TEST_CASE("a walker that a try frees is only held up") {
  const Cheat only_west = [](int /*step*/, Output& out) {
    if (out.velocity.x > -4.999F) out.velocity = glm::vec3(0);
  };
  const RoamResult result = roam_with(yard(200), only_west, 0.001);
  CHECK(result.tally.count(Kind::held_up) == 1);
  CHECK(result.tally.count(Kind::trap) == 0);
}

TEST_CASE("a fall is noted at the last ground, and the walker respawns") {
  const RoamResult result = roam_with(yard(2), {}, 0.5);
  CHECK(result.tally.count(Kind::fall) > 5);
  for (const Incident& incident : result.tally.incidents()) CHECK(incident.feet == About(0, 0, 0, 3.5));
}

TEST_CASE("errands link distant places on one level, and depend on the seed alone") {
  const Level level = read_level(example("levels/rubble.obj"));
  const std::vector<Errand> errands = find_errands(level, 1, 20);
  REQUIRE(errands.size() == 20);
  for (const Errand& errand : errands) {
    CHECK(horizontal_distance(errand.from, errand.to) >= 4.0F);
    CHECK(std::abs(errand.from.y - errand.to.y) <= 0.3F);
  }
  CHECK(find_errands(level, 1, 5).at(4).to == errands[4].to);
  CHECK(find_errands(level, 2, 5).at(4).to != errands[4].to);
  CHECK(find_errands(yard(1), 1, 5).empty());
}

TEST_CASE("an errand fails behind a wall, beyond six seconds and off the edge") {
  const Level level = yard(20, {box({2, 0, -9}, {3, 3, 9})});
  const std::vector<Errand> errands{
      {{0, 0, 0}, {-8, 0, 0}}, {{0, 0, 0}, {8, 0, 0}}, {{-5, 0, -18}, {-5, 0, 18}}, {{-18, 0, 0}, {-30, 0, 0}}};
  const ErrandsResult result = run_errands(level, errands, setup_with(Assist::none));
  CHECK(result.arrivals() == 1);
  REQUIRE(result.attempts.size() == 4);
  CHECK(result.attempts[0].ended_at == About(-7.3, 0, 0, 0.1));
  CHECK(result.attempts[1].ended_at == About(1.55, 0, 0, 0.1));
  CHECK(result.tally.count(Kind::held_up) == 2);
  CHECK(result.tally.count(Kind::fall) == 1);

  const ErrandsResult last_two = run_errands(level, errands, setup_with(Assist::none), {}, 2);
  REQUIRE(last_two.attempts.size() == 2);
  CHECK(last_two.attempts[0].ended_at == result.attempts[2].ended_at);
}
