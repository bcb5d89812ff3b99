#include "cli/level_commands.hpp"

#include <algorithm>
#include <ostream>
#include <sstream>

#include "cli/progress.hpp"
#include "cli/tables.hpp"
#include "formats/files.hpp"
#include "formats/results_json.hpp"
#include "pictures/pictures.hpp"
#include "step_log.hpp"
#include "text.hpp"

namespace lab {
namespace {

/// The size gives away a missing --units or --z-up, which no reader can detect.
std::string describe(const Level& level) {
  const Extent extent = extent_of(level);
  const glm::vec3 size = extent.high - extent.low;
  return level.name + ": " + fixed(size.x, 0) + " by " + fixed(size.z, 0) + " m and " + fixed(size.y, 0) + " m high, " +
         std::to_string(level.mesh.triangles.size()) + " triangles, " + std::to_string(level.spawns.size()) +
         (level.spawns_from_file ? " spawn points" : " standing places found without a spawn file");
}

template <class Result>
int report(const std::vector<Level>& levels, const std::vector<Run<Result>>& runs, const LevelOptions& options,
           const Console& console) {
  if (options.json) {
    console.out << results_json(runs, options.seed);
  } else {
    print_table(console.out, runs, options.verbose);
  }
  if (!options.svg.empty()) write_text(options.svg, levels_svg(levels, runs, options.axes));
  return exit_code_of(runs);
}

std::vector<RoamRun> roam_all(const std::vector<Level>& levels, const RoamOptions& options, const Console& console) {
  const std::vector<Setup> setups = options.setups();
  Progress progress(console, levels.size() * setups.size(), options.log.has_value());
  const Observer observer = [&](const Step& step) {
    progress.show(step.time / (options.minutes * 60.0));
    if (options.log && step.time >= options.log->first && step.time <= options.log->second) {
      console.out << log_line(step) << '\n';
    }
  };
  std::vector<RoamRun> runs;
  for (const Level& level : levels) {
    for (const Setup& setup : setups) {
      if (options.log) console.out << "# " << run_title(level.name, setup) << '\n';
      runs.push_back({level.name, setup, roam(level, setup, options.seed, options.minutes, observer)});
      progress.finish_part();
    }
  }
  return runs;
}

std::vector<Errand> errands_on(const Level& level, const ErrandsOptions& options) {
  const std::size_t count = options.only ? *options.only + 1 : options.count;
  std::vector<Errand> errands = find_errands(level, options.seed, count);
  if (errands.size() == count) return errands;
  throw BadInput(level.name + ": found only " + std::to_string(errands.size()) + " of " + std::to_string(count) +
                 " errands, which need 4 m of level ground. Check --z-up, --units and the spawn points");
}

std::vector<ErrandsRun> run_all_errands(const std::vector<Level>& levels, const ErrandsOptions& options,
                                        const Console& console) {
  const std::vector<Setup> setups = options.setups();
  const std::size_t first = options.only.value_or(0);
  Progress progress(console, levels.size() * (1 + setups.size()), options.log);
  std::vector<ErrandsRun> runs;
  for (const Level& level : levels) {
    progress.show(0.0);
    const std::vector<Errand> errands = errands_on(level, options);
    progress.finish_part();
    const ErrandObserver observer = [&](std::size_t errand, const Step& step) {
      progress.show(static_cast<double>(errand) / static_cast<double>(errands.size()));
      if (options.log && errand >= first) console.out << log_line(step) << '\n';
    };
    for (const Setup& setup : setups) {
      if (options.log) console.out << "# " << run_title(level.name, setup) << '\n';
      runs.push_back({level.name, setup, run_errands(level, errands, setup, observer, first)});
      progress.finish_part();
    }
  }
  return runs;
}

}  // namespace

std::vector<Level> read_levels(const LevelOptions& options, const Console& console) {
  std::vector<Level> levels;
  for (const auto& path : options.paths) {
    Level level = read_level(path, options.axes, console.err);
    const auto same_name = [&](const Level& other) { return other.name == level.name; };
    if (std::any_of(levels.begin(), levels.end(), same_name)) level.name = path.string();
    console.err << describe(level) << '\n';
    levels.push_back(std::move(level));
  }
  return levels;
}

int roam_command(const RoamOptions& options, const Console& console) {
  options.check_settings(level_character_size);
  const std::vector<Level> levels = read_levels(options, console);
  return report(levels, roam_all(levels, options, console), options, console);
}

int errands_command(const ErrandsOptions& options, const Console& console) {
  options.check_settings(level_character_size);
  const std::vector<Level> levels = read_levels(options, console);
  return report(levels, run_all_errands(levels, options, console), options, console);
}

int bench_command(const BenchCommandOptions& options, const Console& console) {
  BenchOptions bench = options.bench;
  bench.levels = read_levels(options, console);
  bench.hosts = options.hosts;
  bench.seed = options.seed;
  bench.json = options.json;
  std::ostringstream results;  // Held back until the bar is wiped.
  {
    Progress progress(console, 1, false);
    bench.progress = [&](double share) { progress.show(share); };
    run_bench(bench, results);
  }
  console.out << results.str();
  return exit_passed;
}

}  // namespace lab
