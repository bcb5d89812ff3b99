#include <algorithm>
#include <ostream>
#include <unwedge/trace.hpp>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/tables.hpp"
#include "formats/files.hpp"
#include "formats/results_json.hpp"
#include "formats/scene_file.hpp"
#include "pictures/pictures.hpp"
#include "step_log.hpp"
#include "variants/disguise.hpp"

namespace lab {
namespace {

Verdict play_logged(const Scene& scene, const Setup& setup, std::ostream& out) {
  Driver driver(setup, scene.shapes, scene.character);
  unwedge::Trace trace;
  driver.set_trace(&trace);
  driver.set_observer(
      [&](const Step& step) { out << log_line(step) << (*trace.reason != 0 ? ": " : "") << trace.reason << '\n'; });
  return play(scene, driver);
}

std::vector<SceneRun> play_all(const std::vector<Scene>& scenes, const PlayOptions& options, const Console& console) {
  const std::vector<Setup> setups = options.setups();
  Progress progress(console, scenes.size() * setups.size(), options.log);
  std::vector<SceneRun> runs;
  for (const Scene& given : scenes) {
    const Scene scene = options.setup.unity_queries ? variants::as_one_mesh(given) : given;
    for (const Setup& setup : setups) {
      if (options.log) console.out << "# " << run_title(scene.name, setup) << '\n';
      runs.push_back({scene.name, setup, options.log ? play_logged(scene, setup, console.out) : play(scene, setup)});
      progress.finish_part();
    }
  }
  return runs;
}

}  // namespace

int play_command(const PlayOptions& options, const Console& console) {
  const std::vector<Scene> scenes = read_scenes(options.paths);
  for (const Scene& scene : scenes) options.check_settings(scene.character.size);
  const std::vector<SceneRun> runs = play_all(scenes, options, console);
  if (options.json) {
    console.out << results_json(runs);
  } else {
    print_table(console.out, runs, options.verbose);
  }
  if (!options.svg.empty()) write_text(options.svg, scenes_svg(scenes, runs));
  if (!options.html.empty()) write_text(options.html, report_html(scenes, runs));
  const auto guard_failed = [](const SceneRun& run) {
    return run.setup.assist == Assist::guard && !run.result.passed();
  };
  return std::any_of(runs.begin(), runs.end(), guard_failed) ? exit_failed : exit_passed;
}

}  // namespace lab
