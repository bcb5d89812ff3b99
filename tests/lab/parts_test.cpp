// Each part of the guard earns its keep: without it, scenes are lost or queries are added.
#include <map>
#include <set>
#include <string>

#include "formats/scene_file.hpp"
#include "play.hpp"
#include "support/catch.hpp"
#include "variants/variants.hpp"

namespace {

using Names = std::set<std::string>;

struct Result {
  Names lost;
  long calm_queries = 0;
};

Result play_with(const std::map<std::string, double>& settings) {
  Result result;
  for (lab::Scene scene : lab::read_scenes({UNWEDGE_SOURCE_DIR "/examples/scenes"})) {
    for (const auto& [name, value] : settings) scene.character.choices.named[name] = value;
    const lab::Verdict verdict = lab::play(scene, lab::Setup{"bullet-rigid"});
    if (!verdict.passed()) result.lost.insert(scene.name);
    if (scene.family == "calm-floor") result.calm_queries += verdict.queries;
  }
  return result;
}

Result play_without(const std::string& part) { return play_with({{"enabled." + part, 0}}); }

}  // namespace

TEST_CASE("each part passes scenes that the guard fails without it") {
  const std::size_t lost_with_all = play_with({}).lost.size();
  for (const char* part : {"lookahead", "rays", "solver", "monitor"}) {
    CAPTURE(part);
    CHECK(play_without(part).lost.size() > lost_with_all);
  }
}

TEST_CASE("the lookahead saves queries on open ground") {
  CHECK(play_without("lookahead").calm_queries > 2 * play_with({}).calm_queries);
}

TEST_CASE("the ring turns agents before pockets and pillars; when it is blind, they stop in them") {
  constexpr int runs = 100;
  const auto stops_and_steps = [](bool blind) {
    lab::Setup setup{"bullet-rigid"};
    setup.blind_ring = blind;
    std::pair<int, double> sums;
    for (std::uint32_t number = 0; number < runs; ++number) {
      const lab::Verdict verdict =
          lab::play(lab::make_variant(number % 2 == 0 ? "pocket" : "pillars", 1, number), setup);
      sums.first += verdict.stopped ? 1 : 0;
      sums.second += static_cast<double>(verdict.steps);
    }
    return sums;
  };
  const auto [stops, steps] = stops_and_steps(false);
  const auto [blind_stops, blind_steps] = stops_and_steps(true);
  CHECK(stops <= 15);
  CHECK(blind_stops > 80);
  CHECK(steps < 0.85 * blind_steps);
}
