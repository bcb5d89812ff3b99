// The HTML report on scenes.
#include <algorithm>
#include <cmath>
#include <string>

#include "pictures/html.hpp"
#include "pictures/palette.hpp"
#include "pictures/pictures.hpp"
#include "pictures/scene_picture.hpp"
#include "text.hpp"

namespace lab {
namespace {

/// Numbered, since a scene's name may be anything.
std::string anchor_of(std::size_t scene) { return "scene-" + std::to_string(scene + 1); }

class Report {
 public:
  Report(const std::vector<Scene>& scenes, const std::vector<SceneRun>& runs) : scenes_(scenes), runs_(runs) {
    for (const SceneRun& run : runs) {
      if (std::count(hosts_.begin(), hosts_.end(), run.setup.host) == 0) hosts_.push_back(run.setup.host);
      if (std::count(assists_.begin(), assists_.end(), run.setup.assist) == 0) assists_.push_back(run.setup.assist);
    }
  }

  std::string totals() const {
    std::string heading = element("th", "Host");
    for (const Assist assist : assists_) heading += element("th", palette::name_of(assist));
    std::string rows;
    for (const std::string& host : hosts_) rows += totals_row(host);
    return "<h2>Scenes passed</h2>\n" + table(element("thead", element("tr", heading)) + element("tbody", rows) +
                                              (hosts_.size() > 1 ? element("tfoot", totals_row(std::nullopt)) : ""));
  }

  std::string verdicts() const {
    std::vector<std::string> names;
    names.reserve(assists_.size());
    for (const Assist assist : assists_) names.emplace_back(palette::name_of(assist));
    std::string heading = element("th", "Scene");
    for (const std::string& host : hosts_) heading += element("th", escaped(host));
    std::string rows;
    for (std::size_t i = 0; i < scenes_.size(); ++i) rows += verdicts_row(i);
    return "<h2 id=\"verdicts\">Every verdict</h2>\n" +
           element("p", "In each cell: " + join(names, ", ") + ". Point at a cross for the reason.") +
           table(element("thead", element("tr", heading)) + element("tbody", rows));
  }

  std::string pictures() const {
    std::string html = "<h2>Every scene</h2>\n";
    html += element("p",
                    "Each is drawn on a host where the guard failed, or else on one where the others did. Dark shapes "
                    "are cut by the view, and the line is the path of the feet.");
    for (std::size_t i = 0; i < scenes_.size(); ++i) {
      const Picture picture = scene_picture(scenes_[i], tracks_of(scenes_[i], runs_), anchor_of(i));
      html += element("section", picture.document(), "id=\"" + anchor_of(i) + "\"") + "\n";
    }
    return html;
  }

 private:
  /// With no host, of them all.
  std::string totals_row(const std::optional<std::string>& host) const {
    std::string cells = element("th", escaped(host.value_or("all")));
    for (const Assist assist : assists_) {
      int played = 0;
      int passed = 0;
      for (const SceneRun& run : runs_) {
        if (run.setup.assist != assist || (host && run.setup.host != *host)) continue;
        ++played;
        if (run.result.passed()) ++passed;
      }
      const std::string percent = fixed(100.0 * passed / std::max(played, 1), 1) + "%";
      const std::string bar = element("div", element("div", "", "style=\"width:" + percent + "\""), R"(class="bar")");
      cells +=
          element("td", join({std::to_string(passed), "of", std::to_string(played), "(" + percent + ")", bar}, " "));
    }
    return element("tr", cells) + "\n";
  }

  std::string verdicts_row(std::size_t index) const {
    const std::string& name = scenes_[index].name;
    const std::vector<SceneRun> own = runs_named(name, runs_);
    std::string cells = element("th", element("a", escaped(name), "href=\"#" + anchor_of(index) + "\""));
    for (const std::string& host : hosts_) {
      std::string signs;
      for (const SceneRun& run : own) {
        if (run.setup.host == host) signs += sign_of(run);
      }
      cells += element("td", signs);
    }
    return element("tr", cells) + "\n";
  }

  static std::string sign_of(const SceneRun& run) {
    const bool passed = run.result.passed();
    const std::string tip =
        std::string(palette::name_of(run.setup.assist)) + ": " + (passed ? "passed" : join(run.result.failures, "; "));
    return element("span", passed ? "&#10003;" : "&#10007;",
                   std::string(passed ? R"(class="passed")" : R"(class="failed")") + " title=\"" + escaped(tip) + "\"");
  }

  const std::vector<Scene>& scenes_;
  const std::vector<SceneRun>& runs_;
  std::vector<std::string> hosts_;
  std::vector<Assist> assists_;
};

}  // namespace

std::string report_html(const std::vector<Scene>& scenes, const std::vector<SceneRun>& runs) {
  const Report report(scenes, runs);
  std::string summary = std::to_string(scenes.size()) + (scenes.size() == 1 ? " scene" : " scenes");
  if (!runs.empty()) summary += ", played at " + conditions_of(runs.front().setup);
  return html_page("scene report", element("p", escaped(summary) + ". Click a scene's name for its picture.") +
                                       report.totals() + report.verdicts() + report.pictures());
}

}  // namespace lab
