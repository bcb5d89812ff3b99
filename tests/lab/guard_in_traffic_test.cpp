// A short run of traffic with the real guard. docs/results.md has the long ones.
#include "support/catch.hpp"
#include "traffic/traffic.hpp"

TEST_CASE("twenty guarded agents make twice the trips of bare ones, and waiting is never trapped") {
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
  CHECK(guarded.trips >= 2 * bare.trips);
  CHECK(guarded.trapped == 0);
  CHECK(guarded.fouls == 0);
}
