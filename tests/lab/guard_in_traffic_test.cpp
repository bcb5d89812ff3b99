// A short run of traffic with the real guard. docs/results.md has the long ones.
#include "support/catch.hpp"
#include "traffic/traffic.hpp"

TEST_CASE("twenty guarded agents make several times the trips of bare ones, and waiting is never trapped") {
  const bool loose = GENERATE(false, true);
  CAPTURE(loose);
  const auto counts_with = [&](lab::Assist assist) {
    lab::TrafficSetup setup;
    setup.each.assist = assist;
    setup.loose = loose;
    setup.agents = 20;
    setup.seconds = 60;
    return lab::run_traffic(setup).counts;
  };
  const lab::TrafficCounts bare = counts_with(lab::Assist::none);
  const lab::TrafficCounts guarded = counts_with(lab::Assist::guard);
  CHECK(bare.trips > 0);
  CHECK(guarded.trips >= (loose ? 4 : 2) * bare.trips);
  CHECK(guarded.trapped == 0);
  CHECK(guarded.fouls == 0);
}

TEST_CASE("twenty agents arch over one door when bare, and get through when guarded, with no teleport") {
  lab::TrafficSetup setup;
  setup.each.host = GENERATE("jolt-virtual", "jolt-rigid");
  setup.loose = true;
  setup.door = 1.2F;
  setup.agents = 20;
  setup.seconds = 40;
  CAPTURE(setup.each.host);
  const lab::TrafficCounts guarded = lab::run_traffic(setup).counts;
  CHECK(guarded.trips >= 18);
  CHECK(guarded.trapped + guarded.shifts + guarded.hops == 0);
  setup.each.assist = lab::Assist::none;
  CHECK(lab::run_traffic(setup).counts.trips <= 10);
}
