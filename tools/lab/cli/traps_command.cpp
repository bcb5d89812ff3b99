#include <algorithm>
#include <ostream>

#include "cli/level_commands.hpp"
#include "cli/progress.hpp"
#include "cli/tables.hpp"
#include "formats/files.hpp"
#include "formats/json_out.hpp"
#include "formats/limits.hpp"
#include "formats/results_json.hpp"
#include "formats/scene_file.hpp"
#include "pictures/traps_page.hpp"
#include "text.hpp"
#include "traps/trap_text.hpp"

namespace lab {
namespace {

using traps::Survey;
using traps::Trap;

/// `given` is in the level's unit, and the rest in metres.
float in_metres(const char* option, std::optional<float> given, const Axes& axes, float usual, float least,
                float most) {
  const float metres = given ? *given * axes.metres_per_unit : usual;
  if (metres >= least && metres <= most) return metres;
  throw BadInput(std::string(option) + " must be from " + brief(least / axes.metres_per_unit) + " to " +
                 brief(most / axes.metres_per_unit) + ", in the unit of --units");
}

Character character_of(const TrapsOptions& options) {
  const Axes& axes = options.axes;
  Character character;
  const float radius = in_metres("--radius", options.radius, axes, 0.35F, 0.05F, 5.0F);
  character.size = {radius,
                    in_metres("--height", options.height, axes, std::max(1.8F, 2.0F * radius), 2.0F * radius, 20.0F)};
  character.speed = in_metres("--speed", options.speed, axes, 5.0F, 0.5F, 30.0F);
  const float jump_height = in_metres("--jump-height", options.jump_height, axes, 1.0F, 0.0F, 10.0F);
  const float half_height = character.size.height / 2.0F;
  const float step =
      in_metres("--step-height", options.step_height, axes, std::min(step_height, half_height), 0.0F, half_height);
  character.abilities = {std::sqrt(2.0F * gravity * jump_height), step, options.slope_limit};
  return character;
}

void check_size(const Level& level, const Character& character) {
  const Extent extent = extent_of(level);
  const float width = std::max(extent.high.x - extent.low.x, extent.high.z - extent.low.z);
  const double places = traps::expected_places(level, character);
  if (places <= limits::trap_places && width <= limits::trap_width * character.size.radius) return;
  throw BadInput(level.name + " is too large to search for a radius of " + brief(character.size.radius) +
                 " m: it has about " + fixed(places, 0) + " places, of at most " + brief(limits::trap_places) +
                 ", and is " + fixed(width, 0) + " m wide, of at most " +
                 fixed(limits::trap_width * character.size.radius, 0) + ". Check --units, or export a part of it");
}

void print_surveys(std::ostream& out, const std::vector<Survey>& surveys, const Axes& axes) {
  std::vector<Row> rows{traps::trap_headings()};
  std::vector<Row> falls{{"host", "fall out of the level at", "stretch"}};
  std::vector<Row> totals{traps::total_headings()};
  for (const Survey& survey : surveys) {
    for (const Trap& trap : survey.traps) rows.push_back(traps::trap_row(rows.size() - 1, trap, survey, axes));
    for (const traps::Fall& fall : survey.falls) {
      falls.push_back({survey.setup.host, traps::point_text(fall.feet, axes), traps::length_text(fall.width, axes)});
    }
    totals.push_back(traps::total_row(survey));
  }
  if (rows.size() > 1) print_rows(out, rows, rows.front().size());
  if (falls.size() > 1) print_rows(out << '\n', falls, 2);
  print_rows(out << '\n', totals, 1);
}

Json optional_json(std::optional<float> value, float scale = 1.0F) { return value ? as_json(*value / scale) : Json(); }

std::string surveys_json(const Level& level, const std::vector<Survey>& surveys, const TrapsOptions& options) {
  const float unit = options.axes.metres_per_unit;
  Json traps = Json::array();
  Json falls = Json::array();
  Json runs = Json::array();
  for (const Survey& survey : surveys) {
    for (const Trap& trap : survey.traps) {
      traps.push_back({{"index", traps.size()},
                       {"host", survey.setup.host},
                       {"kind", to_string(trap.kind)},
                       {"position", as_json(options.axes.convert_back(trap.place.feet))},
                       {"width", as_json(trap.width / unit)},
                       {"rise", optional_json(trap.rise, unit)},
                       {"made_by_guard", trap.made_by_guard},
                       {"guard", trap.result()},
                       {"freed_after", optional_json(trap.with_guard.seconds)},
                       {"freed_wiggling_after", optional_json(trap.with_guard.seconds_wiggling)},
                       {"trapped_after", optional_json(trap.with_guard.trapped_after)}});
    }
    for (const traps::Fall& fall : survey.falls) {
      falls.push_back({{"host", survey.setup.host},
                       {"position", as_json(options.axes.convert_back(fall.feet))},
                       {"width", as_json(fall.width / unit)}});
    }
    runs.push_back(run_json("level", level.name, survey.setup));
    runs.back()["places"] = survey.places.size();
  }
  return document_text({{"format", results_format},
                        {"command", "traps"},
                        {"seed", options.seed},
                        {"runs", runs},
                        {"traps", traps},
                        {"falls", falls}});
}

/// Names each trap's scene by its index in the table.
std::vector<const Trap*> name_scenes(std::vector<Survey>& surveys, const Level& level, const Axes& axes) {
  std::vector<const Trap*> all;
  for (Survey& survey : surveys) {
    for (Trap& trap : survey.traps) {
      trap.scene.name = level.name + "-trap-" + std::to_string(all.size());
      trap.scene.about = std::string("A ") + to_string(trap.kind) + " at " + traps::point_text(trap.place.feet, axes) +
                         ", with " + setup_options(survey.setup) + '.';
      all.push_back(&trap);
    }
  }
  return all;
}

}  // namespace

int traps_command(const TrapsOptions& options, const Console& console) {
  const Character character = character_of(options);
  options.check_settings(character.size);
  const Level level = read_levels(options, console).front();
  check_size(level, character);

  std::vector<Survey> surveys;
  {
    const std::vector<Setup> setups = options.setups();
    Progress progress(console, setups.size(), false);
    for (const Setup& setup : setups) {
      surveys.push_back(traps::survey_traps({level, character, setup, options.seed, options.threads},
                                            [&](double share) { progress.show(share); }));
      progress.finish_part();
    }
  }
  const std::vector<const Trap*> all = name_scenes(surveys, level, options.axes);
  if (options.json) {
    console.out << surveys_json(level, surveys, options);
  } else {
    print_surveys(console.out, surveys, options.axes);
  }
  if (!options.html.empty()) write_text(options.html, traps_html(level, surveys, options.axes));
  if (!options.scene.empty()) {
    if (options.only >= all.size())
      throw BadInput("--scene: there is no trap " + std::to_string(options.only) + ", as " +
                     std::to_string(all.size()) + " were found");
    write_scene(all[options.only]->scene, options.scene);
  }
  return std::any_of(all.begin(), all.end(), [](const Trap* trap) { return trap->is_the_guards_fault(); })
             ? exit_failed
             : exit_passed;
}

}  // namespace lab
