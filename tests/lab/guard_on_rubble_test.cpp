// Short runs of the measurements with the real guard. docs/results.md has the long ones.
#include "fixtures.hpp"
#include "formats/level_file.hpp"
#include "levels/errands.hpp"
#include "levels/moves.hpp"
#include "levels/roam.hpp"
#include "levels/thumbs.hpp"
#include "support/catch.hpp"

using namespace lab;
using Kind = Incident::Kind;

TEST_CASE("a guarded player roams the rubble without harm") {
  const Level level = read_level(test::example("levels/rubble.obj"));
  for (const std::string& host : host_names()) {
    CAPTURE(host);
    const RoamResult bare = roam(level, {host, Assist::none}, 1, 10);
    const RoamResult guarded = roam(level, {host, Assist::guard}, 1, 10);
    CHECK(guarded.tally.count(Kind::fall) == 0);
    CHECK(guarded.tally.count(Kind::trap) == 0);
    CHECK(guarded.tally.count(Kind::foul) == 0);
    // The two walks part ways at the first touch, and over ten minutes chance alone moves the pace by several percent.
    CHECK(guarded.pace() > 0.9 * bare.pace());
  }
}

TEST_CASE("guarded agents cross the rubble more often than bare ones") {
  const Level level = read_level(test::example("levels/rubble.obj"));
  const std::vector<Errand> errands = find_errands(level, 1, 300);
  std::size_t all_bare = 0;
  std::size_t all_guarded = 0;
  for (const std::string& host : host_names()) {
    CAPTURE(host);
    const ErrandsResult bare = run_errands(level, errands, {host, Assist::none});
    const ErrandsResult guarded = run_errands(level, errands, {host, Assist::guard});
    CHECK(guarded.tally.count(Kind::foul) == 0);
    CHECK(guarded.arrivals() + 3 >= bare.arrivals());
    all_bare += bare.arrivals();
    all_guarded += guarded.arrivals();
  }
  CHECK(all_guarded > all_bare);
}

TEST_CASE("a guarded player loses next to no moves on the rubble, and gains some") {
  const Level level = read_level(test::example("levels/rubble.obj"));
  const std::vector<Move> moves = find_moves(level, 1, 1000);
  REQUIRE(moves.size() == 1000);
  for (const std::string& host : host_names()) {
    if (host.rfind("jolt", 0) != 0 && host.rfind("bullet", 0) != 0) continue;
    CAPTURE(host);
    const MovesResult guarded = run_moves(level, moves, {host, Assist::guard});
    CHECK(guarded.lost.size() <= 2);
    CHECK(guarded.gained > 0);
    CHECK(guarded.tally.count(Kind::foul) == 0);
    if (host != "jolt-virtual") continue;
    CHECK(guarded.altered_share() <= 0.025);

    Setup rescue{host, Assist::guard};
    rescue.choices.named["allow_steering"] = 0;
    const MovesResult rescued = run_moves(level, moves, rescue);
    CHECK(rescued.lost.empty());
    CHECK(rescued.altered_share() < 0.001);
  }
}

TEST_CASE("on the rubble, a guarded body with friction keeps up with a frictionless one") {
  const Level level = read_level(test::example("levels/rubble.obj"));
  const std::vector<Move> moves = find_moves(level, 1, 500);
  Setup setup{"bullet-rigid"};
  setup.against = Assist::frictionless;
  const MovesResult guarded = run_moves(level, moves, setup);
  CHECK(guarded.lost.size() <= 10);
  CHECK(guarded.rough_helped <= guarded.rough_bare);
  CHECK(run_moves(level, moves, setup.with(Assist::none)).lost.size() > 50);
}

TEST_CASE("a thumb on the stick is seldom startled on the rubble") {
  const Level level = read_level(test::example("levels/rubble.obj"));
  const std::vector<Move> places = find_moves(level, 1, 100);
  for (const std::string& host : host_names()) {
    CAPTURE(host);
    const bool rigid = host.find("-rigid") != std::string::npos;
    CHECK(run_thumbs(level, places, 1, {host}).startled.size() <= (rigid ? 5U : 2U));
  }
  CHECK(run_thumbs(level, places, 1, {"bullet-rigid", Assist::classic}).startled.size() > 5);
}
