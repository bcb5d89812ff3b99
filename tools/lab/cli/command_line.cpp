#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <ostream>

#include "cli/commands.hpp"
#include "cli/printable.hpp"
#include "formats/files.hpp"
#include "levels/stairs.hpp"
#include "text.hpp"
#include "variants/variants.hpp"

namespace lab {
namespace {

/// Unlike CLI::Range, refuses "nan" and says the range plainly.
CLI::Validator within(double least, double most) {
  const std::string range = brief(least) + " to " + brief(most);
  const auto complaint = [=](const std::string& word) {
    double value = 0.0;
    const bool fits = CLI::detail::lexical_cast(word, value) && value >= least && value <= most;
    return fits ? std::string() : word + " is not a number from " + range;
  };
  return {complaint, range};
}

/// An option whose words stand for values. `take` is called for each word given.
template <class Value, class Take>
CLI::Option* add_choice(CLI::App& command, const std::string& name, const std::map<std::string, Value>& values,
                        Take take, const std::string& help) {
  const auto take_word = [=](const std::string& word) { take(values.at(word)); };
  return command.add_option(name, help)->type_name("NAME")->check(CLI::IsMember(values))->each(take_word);
}

void add_host_options(CLI::App& command, RunOptions& options) {
  const auto take_host = [&options](const std::string& word) { options.hosts.push_back(word); };
  command.add_option("--host", "Run on this host; may repeat. Default: all")
      ->type_name("NAME")
      ->take_all()
      ->check(CLI::IsMember(host_names()))
      ->each(take_host);
  command.add_flag("--json", options.json, "Print the results as JSON");
}

/// Returns the option for the paths.
CLI::Option* add_common_options(CLI::App& command, RunOptions& options, const std::string& paths,
                                const std::string& help) {
  const auto take_path = [&options](const std::string& word) { options.paths.emplace_back(word); };
  add_host_options(command, options);
  return command.add_option(paths, help)->required()->expected(1, -1)->allow_extra_args()->each(take_path);
}

/// Takes NAME=VALUE. Some limits depend on the character, so the commands check those.
void choose_setting(const std::string& word, Choices& choices) {
  const std::size_t equals = word.find('=');
  const std::string name = word.substr(0, equals);
  const std::vector<TunableSetting> known = tunable_settings();
  const auto setting = std::find_if(known.begin(), known.end(), [&](const auto& each) { return each.name == name; });
  if (setting == known.end()) throw CLI::ValidationError("no setting that can be tuned is called '" + name + "'");
  const bool two_values =
      setting->kind == TunableSetting::Kind::on_or_off || setting->kind == TunableSetting::Kind::word;
  const double most = two_values ? 1 : std::numeric_limits<std::uint32_t>::max();
  const std::string value = equals == std::string::npos ? "" : word.substr(equals + 1);
  double& number = choices.named[name];
  if (!CLI::detail::lexical_cast(value, number) || !(number >= 0 && number <= most) ||
      (setting->kind != TunableSetting::Kind::number && number != std::floor(number))) {
    throw CLI::ValidationError("'" + value + "' is not a value that " + name + " can have");
  }
}

void add_step_options(CLI::App& command, RunOptions& options) {
  command.add_option("--hz", options.setup.hz, "Steps a second")->check(within(10, 1000))->capture_default_str();
  command.add_flag("--inertia", options.setup.inertia, "Accelerate at 20 m/s^2 instead of at once");
  command.add_flag("--contacts", options.setup.pass_contacts, "Pass the engine's own contacts to the guard");
  command.add_flag("!--no-motor", options.setup.uses_motor, "Put the guard alone into the engine's ordinary loop");
  command.add_flag("--drop-zero-hits", options.setup.drops_zero_hits, "The backend reports no hit at distance zero");
  command.add_flag("--unity-queries", options.setup.unity_queries,
                   "Imitate Unity's queries, and join a scene into one mesh");
  using unwedge::DetailLevel;
  add_choice<DetailLevel>(
      command, "--detail", {{"full", DetailLevel::full}, {"medium", DetailLevel::medium}, {"low", DetailLevel::low}},
      [&options](DetailLevel level) { options.setup.detail_level = level; }, "The guard's detail level. Default: full");
  command.add_option("--set", "Change a setting of the preset, such as enabled.rays=0; may repeat")
      ->type_name("NAME=VALUE")
      ->take_all()
      ->each([&options](const std::string& word) { choose_setting(word, options.setup.choices); });
}

void add_setup_options(CLI::App& command, RunOptions& options) {
  std::map<std::string, Assist> assists;
  for (const Assist assist : all_assists) assists[to_string(assist)] = assist;
  add_choice(
      command, "--assist", assists, [&options](Assist assist) { options.assists.push_back(assist); },
      "Run with this help; may repeat. Default: all but frictionless")
      ->take_all();
  add_step_options(command, options);
  command.add_flag("--frictionless", options.setup.frictionless, "Rigid bodies have no friction, whatever their help");
  command.add_flag("--forces", options.setup.forces, "Accelerate at 30 m/s^2 on the ground and at 5 in the air");
  command.add_flag("--blind-ring", options.setup.blind_ring, "The guard's ring of rays misses everything");
  command.add_flag("!--no-steps", options.setup.takes_steps, "Controllers take no steps by themselves");
  command.add_flag("-v,--verbose", options.verbose, "List everything that went wrong, for every assist");
}

void add_drawn_setup_options(CLI::App& command, RunOptions& options) {
  add_setup_options(command, options);
  command.add_option("--svg", options.svg, "Draw what happened into this file")->type_name("FILE");
}

void add_level_options(CLI::App& command, LevelOptions& options) {
  add_common_options(command, options, "LEVEL", "OBJ files; spawn points are read from NAME.spawns.json if it exists");
  command.add_option("--seed", options.seed, "Picks the walk")->capture_default_str();
  command.add_flag("--z-up", options.axes.z_up, "The level and its spawn file have Z up");
  add_choice<float>(
      command, "--units", {{"m", 1.0F}, {"cm", 0.01F}, {"mm", 0.001F}, {"in", 0.0254F}, {"ft", 0.3048F}},
      [&options](float metres) { options.axes.metres_per_unit = metres; }, "Their unit of length. Default: m");
}

CLI::App* add_play(CLI::App& app, PlayOptions& options) {
  CLI::App* command = app.add_subcommand("play", "Play scenes and judge them");
  add_common_options(*command, options, "SCENE", "Scene files, or folders of them");
  add_drawn_setup_options(*command, options);
  command->add_option("--html", options.html, "Write a report with the table and every picture")->type_name("FILE");
  command->add_flag("--log", options.log, "Print a line for every step")->excludes("--json");
  return command;
}

CLI::App* add_roam(CLI::App& app, RoamOptions& options) {
  CLI::App* command = app.add_subcommand("roam", "Walk a player about levels at random: does the assist do harm?");
  add_level_options(*command, options);
  add_drawn_setup_options(*command, options);
  command->add_option("--minutes", options.minutes, "Game time on each level")
      ->check(within(0.01, 1440))
      ->capture_default_str();
  command->add_option("--log", options.log, "Print a line for every step between these times, in seconds")
      ->type_name("FROM TO")
      ->excludes("--json");
  return command;
}

CLI::App* add_errands(CLI::App& app, ErrandsOptions& options) {
  constexpr double most_errands = 100'000;
  CLI::App* command = app.add_subcommand("errands", "Send an agent straight at goals in levels: does the assist help?");
  add_level_options(*command, options);
  add_drawn_setup_options(*command, options);
  command->add_option("--count", options.count, "Errands on each level")
      ->check(within(1, most_errands))
      ->capture_default_str();
  command->add_option("--only", options.only, "Count and log only the errand with this index")
      ->check(within(0, most_errands - 1));
  command->add_flag("--log", options.log, "Print a line for every step")->excludes("--json");
  return command;
}

/// `unit` is what is compared: a move or a play.
void add_comparison_options(CLI::App& command, MovesOptions& options, const std::string& unit) {
  constexpr double most = 100'000;
  add_level_options(command, options);
  add_choice<Assist>(
      command, "--against", {{"none", Assist::none}, {"frictionless", Assist::frictionless}},
      [&options](Assist assist) { options.setup.against = assist; }, "The bare run to compare with. Default: none");
  command.add_option("--count", options.count, "How many on each level")->check(within(1, most))->capture_default_str();
  command.add_option("--only", options.only, "Count and show only the " + unit + " with this index")
      ->check(within(0, most - 1));
  command.add_flag("--log", options.log, "Print a line for every step, bare and then helped")->excludes("--json");
}

CLI::App* add_moves(CLI::App& app, MovesOptions& options) {
  CLI::App* command = app.add_subcommand("moves", "Play the same short moves with and without help: is any lost?");
  add_comparison_options(*command, options, "move");
  add_drawn_setup_options(*command, options);
  command->add_option("--scene", options.scene, "Save the move that --only names as a scene")->type_name("FILE");
  return command;
}

CLI::App* add_thumbs(CLI::App& app, MovesOptions& options) {
  CLI::App* command = app.add_subcommand("thumbs", "Roll a stick as a thumb does: does the help startle the player?");
  options.count = 250;
  add_comparison_options(*command, options, "play");
  add_setup_options(*command, options);
  return command;
}

CLI::App* add_traffic(CLI::App& app, TrafficOptions& options) {
  CLI::App* command = app.add_subcommand("traffic", "Send agents both ways through doors and corridors: do they jam?");
  command->add_option("--agents", options.agents, "Agents in the building; may repeat")->capture_default_str();
  command->add_option("--steering", options.steerings, "Plain path following, or DetourCrowd. Default: both")
      ->type_name("NAME")
      ->check(CLI::IsMember({"path", "crowd"}));
  command->add_option("--assist", options.assist_names, "Run with this help; may repeat. Default: all")
      ->type_name("NAME")
      ->check(CLI::IsMember({"none", "guard"}));
  command->add_option("--seconds", options.seconds, "Game time of each run")
      ->check(within(0.1, 3600))
      ->capture_default_str();
  command->add_option("--seed", options.seed, "Picks the starts and goals")->capture_default_str();
  command->add_option("--seeds", options.seeds, "Runs for each row, with seeds from --seed upwards")
      ->check(within(1, 100))
      ->capture_default_str();
  add_step_options(*command, options);
  command->add_flag("--rigid", options.rigid, "The agents are rigid bodies");
  command->add_option("--door", options.door, "In place of the building: all make for one door of this width, once")
      ->type_name("METRES")
      ->check(within(0.1, 10))
      ->excludes("--steering");
  command->add_flag("--loose,!--unmarked", options.loose,
                    "Whether the backend reports the other characters as loose. Default: it does");
  command->add_flag("--json", options.json, "Print the results as JSON");
  command->add_flag("-v,--verbose", options.verbose, "Print a row for each seed");
  command->add_option("--svg", options.svg, "Draw where everyone is at the end of each run")->type_name("FILE");
  command->add_option("--log", options.log, "Print a line for every step of the agent with this index")
      ->type_name("AGENT")
      ->excludes("--json");
  return command;
}

CLI::App* add_hunt(CLI::App& app, HuntOptions& options) {
  constexpr double most_scenes = 1'000'000;
  CLI::App* command =
      app.add_subcommand("hunt", "Play scenes that combine hazards, bare and helped: does the guard do harm?");
  options.assists = {Assist::guard};
  CLI::Option* scenes =
      add_common_options(*command, options, "SCENE", "Judge these scene files or folders, and generate none")
          ->required(false);
  add_step_options(*command, options);
  for (const char* varied : {"--hz", "--inertia", "--contacts", "--drop-zero-hits", "--detail"}) {
    command->get_option(varied)->needs(scenes);
  }
  command->add_option("--seed", options.seed, "Picks the scenes")->capture_default_str()->excludes(scenes);
  command->add_option("--count", options.count, "How many scenes")
      ->check(within(1, most_scenes))
      ->capture_default_str()
      ->excludes(scenes);
  command->add_option("--only", options.only, "Only the scene with this number")
      ->check(within(0, most_scenes - 1))
      ->excludes(scenes);
  command->add_option("--out", options.folder, "The folder for the findings' scene files")
      ->type_name("DIR")
      ->capture_default_str();
  command->add_option("--save", options.most_saved, "Cut down and save this many findings of each kind")
      ->check(within(0, most_scenes))
      ->capture_default_str();
  command->add_flag_callback(
      "--classic", [&options] { options.assists = {Assist::classic}; },
      "Judge the classic recipe in place of the guard");
  command->add_option("--threads", options.threads, "Default: one for each core")->check(within(1, 256));
  return command;
}

CLI::App* add_traps(CLI::App& app, TrapsOptions& options) {
  CLI::App* command =
      app.add_subcommand("traps", "Find where a player can get stuck on a level: does the guard free them?");
  options.assists = {Assist::guard};
  add_level_options(*command, options);
  command->get_option("LEVEL")->expected(1)->allow_extra_args(false)->description(
      "An OBJ file; spawn points are read from NAME.spawns.json if it exists");
  add_step_options(*command, options);
  command->add_option("--radius", options.radius,
                      "Of the capsule, in the level's unit like the next four. Default: 0.35 m");
  command->add_option("--height", options.height, "With both caps. Default: 1.8 m");
  command->add_option("--speed", options.speed, "Of the walk. Default: 5 m/s");
  command->add_option("--jump-height", options.jump_height, "Default: 1 m");
  command->add_option("--step-height", options.step_height, "Default: 0.3 m");
  command->add_option("--slope-limit", options.slope_limit, "In degrees")->check(within(5, 85))->capture_default_str();
  command->add_option("--html", options.html, "Write a page with a map, and a picture of each trap")->type_name("FILE");
  CLI::Option* scene = command->add_option("--scene", options.scene, "Save one trap as a scene")->type_name("FILE");
  command->add_option("--only", options.only, "The number of that trap in the table")
      ->capture_default_str()
      ->needs(scene);
  command->add_option("--threads", options.threads, "Default: one for each core")->check(within(1, 256));
  return command;
}

CLI::App* add_stairs(CLI::App& app, StairsOptions& options) {
  CLI::App* command = app.add_subcommand("stairs", "Walk up and down kerbs and flights: is the pace kept?");
  add_host_options(*command, options);
  add_setup_options(*command, options);
  command->remove_option(command->get_option("--hz"));  // Each case has its own.
  CLI::Option* only = command->add_option("--only", options.only, "Only the case with this index")
                          ->check(within(0, static_cast<double>(stair_cases().size() - 1)));
  CLI::Option* scene =
      command->add_option("--scene", options.scene, "Save that case as a scene")->type_name("FILE")->needs(only);
  command->add_flag("--down", options.down, "The saved scene walks down")->needs(scene);
  return command;
}

CLI::App* add_bench(CLI::App& app, BenchCommandOptions& options) {
  CLI::App* command = app.add_subcommand("bench", "Measure what the guard and the classic recipe cost");
  add_level_options(*command, options);
  command->add_option("--minutes", options.bench.minutes, "Game time on each level")
      ->check(within(0.01, 60))
      ->capture_default_str();
  command->add_option("--repeats", options.bench.repeats, "Each step's time is the least of this many runs")
      ->check(within(1, 100))
      ->capture_default_str();
  command->add_option("--crowd", options.bench.crowd, "Characters in the crowd; 0 leaves it out")
      ->check(within(0, 1'000'000))
      ->capture_default_str();
  return command;
}

CLI::App* add_variants(CLI::App& app, VariantsOptions& options) {
  CLI::App* command = app.add_subcommand("variants", "Write seeded variants of the scenes, for play");
  command->add_option("--out", options.folder, "The folder for them")->type_name("DIR")->required();
  command->add_option("--seed", options.seed, "Picks the variants")->capture_default_str();
  command->add_option("--count", options.count, "Scenes in all, taking the families in turn")
      ->check(within(1, 100'000))
      ->capture_default_str();
  command->add_option("--family", options.families, "Only this family; may repeat. Default: all")
      ->type_name("NAME")
      ->check(CLI::IsMember(variant_families()));
  return command;
}

}  // namespace

int run_command_line(std::vector<std::string> arguments, const Console& raw) {
  PrintableStream out(raw.out);
  PrintableStream err(raw.err);
  const Console console{out, err, raw.terminal};
  CLI::App app("Measures unwedge in real physics engines.", "unwedge-lab");
  app.footer(
      "Exit code: 0 if the guard passed, 1 if it failed a scene, fouled, was unsafe or left a wedge, 2 for bad input.");
  app.require_subcommand(0, 1);

  int exit_code = exit_passed;
  PlayOptions play;
  RoamOptions roam;
  ErrandsOptions errands;
  MovesOptions moves;
  MovesOptions thumbs;
  TrafficOptions traffic;
  HuntOptions hunt;
  TrapsOptions traps;
  StairsOptions stairs;
  BenchCommandOptions bench;
  VariantsOptions variants;
  add_traps(app, traps)->callback([&] { exit_code = traps_command(traps, console); });
  add_play(app, play)->callback([&] { exit_code = play_command(play, console); });
  add_roam(app, roam)->callback([&] { exit_code = roam_command(roam, console); });
  add_errands(app, errands)->callback([&] { exit_code = errands_command(errands, console); });
  add_moves(app, moves)->callback([&] { exit_code = moves_command(moves, console); });
  add_thumbs(app, thumbs)->callback([&] { exit_code = thumbs_command(thumbs, console); });
  add_hunt(app, hunt)->callback([&] { exit_code = hunt_command(hunt, console); });
  add_stairs(app, stairs)->callback([&] { exit_code = stairs_command(stairs, console); });
#ifdef UNWEDGE_WITH_TRAFFIC
  add_traffic(app, traffic)->callback([&] { exit_code = traffic_command(traffic, console); });
#else
  add_traffic(app, traffic)->callback([] {
    throw BadInput("this build has no traffic command: it needs Jolt and Recast");
  });
#endif
  add_bench(app, bench)->callback([&] { exit_code = bench_command(bench, console); });
  add_variants(app, variants)->callback([&] { exit_code = variants_command(variants, console); });

  try {
    std::reverse(arguments.begin(), arguments.end());  // CLI11 takes them from the back.
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error, console.out, console.err) == 0 ? exit_passed : exit_bad_input;
  } catch (const std::exception& error) {  // BadInput, or geometry that an engine refuses.
    console.err << "unwedge-lab: " << error.what() << '\n';
    return exit_bad_input;
  }
  if (!app.get_subcommands().empty()) return exit_code;
  console.err << app.help();
  return exit_bad_input;
}

}  // namespace lab
