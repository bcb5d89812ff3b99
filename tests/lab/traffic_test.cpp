#include <algorithm>
#include <cmath>

#include "command.hpp"
#include "plane.hpp"
#include "ruler.hpp"
#include "support/catch.hpp"
#include "traffic/building.hpp"
#include "traffic/traffic.hpp"

using namespace lab;
using namespace lab::test;

namespace {

TrafficSetup traffic_of(std::size_t agents, double seconds, Assist assist, Steering steering = Steering::path) {
  TrafficSetup setup;
  setup.each.assist = assist;
  setup.steering = steering;
  setup.agents = agents;
  setup.seconds = seconds;
  return setup;
}

float nearest_pair(const TrafficRun& run) {
  float nearest = INFINITY;
  for (std::size_t a = 0; a < run.agents.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      nearest = std::min(nearest, glm::distance(run.agents[a].last_step.feet, run.agents[b].last_step.feet));
    }
  }
  return nearest;
}

}  // namespace

TEST_CASE("alone, a bare agent is never held up in the building") {
  const Steering steering = GENERATE(Steering::path, Steering::crowd);
  float walked = 0;
  const TrafficRun run = run_traffic(traffic_of(1, 300, Assist::none, steering), [&](std::size_t, const Step& step) {
    walked += horizontal_distance(step.feet, step.feet_before);
  });
  CAPTURE(to_string(steering));
  CHECK(walked > 0.85F * traffic_speed * 300);
  CHECK(run.counts.trips > 35);
  CHECK(run.counts.steps == 300L * 60);
}

TEST_CASE("bare agents collide and jam, and DetourCrowd eases that") {
  const TrafficRun jam = run_traffic(traffic_of(30, 20, Assist::none));
  CHECK(nearest_pair(jam) == Approx(2 * traffic_size.radius).margin(0.05));
  const auto stands = [](const TrafficAgent& agent) { return glm::length(agent.last_step.input.velocity) < 0.1F; };
  CHECK(std::count_if(jam.agents.begin(), jam.agents.end(), stands) >= 10);
  CHECK(run_traffic(traffic_of(30, 20, Assist::none, Steering::crowd)).counts.trips > jam.counts.trips);
}

TEST_CASE("the most agents start clear of each other and of the walls") {
  const TrafficRun run = run_traffic(traffic_of(most_agents, 1.0 / 60, Assist::none));
  CHECK(nearest_pair(run) > 2 * traffic_size.radius);
  std::vector<Shape> shapes;
  for (const navigation::Box& solid : building()) shapes.push_back(box(solid.low, solid.high));
  const Ruler ruler(shapes);
  for (const TrafficAgent& agent : run.agents) {
    CHECK(ruler.depth(capsule_at(agent.last_step.input.center, traffic_size)) < 0.001F);
  }
}

TEST_CASE("a seed gives the same goals whatever the help and steering") {
  const TrafficRun bare = run_traffic(traffic_of(5, 0.1, Assist::none));
  const TrafficRun helped = run_traffic(traffic_of(5, 0.1, Assist::guard, Steering::crowd));
  for (std::size_t i = 0; i < 5; ++i) CHECK(bare.agents.at(i).goal == helped.agents.at(i).goal);
}

TEST_CASE("each kind of answer is counted in its own column") {
  TrafficCounts counts;
  const auto add = [&](int times, const std::function<void(Step&)>& change) {
    Step step;
    change(step);
    for (int i = 0; i < times; ++i) counts.add(step);
  };
  add(1, [](Step& step) { step.output.outcome = unwedge::Outcome::trapped; });
  add(2, [](Step& step) { step.output.impulse.y = 1; });
  add(3, [](Step& step) { step.output.displacement.x = 1; });
  add(4, [](Step& step) { step.output.flags = unwedge::flag::input_locked; });
  add(5, [](Step& step) { step.output.flags = unwedge::flag::gave_up; });
  add(6, [](Step& step) { step.foul = "a foul"; });
  add(7, [](Step& step) { step.output.queries = 8; });
  counts.add(TrafficCounts(counts));
  CHECK(std::vector{counts.trapped, counts.hops, counts.shifts, counts.input_locked, counts.gave_up, counts.fouls} ==
        std::vector<long>{2, 4, 6, 8, 10, 12});
  CHECK(counts.mean_queries() == 2);
}

TEST_CASE("traffic repeats for a seed, and differs between seeds and between assists") {
  const Words words{"traffic", "--agents=50", "--seconds=6", "--seeds=1", "--json", "--steering=path"};
  const auto places = [&](const Words& more) {
    const std::string out = run(with(words, more)).out;
    return out.substr(out.find("at_end"));
  };
  const std::string guarded = places({"--assist=guard"});
  CHECK(places({"--assist=guard"}) == guarded);
  CHECK(places({"--assist=guard", "--seed=2"}) != guarded);
  CHECK(places({"--assist=none"}) != guarded);
  CHECK(places({"--assist=guard", "--unmarked"}) != guarded);
}

TEST_CASE("traffic under DetourCrowd repeats for a seed, and differs between seeds") {
  const Words words{"traffic", "--agents=20",      "--seconds=4",   "--seeds=1",
                    "--json",  "--steering=crowd", "--assist=guard"};
  const auto places = [&](const Words& more) {
    const std::string out = run(with(words, more)).out;
    return out.substr(out.find("at_end"));
  };
  CHECK(places({"--seed=1"}) == places({}));
  CHECK(places({"--seed=2"}) != places({}));
}

TEST_CASE("the table sums the seeds that JSON lists one by one") {
  const Words words{"traffic",   "--agents=4",      "--seconds=15", "--seed=7",
                    "--seeds=2", "--steering=path", "--assist=none"};
  const Field results = Field::parse(run(with(words, {"--json"})).out, "results");
  results.require_format(1);
  const Field runs = results.at("runs");
  REQUIRE(runs.size(0, 9) == 2);
  CHECK(runs.at(1).at("seed").number(0, 9) == 8);
  CHECK(runs.at(1).at("at_end").size(0, 9) == 4);
  const float trips = runs.at(0).at("trips").number(1, 99) + runs.at(1).at("trips").number(1, 99);
  CHECK_THAT(run(words).out, ContainsSubstring(" " + brief(trips) + "       1.00"));
}

TEST_CASE("traffic logs one agent and draws them all") {
  const ScratchFolder folder;
  const Printed printed = run({"traffic", "--agents=3", "--seconds=0.5", "--seeds=1", "--assist=guard",
                               "--steering=crowd", "--log=2", "--svg", folder.path("end.svg")});
  CHECK(printed.exit_code == 0);
  CHECK_THAT(printed.out, ContainsSubstring("# 3 agents, crowd, guard, seed 1: agent 2"));
  CHECK(step_lines(printed.out) == 30);
  CHECK(step_lines(read_text(folder.path("end.svg"), 1)) == 3);
}

TEST_CASE("traffic refuses bad options") {
  const auto [option, cause] = GENERATE(table<std::string, std::string>({{"--agents=0", "--agents"},
                                                                         {"--agents=201", "1 to 200"},
                                                                         {"--agents=-1", "--agents"},
                                                                         {"--seconds=nan", "--seconds"},
                                                                         {"--seeds=0", "--seeds"},
                                                                         {"--log=20", "the index 19"},
                                                                         {"--assist=classic", "classic"},
                                                                         {"--steering=boids", "boids"},
                                                                         {"--set=skin=0.2", "skin"}}));
  const Printed printed = run({"traffic", option});
  CHECK(printed.exit_code == 2);
  CHECK_THAT(printed.err, ContainsSubstring(cause));
}
