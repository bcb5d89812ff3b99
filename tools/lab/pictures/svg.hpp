// Writes SVG. Positions are in pixels, with y downwards.
#pragma once

#include <cstddef>
#include <glm/vec2.hpp>
#include <string>
#include <vector>

namespace lab {

/// Safe between tags and in quoted attributes. Control characters and broken UTF-8, which XML forbids, are replaced.
std::string escaped(const std::string& text);

/// Lines of at most `columns` characters. The last ends in an ellipsis if more than `most_lines` were needed.
std::vector<std::string> wrapped(const std::string& text, std::size_t columns, std::size_t most_lines);

using Outline = std::vector<glm::vec2>;

/// Path data; empty if the outline shrinks to a point at the precision written.
std::string path_data(const Outline& outline, bool closed);

struct Paint {
  std::string fill = "none";
  std::string stroke = "none";
  float width = 1.0F;
  float opacity = 1.0F;
  bool dashed = false;
};

inline Paint filled(const std::string& color, float opacity = 1.0F) { return {color, "none", 1.0F, opacity}; }
inline Paint stroked(const std::string& color, float width, float opacity = 1.0F) {
  return {"none", color, width, opacity};
}
inline Paint dashed(const std::string& color, float width = 1.0F) { return {"none", color, width, 1.0F, true}; }

struct Font {
  enum class Align { start, middle, end };
  float size = 12.0F;
  const char* color = "";
  Align align = Align::start;
  bool bold = false;
};

class Svg {
 public:
  void path(const std::string& data, const Paint& paint);
  void line(const Outline& points, const Paint& paint) { path(path_data(points, false), paint); }
  void polygon(const Outline& points, const Paint& paint) { path(path_data(points, true), paint); }
  void circle(glm::vec2 center, float radius, const Paint& paint);
  void rectangle(glm::vec2 corner, glm::vec2 size, float rounding, const Paint& paint);
  /// `at` is on the baseline.
  void text(glm::vec2 at, const std::string& words, const Font& font);

  /// Places another drawing, cut off at `size`.
  void inset(glm::vec2 corner, glm::vec2 size, const Svg& content);
  /// `name` becomes the group's class, and `tip` its tooltip.
  void group(const std::string& name, const Svg& content, const std::string& tip = "");
  /// Stores a drawing once, for `use` to show many times.
  void define(const std::string& id, const Svg& content);
  void use(const std::string& id);

  /// As a file, or as an element of an HTML page.
  std::string document(glm::vec2 size, const std::string& title) const;

 private:
  std::string body_;
};

/// A drawing that knows its size.
struct Picture {
  Svg svg;
  glm::vec2 size{0.0F};
  std::string title;

  std::string document() const { return svg.document(size, title); }
};

/// On an opaque card, so that it reads the same on light and dark pages.
Picture on_card(const Svg& content, glm::vec2 size, const std::string& title);
Picture stacked(const std::vector<Picture>& pictures);

/// The greatest of 1, 2 or 5 times a power of ten that is not above `most`.
float round_step(float most);

}  // namespace lab
