#include "cli/traffic_results.hpp"

#include <algorithm>

#include "cli/tables.hpp"
#include "formats/json_out.hpp"
#include "formats/results_json.hpp"
#include "text.hpp"

namespace lab {
namespace {

bool same_crowd(const TrafficSetup& a, const TrafficSetup& b) {
  return a.agents == b.agents && a.steering == b.steering;
}

/// Each sum keeps the setup of its first seed.
std::vector<TrafficRun> sums_over_seeds(const std::vector<TrafficRun>& runs) {
  std::vector<TrafficRun> sums;
  for (const TrafficRun& run : runs) {
    const bool same_row = !sums.empty() && same_crowd(sums.back().setup, run.setup) &&
                          sums.back().setup.each.assist == run.setup.each.assist;
    if (!same_row) sums.push_back({run.setup, {}, {}});
    sums.back().counts.add(run.counts);
  }
  return sums;
}

std::string trips_over_bare(const std::vector<TrafficRun>& runs, const TrafficRun& run) {
  const auto bare = std::find_if(runs.begin(), runs.end(), [&](const TrafficRun& each) {
    return same_crowd(each.setup, run.setup) && each.setup.seed == run.setup.seed &&
           each.setup.each.assist == Assist::none;
  });
  if (bare == runs.end() || bare->counts.trips == 0) return "-";
  return fixed(static_cast<double>(run.counts.trips) / static_cast<double>(bare->counts.trips));
}

Json agents_json(const std::vector<TrafficAgent>& agents) {
  Json list = Json::array();
  for (const TrafficAgent& agent : agents) {
    list.push_back({{"feet", as_json(agent.last_step.feet)},
                    {"goal", as_json(agent.goal)},
                    {"trips", agent.trips},
                    {"outcome", unwedge::to_string(agent.last_step.output.outcome)}});
  }
  return list;
}

}  // namespace

void print_table(std::ostream& out, const std::vector<TrafficRun>& runs, bool each_seed) {
  const std::vector<TrafficRun> shown = each_seed ? runs : sums_over_seeds(runs);
  std::vector<Row> rows{{"agents", "steering", "assist", "seed", "trips", "over bare", "trapped", "hops", "shifts",
                         "locked", "gave up", "fouls", "queries"}};
  for (const TrafficRun& run : shown) {
    const TrafficCounts& counts = run.counts;
    Row row{std::to_string(run.setup.agents), to_string(run.setup.steering),
            to_string(run.setup.each.assist), shown.size() < runs.size() ? "all" : std::to_string(run.setup.seed),
            std::to_string(counts.trips),     trips_over_bare(shown, run)};
    for (const long count :
         {counts.trapped, counts.hops, counts.shifts, counts.input_locked, counts.gave_up, counts.fouls}) {
      row.push_back(std::to_string(count));
    }
    row.push_back(fixed(counts.mean_queries()));
    rows.push_back(row);
  }
  print_rows(out, rows, 4);
}

std::string results_json(const std::vector<TrafficRun>& runs, std::uint32_t seed) {
  Json list = Json::array();
  for (const auto& [setup, counts, agents] : runs) {
    Json json = run_json("steering", to_string(setup.steering), setup.each);
    json["loose"] = setup.loose;
    json["door"] = setup.door ? as_json(*setup.door) : Json();
    json["agents"] = setup.agents;
    json["seed"] = setup.seed;
    json["seconds"] = setup.seconds;
    json["trips"] = counts.trips;
    json["steps"] = counts.steps;
    json["trapped"] = counts.trapped;
    json["hops"] = counts.hops;
    json["shifts"] = counts.shifts;
    json["input_locked"] = counts.input_locked;
    json["gave_up"] = counts.gave_up;
    json["fouls"] = counts.fouls;
    json["mean_queries"] = as_json(static_cast<float>(counts.mean_queries()));
    json["at_end"] = agents_json(agents);
    list.push_back(json);
  }
  return document_text({{"format", results_format}, {"command", "traffic"}, {"seed", seed}, {"runs", list}});
}

}  // namespace lab
