#include <algorithm>
#include <ostream>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/tables.hpp"
#include "formats/json_out.hpp"
#include "formats/results_json.hpp"
#include "formats/scene_file.hpp"
#include "levels/stairs.hpp"
#include "text.hpp"

namespace lab {
namespace {

using StairsRun = Run<std::vector<StairResult>>;

constexpr float most_overshoot = 0.08F;  // Metres.

bool has_failed(const StairResult& result) {
  return !result.got_up || result.overshoot > most_overshoot || result.teleports > 0 || result.fouls > 0;
}

/// `share` of the results are at or below the returned value.
float quantile(std::vector<StairResult> results, float StairResult::*figure, double share) {
  const auto index = static_cast<std::ptrdiff_t>(share * static_cast<double>(results.size() - 1));
  std::nth_element(results.begin(), results.begin() + index, results.end(),
                   [&](const StairResult& a, const StairResult& b) { return a.*figure < b.*figure; });
  return *(results.begin() + index).*figure;
}

Row stairs_row(const StairsRun& run) {
  const std::vector<StairResult>& all = run.result;
  int got_up = 0;
  int teleports = 0;
  for (const StairResult& result : all) {
    got_up += result.got_up ? 1 : 0;
    teleports += result.teleports;
  }
  return {run.setup.host,
          to_string(run.setup.assist),
          std::to_string(got_up) + "/" + std::to_string(all.size()),
          fixed(quantile(all, &StairResult::pace, 0.5)),
          fixed(quantile(all, &StairResult::pace, 0.05)),
          fixed(quantile(all, &StairResult::overshoot, 1.0)) + " m",
          std::to_string(teleports),
          fixed(100 * quantile(all, &StairResult::in_air_going_up, 0.95), 0) + "%",
          fixed(100 * quantile(all, &StairResult::in_air_going_down, 0.95), 0) + "%"};
}

void print_stairs(std::ostream& out, const std::vector<StairsRun>& runs, const StairsOptions& options) {
  std::vector<Row> rows{{"host", "help", "got up", "median pace", "5th percentile", "above the top", "teleports",
                         "in air, up (95th)", "down (95th)"}};
  for (const StairsRun& run : runs) {
    rows.push_back(stairs_row(run));
    for (std::size_t i = 0; i < run.result.size(); ++i) {
      const StairResult& result = run.result[i];
      if (!has_failed(result) || !(options.verbose || run.setup.assist == Assist::guard)) continue;
      const StairCase& stair = result.stair;
      out << run_title("case " + std::to_string(options.only.value_or(i)), run.setup) << ": " << stair.steps << " x "
          << brief(stair.rise) << " m, " << brief(stair.speed) << " m/s, " << brief(stair.degrees)
          << " degrees, radius " << brief(stair.radius) << " m, " << stair.hz << " Hz: pace " << fixed(result.pace)
          << ", " << fixed(result.overshoot) << " m above the top, " << result.teleports << " teleports, "
          << result.fouls << " fouls\n";
    }
  }
  print_rows(out, rows, 2);
}

std::string stairs_json(const std::vector<StairsRun>& runs) {
  Json list = Json::array();
  for (const StairsRun& run : runs) {
    for (const StairResult& result : run.result) {
      Json json = run_json("scene", stair_scene(result.stair, false).name, run.setup);
      json.update({{"hz", result.stair.hz},
                   {"steps", result.stair.steps},
                   {"rise", as_json(result.stair.rise)},
                   {"speed", as_json(result.stair.speed)},
                   {"degrees", as_json(result.stair.degrees)},
                   {"radius", as_json(result.stair.radius)},
                   {"got_up", result.got_up},
                   {"pace", as_json(result.pace)},
                   {"overshoot", as_json(result.overshoot)},
                   {"teleports", result.teleports},
                   {"fouls", result.fouls},
                   {"in_air_going_up", as_json(result.in_air_going_up)},
                   {"in_air_going_down", as_json(result.in_air_going_down)}});
      list.push_back(json);
    }
  }
  return document_text({{"format", results_format}, {"command", "stairs"}, {"runs", list}});
}

}  // namespace

int stairs_command(const StairsOptions& options, const Console& console) {
  std::vector<StairCase> cases = stair_cases();
  if (options.only) cases = {cases.at(*options.only)};
  for (const StairCase& stair : cases) options.check_settings(stair_scene(stair, false).character.size);
  if (!options.scene.empty()) write_scene(stair_scene(cases.front(), options.down), options.scene);

  std::vector<StairsRun> runs;
  for (const Setup& setup : options.setups()) runs.push_back({"stairs", setup, std::vector<StairResult>(cases.size())});
  {
    Progress progress(console, runs.size() * cases.size(), false);
    const auto play_case = [&](std::size_t i) {
      StairsRun& run = runs[i % runs.size()];
      run.result[i / runs.size()] = run_stairs(cases[i / runs.size()], run.setup);
    };
    run_jobs(runs.size() * cases.size(), core_count(), play_case, [&] { progress.finish_part(); });
  }
  if (options.json) {
    console.out << stairs_json(runs);
  } else {
    print_stairs(console.out, runs, options);
  }
  const auto guard_failed = [](const StairsRun& run) {
    return run.setup.assist == Assist::guard && std::any_of(run.result.begin(), run.result.end(), has_failed);
  };
  return std::any_of(runs.begin(), runs.end(), guard_failed) ? exit_failed : exit_passed;
}

}  // namespace lab
