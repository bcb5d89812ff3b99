#include "pictures/traps_page.hpp"

#include <algorithm>

#include "pictures/html.hpp"
#include "pictures/palette.hpp"
#include "pictures/scene_picture.hpp"
#include "pictures/scenery.hpp"
#include "plane.hpp"
#include "traps/trap_text.hpp"

namespace lab {
namespace {

using traps::Survey;
using traps::Trap;

std::string anchor_of(std::size_t index) { return "trap-" + std::to_string(index); }

std::string row_html(const char* tag, const std::vector<std::string>& cells, const std::string& link = "") {
  std::string html;
  for (const std::string& cell : cells) {
    html += element(
        tag, html.empty() && !link.empty() ? element("a", escaped(cell), "href=\"#" + link + "\"") : escaped(cell));
  }
  return element("tr", html) + "\n";
}

std::string head_html(const std::vector<std::string>& cells) { return element("thead", row_html("th", cells)); }

const char* color_of(const Trap& trap) {
  if (trap.freed) return palette::color_of(Assist::guard);
  return trap.is_the_guards_fault() ? palette::failed : palette::ink;
}

/// Cut a little over the highest place that the character reaches, which takes the roofs off.
View view_of(const Level& level, const std::vector<Survey>& surveys) {
  constexpr float side = 960.0F;
  constexpr float border = 18.0F;
  const Extent extent = extent_of(level);
  float highest = extent.low.y;
  for (const Survey& survey : surveys) {
    for (const glm::vec3 place : survey.places) highest = std::max(highest, place.y);
  }
  const glm::vec2 metres = glm::max(on_plane(extent.high - extent.low), 1.0F);
  View view;
  view.center = in_world(on_plane(extent.low + extent.high) / 2.0F, highest + 1.0F);
  view.depth = std::max(view.center.y - extent.low.y, 1.0F);
  view.scale = (side - 2.0F * border) / std::max(metres.x, metres.y);
  view.size = {side, std::round(metres.y * view.scale + 3.0F * border)};
  return view;
}

Picture map_of(const Level& level, const std::vector<Survey>& surveys, const Axes& axes) {
  const View view = view_of(level, surveys);
  Svg svg = draw_map(view, level.mesh);
  for (const glm::vec3 spawn : level.spawns) svg.circle(view.pixel(spawn), 6.0F, {palette::passed, "#fff", 1.5F});
  std::size_t index = 0;
  std::vector<glm::vec2> badges;
  for (const Survey& survey : surveys) {
    for (const Trap& trap : survey.traps) {
      const glm::vec2 at = view.pixel(trap.place.feet);
      const glm::vec2 badge = badges.emplace_back(badge_place(at, badges, view.size));
      Svg mark;
      mark.line({at, badge}, stroked(color_of(trap), 1.2F));
      mark.circle(at, 3.0F, filled(color_of(trap)));
      mark.circle(badge, 9.0F, {color_of(trap), "#fff", 1.2F});
      mark.text(badge + glm::vec2(0.0F, 3.6F), std::to_string(index++), {10.0F, "#fff", Font::Align::middle, true});
      svg.group("trap", mark,
                survey.setup.host + ": " + to_string(trap.kind) + " at " + traps::point_text(trap.place.feet, axes));
    }
  }
  draw_scale(svg, view.size - glm::vec2(18.0F, 10.0F), view.scale);
  return on_card(svg, view.size, level.name + ": traps");
}

std::string picture_of(const Trap& trap, const Setup& setup, std::size_t index) {
  std::vector<SceneRun> runs;
  for (const Assist assist : {Assist::none, Assist::guard}) {
    runs.push_back({trap.scene.name, setup.with(assist), play(trap.scene, setup.with(assist))});
  }
  const Picture picture = scene_picture(trap.scene, tracks_of(trap.scene, runs), anchor_of(index));
  return element("section", picture.document(), "id=\"" + anchor_of(index) + "\"") + "\n";
}

}  // namespace

std::string traps_html(const Level& level, const std::vector<Survey>& surveys, const Axes& axes) {
  std::string totals = head_html(traps::total_headings());
  std::string list = head_html(traps::trap_headings());
  std::string falls;
  std::string pictures;
  std::size_t index = 0;
  for (const Survey& survey : surveys) {
    totals += row_html("td", traps::total_row(survey));
    for (const Trap& trap : survey.traps) {
      list += row_html("td", traps::trap_row(index, trap, survey, axes), anchor_of(index));
      pictures += picture_of(trap, survey.setup, index++);
    }
    for (const traps::Fall& fall : survey.falls) {
      falls +=
          row_html("td", {survey.setup.host, traps::point_text(fall.feet, axes), traps::length_text(fall.width, axes)});
    }
  }
  const std::string key = std::string(
                              "Green dots are spawn points. The guard frees the blue traps, and leaves the red wedges. "
                              "Black ones are pits. ") +
                          "x runs to the right, and " + (axes.z_up ? "y upwards." : "z downwards.");
  std::string body = table(totals) + element("h2", "Map") + element("p", key) +
                     element("section", map_of(level, surveys, axes).document());
  body += element("h2", "Traps") + (index > 0 ? table(list) : element("p", "None was found."));
  if (!falls.empty())
    body += element("h2", "Falls out of the level") + table(head_html({"host", "feet at", "stretch"}) + falls);
  if (index > 0)
    body += element("h2", "Each trap") + element("p", "These pictures are in metres, with Y up.") + pictures;
  return html_page("traps in " + level.name, body);
}

}  // namespace lab
