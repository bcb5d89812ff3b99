#include "bench.hpp"

#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "formats/level_file.hpp"
#include "support/catch.hpp"

namespace {

lab::BenchOptions brief_options() {
  lab::BenchOptions options;
  options.levels = {lab::read_level(UNWEDGE_SOURCE_DIR "/examples/levels/rubble.obj")};
  options.hosts = {"jolt-virtual"};
  options.minutes = 0.2;
  options.repeats = 2;
  options.crowd = 200;
  return options;
}

}  // namespace

TEST_CASE("the benchmark gives every figure, and the counts that the recipe implies") {
  lab::BenchOptions options = brief_options();
  options.json = true;
  std::ostringstream out;
  REQUIRE(lab::run_bench(options, out) == 0);
  const nlohmann::json report = nlohmann::json::parse(out.str());
  std::map<std::string, nlohmann::json> figures;
  for (const nlohmann::json& figure : report.at("figures")) figures[figure.at("measure")] = figure;

  // One sweep when moving, and eight rays more on a hit.
  CHECK(figures.at("queries_open").at("classic") == 1.0);
  CHECK(figures.at("queries_standing").at("classic") == 0.0);
  CHECK(figures.at("queries_worst").at("classic") == 9.0);
  CHECK(figures.at("allocations").at("guard") == 0.0);
  for (const char* key : {"queries_mean", "time_over_host", "time_over_host_contacts", "low_over_full", "c_over_cpp",
                          "crowd_scaling", "crowd_speed_up", "state_bytes"}) {
    CAPTURE(key);
    CHECK(figures.at(key).at("guard").is_number());
  }
}

TEST_CASE("the benchmark prints a table, and refuses to run without a level") {
  lab::BenchOptions options = brief_options();
  options.crowd = 0;
  std::ostringstream out;
  lab::run_bench(options, out);
  CHECK_THAT(out.str(), ContainsSubstring("time over the host's own step") && !ContainsSubstring("crowd"));
  options.levels.clear();
  CHECK_THROWS_AS(lab::run_bench(options, out), std::invalid_argument);
}
