#include "pictures/scenery.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <string>

#include "pictures/palette.hpp"

namespace lab {
namespace {

std::string mixed(glm::vec3 from, glm::vec3 to, float share) {
  const glm::vec3 color = glm::mix(from, to, share);
  std::string text = "#";
  for (int i = 0; i < 3; ++i) {
    const long value = std::lround(color[i]);
    text += "0123456789abcdef"[value / 16];
    text += "0123456789abcdef"[value % 16];
  }
  return text;
}

/// Slices of the view's depth, painted from far to near. Unlike sorting whole faces, this copes with faces that pass
/// through one another. One path a slice also leaves no seams between triangles.
class Slices {
 public:
  struct Slice {
    std::string gentle;
    std::string steep;
    std::set<std::string> lines;
  };
  static constexpr int count = 20;

  explicit Slices(const View& view) : view_(view) {}

  void add_face(const Facet& facet) {
    constexpr float edge_on = 1e-3F;
    if (glm::dot(facet.normal, view_.toward_viewer()) < edge_on) return;
    const bool steep = view_.from_above() && !is_walkable(facet);
    split(facet.corners, [&](Slice& slice, const Outline& outline) {
      (steep ? slice.steep : slice.gentle) += path_data(outline, true);
    });
  }

  void add_line(const Polygon& points) {
    split(points, [](Slice& slice, const Outline& outline) { slice.lines.insert(path_data(outline, false)); });
  }

  /// `paint_gentle` and `paint_steep` are given how near the slice is, from 0 to 1.
  template <class Gentle, class Steep>
  void draw(Svg& svg, Gentle paint_gentle, Steep paint_steep, const Paint& paint_lines) const {
    for (std::size_t i = 0; i < slices_.size(); ++i) {
      const float nearness = static_cast<float>(i) / (count - 1);
      std::string lines;
      for (const std::string& line : slices_[i].lines) lines += line;
      svg.path(slices_[i].steep, paint_steep(nearness));
      svg.path(slices_[i].gentle, paint_gentle(nearness));
      svg.path(lines, paint_lines);
    }
  }

 private:
  template <class Take>
  void split(const Polygon& whole, Take take) {
    const glm::vec3 toward = view_.toward_viewer();
    Polygon rest = view_.cropped(whole);
    for (int i = 0; i < count && !rest.empty(); ++i) {
      const float nearest = view_.cut() - view_.depth * static_cast<float>(count - 1 - i) / count;
      const auto beyond = [&](glm::vec3 point) { return glm::dot(point, toward) > nearest; };
      if (std::all_of(rest.begin(), rest.end(), beyond)) continue;
      take(slices_[static_cast<std::size_t>(i)], view_.pixels(clipped(rest, toward, nearest)));
      if (std::none_of(rest.begin(), rest.end(), beyond)) return;
      rest = clipped(rest, -toward, -nearest);
    }
  }

  View view_;
  std::array<Slice, count> slices_;
};

/// A hairline of the same colour closes the seams between slices.
Paint seamless(const std::string& color) { return {color, color, 0.6F}; }

std::string section_data(const View& view, const std::vector<Facet>& facets, float level, bool solid_only) {
  std::string data;
  for (const Contour& contour : section_of(facets, view.toward_viewer(), level)) {
    if (solid_only && !contour.solid) continue;
    if (!view.cropped(contour.points).empty()) data += path_data(view.pixels(contour.points), false);
  }
  return data;
}

std::string creases_data(const View& view, const std::vector<Facet>& facets) {
  std::set<std::string> lines;  // Edges that coincide would fill each other's dashes.
  for (auto [a, b] : creases_of(facets)) lines.insert(path_data(view.pixels(view.cropped({a, b})), false));
  std::string data;
  for (const std::string& line : lines) data += line;
  return data;
}

}  // namespace

Svg draw_scenery(const View& view, const std::vector<Shape>& shapes, float time, float headroom) {
  Slices slices(view);
  Svg hints;
  Svg cuts;
  for (const Shape& shape : shapes) {
    const std::vector<Facet> facets = facets_of(shape_at(shape, time));
    for (const Facet& facet : facets) slices.add_face(facet);
    for (const auto& [a, b] : creases_of(facets)) slices.add_line({a, b});

    const char* color = moves(shape) || is_loose(shape) ? palette::moving : palette::solid;
    if (is_loose(shape)) {  // Each run leaves it somewhere else, and all runs share this picture.
      hints.path(creases_data(view, facets), dashed(color));
      if (shape.kind == Shape::Kind::sphere) hints.path(section_data(view, facets, view.cut(), false), dashed(color));
      continue;
    }
    cuts.path(section_data(view, facets, view.cut(), true), filled(color));
    const std::string outline = section_data(view, facets, view.cut(), false);
    cuts.path(outline, stroked(color, 1.5F));
    if (moves(shape)) {
      hints.path(creases_data(view, facets_of(shape)), dashed(color));
      hints.path(creases_data(view, facets), stroked(color, 1.2F));
    } else if (view.from_above()) {
      const std::string overhead = section_data(view, facets, view.cut() + headroom, false);
      if (overhead != outline) hints.path(overhead, dashed(color));
    }
  }
  Svg svg;
  slices.draw(
      svg,
      [](float nearness) {
        return seamless(mixed({241, 244, 248}, {214, 222, 232}, nearness));
      },
      [](float nearness) {
        return seamless(mixed({140, 154, 176}, {214, 222, 232}, nearness));
      },
      stroked(palette::edge, 0.8F));
  svg.group("hints", hints);
  svg.group("cuts", cuts);
  return svg;
}

Svg draw_map(const View& view, const Shape& mesh) {
  constexpr float upright = 0.1F;
  Slices slices(view);
  const std::vector<Facet> facets = facets_of(mesh);
  for (const auto& [a, b] : creases_of(facets, false)) slices.add_line({a, b});
  for (const Facet& facet : facets) {
    if (std::abs(facet.normal.y) > upright) {
      slices.add_face(facet);
      continue;
    }
    // From above a wall is a line, drawn at the height of its top.
    Polygon wall = clipped(facet.corners, view.toward_viewer(), view.cut());
    if (wall.empty()) continue;
    const glm::vec3 along = glm::cross(facet.normal, view.toward_viewer());
    const auto highest = std::max_element(wall.begin(), wall.end(), [](glm::vec3 a, glm::vec3 b) { return a.y < b.y; });
    const float height = std::min(highest->y, view.cut());
    const auto [first, last] = std::minmax_element(
        wall.begin(), wall.end(), [&](glm::vec3 a, glm::vec3 b) { return glm::dot(a, along) < glm::dot(b, along); });
    slices.add_line({{first->x, height, first->z}, {last->x, height, last->z}});
  }
  Svg svg;
  slices.draw(
      svg,
      [](float nearness) {
        return filled(mixed({208, 221, 238}, {252, 240, 208}, nearness), 0.9F);
      },
      [](float nearness) {
        return filled(mixed({140, 154, 176}, {200, 190, 170}, nearness), 0.85F);
      },
      stroked(palette::solid, 0.6F, 0.7F));
  return svg;
}

}  // namespace lab
