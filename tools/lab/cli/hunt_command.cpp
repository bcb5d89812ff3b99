#include <algorithm>
#include <map>
#include <ostream>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/tables.hpp"
#include "formats/json_out.hpp"
#include "formats/results_json.hpp"
#include "formats/scene_file.hpp"
#include "hunt/shrink.hpp"
#include "text.hpp"

namespace lab {
namespace {

using hunt::HarmKind;

struct Finding {
  hunt::Trial trial;  ///< Its setup names the host.
  hunt::Harm harm;
  std::string file;  ///< Empty if it was not saved.
};

std::vector<Finding> judge_trial(hunt::Trial trial, const std::vector<Setup>& setups) {
  trial.one_mesh = trial.one_mesh || setups.front().unity_queries;
  const Scene scene = trial.scene();
  std::vector<Finding> findings;
  for (const Setup& setup : setups) {
    trial.setup.host = setup.host;
    trial.setup.assist = setup.assist;
    trial.setup.choices = setup.choices;
    trial.setup.uses_motor = setup.uses_motor;
    trial.setup.unity_queries = setup.unity_queries;
    if (const auto harm = hunt::find_harm(scene, trial.setup)) findings.push_back({trial, *harm, ""});
  }
  return findings;
}

/// In the order of the scenes, however many threads there are.
std::vector<Finding> search(const HuntOptions& options, const std::vector<Scene>& given, std::size_t count,
                            const Console& console) {
  const std::vector<Setup> setups = options.setups();
  std::vector<std::vector<Finding>> by_scene(count);
  Progress progress(console, count, false);
  const auto judge = [&](std::size_t i) {
    const auto number = static_cast<std::uint32_t>(options.only.value_or(i));
    const hunt::Trial trial =
        given.empty() ? hunt::make_trial(options.seed, number) : hunt::Trial{given[i], options.setup};
    options.check_settings(trial.parts.character.size);
    by_scene[i] = judge_trial(trial, setups);
  };
  run_jobs(count, options.threads, judge, [&] { progress.finish_part(); });
  std::vector<Finding> findings;
  for (const std::vector<Finding>& some : by_scene) findings.insert(findings.end(), some.begin(), some.end());
  return findings;
}

void shrink_and_save(std::vector<Finding>& findings, const HuntOptions& options, const Console& console) {
  std::vector<Finding*> chosen;
  std::map<HarmKind, std::size_t> counts;
  for (Finding& finding : findings) {
    if (++counts[finding.harm.kind] <= options.most_saved) chosen.push_back(&finding);
  }
  Progress progress(console, chosen.size(), false);
  const auto save = [&](std::size_t i) {
    Finding& finding = *chosen[i];
    finding.trial = hunt::shrink(finding.trial, finding.harm.kind);
    Scene scene = finding.trial.scene();
    finding.harm = hunt::find_harm(scene, finding.trial.setup).value_or(finding.harm);
    scene.about = "With " + setup_options(finding.trial.setup) + " --assist " + to_string(finding.trial.setup.assist) +
                  ", the character " + finding.harm.what + '.';
    finding.file =
        (std::filesystem::path(options.folder) / (scene.name + '-' + finding.trial.setup.host + ".json")).string();
    write_scene(scene, finding.file);
  };
  run_jobs(chosen.size(), options.threads, save, [&] { progress.finish_part(); });
}

Row counts_row(const std::string& label, const std::vector<Finding>& findings, std::size_t runs, bool all_hosts) {
  Row row{label, std::to_string(runs)};
  for (const HarmKind kind : hunt::all_harm_kinds) {
    const auto count = std::count_if(findings.begin(), findings.end(), [&](const Finding& finding) {
      return finding.harm.kind == kind && (all_hosts || finding.trial.setup.host == label);
    });
    row.push_back(std::to_string(count));
    if (!is_unsafe(kind))
      row.back() += " (" + fixed(100.0 * static_cast<double>(count) / static_cast<double>(runs)) + "%)";
  }
  return row;
}

void print_findings(std::ostream& out, const std::vector<Finding>& findings, const std::vector<Setup>& setups,
                    std::size_t scenes) {
  for (const Finding& finding : findings) {
    const Scene& scene = finding.trial.parts;
    out << to_string(finding.harm.kind) << ": " << (finding.file.empty() ? scene.name : finding.file) << ' '
        << setup_options(finding.trial.setup) << " (" << scene.about << "): " << finding.harm.what << '\n';
  }
  std::vector<Row> rows{{"host", "runs"}};
  for (const HarmKind kind : hunt::all_harm_kinds) rows[0].emplace_back(to_string(kind));
  for (const Setup& setup : setups) rows.push_back(counts_row(setup.host, findings, scenes, false));
  rows.push_back(counts_row("all", findings, scenes * setups.size(), true));
  print_rows(out, rows, 1);
}

std::string findings_json(const std::vector<Finding>& findings, std::uint32_t seed, std::size_t runs) {
  Json list = Json::array();
  for (const Finding& finding : findings) {
    Json json = run_json("scene", finding.trial.parts.name, finding.trial.setup);
    json["kind"] = to_string(finding.harm.kind);
    json["unsafe"] = is_unsafe(finding.harm.kind);
    json["what"] = finding.harm.what;
    json["file"] = finding.file.empty() ? Json() : Json(finding.file);
    list.push_back(json);
  }
  return document_text(
      {{"format", results_format}, {"command", "hunt"}, {"seed", seed}, {"played", runs}, {"findings", list}});
}

}  // namespace

int hunt_command(const HuntOptions& options, const Console& console) {
  const std::vector<Scene> given = read_scenes(options.paths);
  const std::size_t generated = options.only ? 1 : options.count;
  const std::size_t scenes = given.empty() ? generated : given.size();
  std::vector<Finding> findings = search(options, given, scenes, console);
  if (given.empty()) shrink_and_save(findings, options, console);
  if (options.json) {
    console.out << findings_json(findings, options.seed, scenes * options.setups().size());
  } else {
    print_findings(console.out, findings, options.setups(), scenes);
  }
  const auto unsafe = [](const Finding& finding) { return is_unsafe(finding.harm.kind); };
  return std::any_of(findings.begin(), findings.end(), unsafe) ? exit_failed : exit_passed;
}

}  // namespace lab
