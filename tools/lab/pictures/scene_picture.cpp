#include "pictures/scene_picture.hpp"

#include <algorithm>

#include "pictures/framing.hpp"
#include "pictures/marks.hpp"
#include "pictures/palette.hpp"
#include "pictures/pictures.hpp"
#include "pictures/scenery.hpp"
#include "plane.hpp"
#include "text.hpp"

namespace lab {
namespace {

constexpr float page_width = 1000.0F;
constexpr float margin = 22.0F;
constexpr float gutter = 16.0F;
constexpr float line_height = 16.0F;
constexpr Font caption{11.0F, palette::faint_ink};

/// What all columns share.
struct Sheet {
  const Scene& scene;
  Framing framing;
  std::string id;
  float seconds = 0.0F;
};

/// Returns the height that it took.
float draw_heading(Svg& svg, const Scene& scene, const Setup& setup) {
  float y = 36.0F;
  for (const std::string& line : wrapped(scene.name, 50, 1))
    svg.text({margin, y}, line, {19.0F, palette::ink, {}, true});
  const std::string role = scene.character.role == Role::npc ? "an agent" : "a player";
  svg.text({page_width - margin, y}, role + " on " + setup.host + ", " + conditions_of(setup),
           {13.0F, palette::faint_ink, Font::Align::end});
  y += 4.0F;
  for (const std::string& line : wrapped(scene.about, 135, 4))
    svg.text({margin, y += 18.0F}, line, {14.0F, palette::faint_ink});
  return y + 16.0F;
}

void draw_verdict(Svg& svg, glm::vec2 corner, float width, const Track& track) {
  const bool passed = track.verdict.passed();
  svg.text(corner + glm::vec2(0.0F, 16.0F), palette::name_of(track.setup.assist),
           {16.0F, palette::color_of(track.setup.assist), {}, true});
  Svg badge;
  badge.rectangle(corner + glm::vec2(width - 66.0F, 0.0F), {66.0F, 21.0F}, 10.5F,
                  filled(passed ? palette::passed : palette::failed));
  badge.text(corner + glm::vec2(width - 33.0F, 14.7F), passed ? "passed" : "failed",
             {12.0F, "#fff", Font::Align::middle, true});
  svg.group("verdict", badge);
}

/// The world's x and z, which the view may have turned.
void draw_compass(Svg& svg, const View& above) {
  const glm::vec2 origin(above.size.x - 23.0F, 22.0F);
  for (const auto& [name, axis] : {std::pair{"x", glm::vec3(1, 0, 0)}, std::pair{"z", glm::vec3(0, 0, 1)}}) {
    const glm::vec2 way(glm::dot(axis, above.right), -glm::dot(axis, above.up));
    svg.line({origin, origin + 10.0F * way}, stroked(palette::edge, 1.0F));
    svg.text(origin + 16.0F * way + glm::vec2(0.0F, 3.0F), name, {10.0F, palette::faint_ink, Font::Align::middle});
  }
}

void define_backgrounds(Svg& svg, const Sheet& sheet) {
  const auto& [above, side] = sheet.framing;
  const float headroom = 0.49F * sheet.scene.character.size.height;
  Svg plan = draw_scenery(above, sheet.scene.shapes, sheet.seconds, headroom);
  const float cut_line = above.pixel(side.center).y;
  for (const float x : {0.0F, above.size.x - 9.0F}) {
    plan.line({{x, cut_line}, {x + 9.0F, cut_line}}, stroked(palette::edge, 2.0F));
  }
  draw_compass(plan, above);
  svg.define(sheet.id + "-above", plan);
  svg.define(sheet.id + "-side", draw_scenery(side, sheet.scene.shapes, sheet.seconds, headroom));
}

/// Moves `corner` down, past the panel.
void draw_panel(Svg& svg, glm::vec2& corner, glm::vec2 size, const Svg& content, const std::string& label) {
  svg.text(corner + glm::vec2(0.0F, 12.0F), label, caption);
  corner.y += 17.0F;
  svg.rectangle(corner, size, 0.0F, filled(palette::backdrop));
  svg.inset(corner, size, content);
  svg.rectangle(corner, size, 0.0F, stroked(palette::rule, 1.0F));
  corner.y += size.y + 5.0F;
}

Svg draw_view(const Sheet& sheet, const View& view, const Track& track) {
  Svg svg;
  svg.use(sheet.id + (view.from_above() ? "-above" : "-side"));
  draw_track(svg, view, sheet.scene, track);
  draw_goals(svg, view, sheet.scene);
  return svg;
}

/// Returns where it ends.
float draw_column(Svg& svg, glm::vec2 corner, const Sheet& sheet, const Track& track) {
  const auto& [above, side] = sheet.framing;
  const float width = above.size.x;
  draw_verdict(svg, corner, width, track);
  corner.y += 24.0F;
  draw_panel(svg, corner, above.size, draw_view(sheet, above, track), "from above");
  draw_panel(svg, corner, side.size, draw_view(sheet, side, track), "from the side");

  const glm::vec2 chart(width, 54.0F);
  const float top_speed = std::max(sheet.scene.character.speed, 0.1F);
  draw_panel(svg, corner, chart, draw_speed(chart, track, top_speed, sheet.seconds),
             "speed over " + fixed(sheet.seconds, 1) + " s (grey: wanted)");

  const auto columns = static_cast<std::size_t>(width / 6.0F);
  for (const std::string& line : wrapped(join(track.verdict.failures, "; "), columns, 4)) {
    corner.y += line_height;
    svg.text(corner - glm::vec2(0.0F, 3.0F), line, {11.5F, palette::failed});
  }
  return corner.y;
}

}  // namespace

std::string conditions_of(const Setup& setup) {
  std::string text = std::to_string(setup.hz) + " Hz";
  if (setup.inertia) text += ", inertia";
  if (setup.pass_contacts) text += ", the engine's contacts";
  if (setup.detail_level == unwedge::DetailLevel::medium) text += ", medium detail";
  if (setup.detail_level == unwedge::DetailLevel::low) text += ", low detail";
  return text;
}

Picture scene_picture(const Scene& scene, const std::vector<Track>& tracks, const std::string& id) {
  if (tracks.empty()) return {};
  const auto count = static_cast<float>(tracks.size());
  const float width = std::floor((page_width - 2.0F * margin - gutter * (count - 1.0F)) / count);
  Sheet sheet{scene, frame(scene, tracks, width), id};
  for (const Track& track : tracks) sheet.seconds = std::max(sheet.seconds, track.seconds());

  Svg svg;
  define_backgrounds(svg, sheet);
  glm::vec2 corner(margin, draw_heading(svg, scene, tracks.front().setup));
  float bottom = 0.0F;
  for (const Track& track : tracks) {
    Svg column;
    bottom = std::max(bottom, draw_column(column, corner, sheet, track));
    svg.group(std::string("assist-") + to_string(track.setup.assist), column);
    corner.x += width + gutter;
  }
  draw_legend(svg, {margin + 6.0F, bottom + 22.0F});
  draw_scale(svg, {page_width - margin, bottom + 25.0F}, sheet.framing.above.scale);
  return on_card(svg, {page_width, bottom + 46.0F}, scene.name);
}

std::string scenes_svg(const std::vector<Scene>& scenes, const std::vector<SceneRun>& runs) {
  std::vector<Picture> pictures;
  pictures.reserve(scenes.size());
  for (const Scene& scene : scenes) {
    pictures.push_back(scene_picture(scene, tracks_of(scene, runs), "s" + std::to_string(pictures.size())));
  }
  return stacked(pictures).document();
}

}  // namespace lab
