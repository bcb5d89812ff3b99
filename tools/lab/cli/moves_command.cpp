#include <ostream>

#include "cli/level_commands.hpp"
#include "cli/progress.hpp"
#include "cli/tables.hpp"
#include "formats/files.hpp"
#include "formats/results_json.hpp"
#include "formats/scene_file.hpp"
#include "pictures/pictures.hpp"
#include "step_log.hpp"

namespace lab {
namespace {

std::vector<Move> moves_on(const Level& level, const MovesOptions& options) {
  const std::size_t count = options.only ? *options.only + 1 : options.count;
  std::vector<Move> moves = find_moves(level, options.seed, count);
  if (moves.size() == count) return moves;
  throw BadInput(level.name + ": found ground for only " + std::to_string(moves.size()) + " of " +
                 std::to_string(count) + " moves. Check --z-up, --units and the spawn points");
}

/// Every move is played bare anyway, so that gets a row of its own only if it is asked for.
std::vector<Setup> helped_setups(MovesOptions options) {
  if (options.assists.empty()) options.assists = {Assist::classic, Assist::guard};
  return options.setups();
}

void save_and_draw(const Level& level, const Move& move, std::size_t index, const MovesOptions& options) {
  Setup setup = helped_setups(options).at(0);
  const Scene scene = scene_of(level, move, level.name + "-move-" + std::to_string(index), setup);
  if (!options.scene.empty()) write_scene(scene, options.scene);
  if (options.svg.empty()) return;
  std::vector<SceneRun> runs;
  for (const Assist assist : all_assists) {
    setup.assist = assist;
    const bool by_default = options.assists.empty() && assist == Assist::frictionless;
    if (assist == setup.against || (is_chosen(assist, options.assists) && !by_default)) {
      runs.push_back({scene.name, setup, play(scene, setup)});
    }
  }
  write_text(options.svg, scenes_svg({scene}, runs));
}

/// `measure` is `run_moves`, or takes the same arguments.
template <class Result, class Measure>
int measure_and_report(const MovesOptions& options, const Console& console, const std::string& unit,
                       const Measure& measure) {
  options.check_settings(mover_size);
  const std::vector<Level> levels = read_levels(options, console);
  const std::vector<Setup> setups = helped_setups(options);
  const std::size_t first = options.only.value_or(0);
  Progress progress(console, levels.size() * setups.size(), options.log);
  std::vector<Run<Result>> runs;
  for (const Level& level : levels) {
    const std::vector<Move> moves = moves_on(level, options);
    for (const Setup& setup : setups) {
      std::string last_title;
      const MoveObserver observer = [&](std::size_t move, Assist assist, const Step& step) {
        progress.show(static_cast<double>(move) / static_cast<double>(moves.size()));
        if (!options.log || move < first) return;
        const std::string title =
            run_title(level.name + ", " + unit + " " + std::to_string(move), {setup.host, assist});
        if (title != last_title) console.out << "# " << title << '\n';
        last_title = title;
        console.out << log_line(step) << '\n';
      };
      runs.push_back({level.name, setup, measure(level, moves, setup, observer, first)});
      progress.finish_part();
    }
    if (!options.scene.empty() || !options.svg.empty()) save_and_draw(level, moves.back(), first, options);
  }
  if (options.json) {
    console.out << results_json(runs, options.seed);
  } else {
    print_table(console.out, runs, options.verbose);
  }
  return exit_code_of(runs);
}

}  // namespace

int moves_command(const MovesOptions& options, const Console& console) {
  const bool one_move = options.only && options.paths.size() == 1 && options.hosts.size() == 1;
  if (!one_move && (!options.scene.empty() || !options.svg.empty())) {
    throw BadInput("--scene and --svg show one move: give one level, one --host and --only");
  }
  return measure_and_report<MovesResult>(options, console, "move",
                                         [](const auto&... arguments) { return run_moves(arguments...); });
}

int thumbs_command(const MovesOptions& options, const Console& console) {
  const auto measure = [&](const Level& level, const std::vector<Move>& places, const auto&... rest) {
    return run_thumbs(level, places, options.seed, rest...);
  };
  return measure_and_report<ThumbsResult>(options, console, "play", measure);
}

}  // namespace lab
