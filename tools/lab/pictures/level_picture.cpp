// The map of a level, with its spots numbered and listed.
#include <algorithm>
#include <cmath>
#include <set>
#include <type_traits>

#include "pictures/palette.hpp"
#include "pictures/pictures.hpp"
#include "pictures/scene_picture.hpp"
#include "pictures/scenery.hpp"
#include "pictures/spots.hpp"
#include "plane.hpp"
#include "text.hpp"

namespace lab {
namespace {

constexpr float map_page_width = 1240.0F;
constexpr float map_margin = 22.0F;
constexpr float map_side = 720.0F;
constexpr float top = 78.0F;
constexpr float row_height = 22.0F;
constexpr std::size_t most_listed = 30;

/// What the runs of one level came to.
struct Survey {
  std::string subtitle;
  std::set<Assist> assists;
  std::vector<Spot> spots;
};

template <class Result>
Survey survey_of(const Level& level, const std::vector<Run<Result>>& runs) {
  Survey survey;
  std::set<std::string> hosts;
  std::vector<Mishap> mishaps;
  for (const Run<Result>& run : runs) {
    hosts.insert(run.setup.host);
    survey.assists.insert(run.setup.assist);
    for (const Incident& incident : run.result.tally.incidents()) {
      mishaps.push_back({run.setup.assist, incident.kind, incident.feet});
    }
  }
  survey.spots = find_spots(mishaps);
  constexpr bool roamed = std::is_same_v<Result, RoamResult>;
  if (roamed) set_plain_walls_aside(survey.spots, level);
  survey.subtitle =
      (roamed ? "A roaming player on " : "An agent's errands on ") + join({hosts.begin(), hosts.end()}, ", ");
  if (!runs.empty()) survey.subtitle += "; " + conditions_of(runs.front().setup);
  return survey;
}

std::size_t listed_count(const std::vector<Spot>& spots) {
  const auto notable = std::count_if(spots.begin(), spots.end(), [](const Spot& spot) { return !spot.at_plain_wall; });
  return std::min(static_cast<std::size_t>(notable), most_listed);
}

/// As the level's file has it, so that it can be typed into an editor.
std::string place_of(const Spot& spot, const Axes& axes) {
  const int decimals = axes.metres_per_unit < 0.1F ? 0 : 1;
  const float steps = decimals == 0 ? 1.0F : 10.0F;
  // Adding zero takes the sign off a negative one.
  return fixed(glm::round(axes.convert_back(spot.feet) * steps) / steps + 0.0F, decimals);
}

std::string events_at(const Spot& spot) {
  std::vector<std::string> words;
  for (auto kind = spot.kinds.rbegin(); kind != spot.kinds.rend(); ++kind) {
    words.emplace_back(*kind == Incident::Kind::held_up ? "held up" : to_string(*kind));
  }
  return join(words, ", ") + (spot.at_plain_wall ? " at a plain wall" : "");
}

/// Cut a little over the highest place where anyone is known to have been, which takes the roofs off.
View view_of(const Level& level, const std::vector<Spot>& spots) {
  const Extent extent = extent_of(level);
  float lowest = extent.high.y;
  float highest = extent.low.y;
  Polygon places = level.spawns;
  for (const Spot& spot : spots) places.push_back(spot.feet);
  for (const glm::vec3 place : places) {
    lowest = std::max(extent.low.y, std::min(lowest, place.y));
    highest = std::max(highest, place.y);
  }
  constexpr float border = 18.0F;
  const glm::vec2 metres = glm::max(on_plane(extent.high - extent.low), 1.0F);
  View view;
  view.center = in_world(on_plane(extent.low + extent.high) / 2.0F, highest + level_character_size.height);
  view.depth = std::max(view.center.y - lowest, 1.0F);
  view.scale = (map_side - 2.0F * border) / std::max(metres.x, metres.y);
  view.size = {map_side, std::round(std::max(metres.y * view.scale + 2.0F * border, map_side / 3.0F))};
  return view;
}

/// That of the best help with which it still happened.
const char* color_of(const Spot& spot) {
  if (spot.grave()) return palette::failed;
  if (spot.at_plain_wall) return palette::edge;
  if (spot.count(Assist::guard) > 0) return palette::color_of(Assist::guard);
  return palette::color_of(spot.count(Assist::classic) > 0 ? Assist::classic : Assist::none);
}

void draw_badge(Svg& svg, glm::vec2 at, std::size_t index, const Spot& spot) {
  svg.circle(at, 9.0F, {color_of(spot), "#fff", 1.2F});
  svg.text(at + glm::vec2(0.0F, 3.6F), std::to_string(index + 1), {10.0F, "#fff", Font::Align::middle, true});
}

void draw_spots(Svg& svg, const View& view, const std::vector<Spot>& spots, const Axes& axes) {
  // A fall may end outside the level, and is then shown at the border.
  const auto pixel = [&](const Spot& spot) {
    return glm::clamp(view.pixel(spot.feet), glm::vec2(5), view.size - 5.0F);
  };
  for (auto spot = spots.rbegin(); spot != spots.rend(); ++spot) {
    Svg dot;
    const float radius = std::min(1.8F + std::sqrt(static_cast<float>(spot->total())), 8.0F);
    dot.circle(pixel(*spot), radius, {color_of(*spot), "#fff", 0.8F, 0.8F});
    svg.group("spot", dot, place_of(*spot, axes) + ": " + events_at(*spot) + " \u00D7" + std::to_string(spot->total()));
  }
  Outline taken;
  for (std::size_t i = 0; i < listed_count(spots); ++i) {
    taken.push_back(badge_place(pixel(spots[i]), taken, view.size));
    svg.line({pixel(spots[i]), taken.back()}, stroked(color_of(spots[i]), 1.2F));
    draw_badge(svg, taken.back(), i, spots[i]);
  }
}

/// Returns where it ends.
float draw_list(Svg& svg, const Survey& survey, const Axes& axes) {
  constexpr float left = map_margin + map_side + 22.0F;
  constexpr float right = map_page_width - map_margin;
  constexpr Font plain{12.0F, palette::ink};
  constexpr Font faint{12.0F, palette::faint_ink};
  constexpr Font strong{12.0F, palette::ink, Font::Align::start, true};
  const auto column_of = [](Assist assist) { return right - 52.0F * static_cast<float>(2 - static_cast<int>(assist)); };
  const std::size_t listed = listed_count(survey.spots);
  float y = top + 12.0F;
  svg.text({left + 26.0F, y}, "feet at (x, y, z)", strong);
  svg.text({left + 182.0F, y}, "what happened", strong);
  for (const Assist assist : survey.assists) {
    svg.text({column_of(assist), y}, to_string(assist), {12.0F, palette::color_of(assist), Font::Align::end, true});
  }
  for (std::size_t i = 0; i < listed; ++i) {
    const Spot& spot = survey.spots[i];
    svg.line({{left, y + 7.0F}, {right, y + 7.0F}}, stroked(palette::rule, 0.6F));
    y += row_height;
    Svg row;
    draw_badge(row, {left + 9.0F, y - 4.0F}, i, spot);
    row.text({left + 26.0F, y}, place_of(spot, axes), plain);
    row.text({left + 182.0F, y}, wrapped(events_at(spot), 24, 1).front(), plain);
    for (const Assist assist : survey.assists) {
      const int count = spot.count(assist);
      row.text({column_of(assist), y}, std::to_string(count),
               {12.0F, count > 0 ? palette::ink : palette::edge, Font::Align::end});
    }
    svg.group("row", row);
  }
  y += row_height + 4.0F;
  if (survey.spots.empty()) svg.text({left, y}, "Nobody was held up.", faint);
  if (survey.spots.size() > listed) {
    const std::string more = std::to_string(survey.spots.size() - listed);
    svg.text({left, y}, more + " more are dots on the map: point at one for its place.", faint);
  }
  return y;
}

void draw_key(Svg& svg, glm::vec2 at, const Axes& axes) {
  const auto entry = [&](const char* color, const std::string& words) {
    svg.circle(at, 5.0F, filled(color));
    svg.text(at + glm::vec2(10.0F, 4.0F), words, {12.0F, palette::faint_ink});
    at.x += 30.0F + 5.8F * static_cast<float>(words.size());
  };
  entry(palette::edge, "at a plain wall");
  entry(palette::color_of(Assist::none), "only with no help");
  entry(palette::color_of(Assist::classic), "with classic");
  entry(palette::color_of(Assist::guard), "with the guard");
  entry(palette::failed, "trap, fall or foul");
  svg.text({map_margin + map_side + 22.0F, at.y + 4.0F},
           std::string("x runs to the right and ") + (axes.z_up ? "y upwards" : "z downwards") +
               ". Low floors are blue, high ones sand.",
           {12.0F, palette::faint_ink});
}

Picture level_picture(const Level& level, const Survey& survey, const Axes& axes) {
  const std::string title = level.name + ": where characters were held up";
  const View view = view_of(level, survey.spots);
  Svg map = draw_map(view, level.mesh);
  draw_spots(map, view, survey.spots, axes);

  Svg svg;
  svg.text({map_margin, 36.0F}, wrapped(title, 100, 1).front(), {19.0F, palette::ink, {}, true});
  svg.text({map_margin, 58.0F}, survey.subtitle, {14.0F, palette::faint_ink});
  svg.rectangle({map_margin, top}, view.size, 0.0F, {palette::backdrop, palette::rule});
  svg.inset({map_margin, top}, view.size, map);
  const float bottom = std::max(top + view.size.y, draw_list(svg, survey, axes));
  draw_key(svg, {map_margin + 6.0F, bottom + 22.0F}, axes);
  draw_scale(svg, {map_margin + map_side, bottom + 25.0F}, view.scale);
  return on_card(svg, {map_page_width, bottom + 46.0F}, title);
}

template <class Result>
std::string maps_of(const std::vector<Level>& levels, const std::vector<Run<Result>>& runs, const Axes& axes) {
  std::vector<Picture> pictures;
  pictures.reserve(levels.size());
  for (const Level& level : levels) {
    pictures.push_back(level_picture(level, survey_of(level, runs_named(level.name, runs)), axes));
  }
  return stacked(pictures).document();
}

}  // namespace

std::string levels_svg(const std::vector<Level>& levels, const std::vector<RoamRun>& runs, const Axes& axes) {
  return maps_of(levels, runs, axes);
}

std::string levels_svg(const std::vector<Level>& levels, const std::vector<ErrandsRun>& runs, const Axes& axes) {
  return maps_of(levels, runs, axes);
}

}  // namespace lab
