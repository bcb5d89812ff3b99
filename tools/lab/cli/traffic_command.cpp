#include <algorithm>
#include <ostream>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/traffic_results.hpp"
#include "formats/files.hpp"
#include "step_log.hpp"
#include "traffic/building.hpp"
#include "traffic/picture.hpp"

namespace lab {
namespace {

void check(const TrafficOptions& options) {
  options.check_settings(traffic_size);
  for (const std::size_t agents : options.agents) {
    const std::string count = std::to_string(agents);
    if (agents < 1 || agents > most_agents) {
      throw BadInput("--agents: " + count + " is not a number from 1 to " + std::to_string(most_agents));
    }
    if (options.log && *options.log >= agents) {
      throw BadInput("--log: of " + count + " agents, the last has the index " + std::to_string(agents - 1));
    }
    if (std::count(options.agents.begin(), options.agents.end(), agents) > 1) {
      throw BadInput("--agents: " + count + " is given twice");
    }
  }
}

/// The seeds of one row of the table follow each other.
std::vector<TrafficSetup> setups_of(const TrafficOptions& options) {
  std::vector<TrafficSetup> setups;
  TrafficSetup setup;
  setup.each = options.setup;
  setup.each.host = options.rigid ? "jolt-rigid" : "jolt-virtual";
  setup.door = options.door;
  setup.loose = options.loose;
  setup.seconds = options.seconds;
  for (const std::size_t agents : options.agents) {
    setup.agents = agents;
    for (const Steering steering : {Steering::path, Steering::crowd}) {
      setup.steering = steering;
      for (const Assist assist : {Assist::none, Assist::guard}) {
        setup.each.assist = assist;
        if (!is_chosen<std::string>(to_string(steering), options.steerings)) continue;
        if (setup.door && steering == Steering::crowd) continue;
        if (!is_chosen<std::string>(to_string(assist), options.assist_names)) continue;
        for (std::uint32_t i = 0; i < options.seeds; ++i) {
          setup.seed = options.seed + i;
          setups.push_back(setup);
        }
      }
    }
  }
  return setups;
}

std::vector<TrafficRun> run_all(const TrafficOptions& options, const Console& console) {
  const std::vector<TrafficSetup> setups = setups_of(options);
  Progress progress(console, setups.size(), options.log.has_value());
  const TrafficObserver observer = [&](std::size_t agent, const Step& step) {
    progress.show(step.time / options.seconds);
    if (agent == options.log) console.out << log_line(step) << '\n';
  };
  std::vector<TrafficRun> runs;
  for (const TrafficSetup& setup : setups) {
    if (options.log) console.out << "# " << setup.title() << ": agent " << *options.log << '\n';
    runs.push_back(run_traffic(setup, observer));
    progress.finish_part();
  }
  return runs;
}

}  // namespace

int traffic_command(const TrafficOptions& options, const Console& console) {
  check(options);
  const std::vector<TrafficRun> runs = run_all(options, console);
  if (options.json) {
    console.out << results_json(runs, options.seed);
  } else {
    print_table(console.out, runs, options.verbose);
  }
  if (!options.svg.empty()) write_text(options.svg, traffic_svg(runs));
  const auto fouled = [](const TrafficRun& run) { return run.counts.fouls > 0; };
  return std::any_of(runs.begin(), runs.end(), fouled) ? exit_failed : exit_passed;
}

}  // namespace lab
