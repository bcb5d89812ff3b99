#include "pictures/svg.hpp"

#include <algorithm>
#include <cmath>

#include "pictures/palette.hpp"
#include "text.hpp"

namespace lab {
namespace {

/// To a tenth of a pixel.
std::string number(float value) {
  constexpr float farthest = 1e7F;
  const long tenths = std::isnan(value) ? 0 : std::lround(std::clamp(value, -farthest, farthest) * 10.0F);
  std::string text = (tenths < 0 ? "-" : "") + std::to_string(std::labs(tenths) / 10);
  if (tenths % 10 != 0) text += "." + std::to_string(std::labs(tenths) % 10);
  return text;
}

std::string attribute(const char* name, const std::string& value) {
  return std::string(" ") + name + "=\"" + escaped(value) + "\"";
}

std::string attribute(const char* name, float value) { return attribute(name, number(value)); }

std::string box_attributes(glm::vec2 corner, glm::vec2 size) {
  return attribute("x", corner.x) + attribute("y", corner.y) + attribute("width", size.x) + attribute("height", size.y);
}

std::string paint_and_close(const Paint& paint) {
  std::string text = attribute("fill", paint.fill);
  if (paint.stroke != "none") text += attribute("stroke", paint.stroke) + attribute("stroke-width", paint.width);
  if (paint.opacity < 1.0F) text += attribute("opacity", fixed(paint.opacity));
  if (paint.dashed) text += attribute("stroke-dasharray", "3 4");
  return text + "/>\n";
}

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

/// The bytes of the character that starts here; zero if XML does not allow it.
std::size_t character_length(const std::string& text, std::size_t at) {
  const unsigned lead = static_cast<unsigned char>(text[at]);
  if (lead < 0x80U) return lead >= 0x20U || lead == '\t' || lead == '\n' || lead == '\r' ? 1 : 0;
  if (lead < 0xC2U || lead > 0xF4U) return 0;
  std::size_t length = 2;
  unsigned least = 0x80U;
  if (lead >= 0xE0U) {
    length = lead >= 0xF0U ? 4 : 3;
    least = lead >= 0xF0U ? 0x10000U : 0x800U;
  }
  unsigned code = lead & (0x7FU >> length);
  for (std::size_t i = at + 1; i < at + length; ++i) {
    if (i >= text.size() || !continues_character(text[i])) return 0;
    code = (code << 6U) | (static_cast<unsigned char>(text[i]) & 0x3FU);
  }
  const bool reserved = (code >= 0xD800U && code <= 0xDFFFU) || code == 0xFFFEU || code == 0xFFFFU;
  return code >= least && code <= 0x10FFFFU && !reserved ? length : 0;
}

/// Where the text is after this many more characters.
std::size_t advanced(const std::string& text, std::size_t at, std::size_t characters) {
  for (; characters > 0 && at < text.size(); --characters) at += std::max<std::size_t>(1, character_length(text, at));
  return at;
}

}  // namespace

std::string escaped(const std::string& text) {
  std::string safe;
  for (std::size_t at = 0; at < text.size(); at = advanced(text, at, 1)) {
    const std::size_t length = character_length(text, at);
    switch (text[at]) {
      case '&': safe += "&amp;"; break;
      case '<': safe += "&lt;"; break;
      case '>': safe += "&gt;"; break;
      case '"': safe += "&quot;"; break;
      case '\'': safe += "&#39;"; break;
      default: safe += length == 0 ? "\uFFFD" : text.substr(at, length);
    }
  }
  return safe;
}

std::vector<std::string> wrapped(const std::string& text, std::size_t columns, std::size_t most_lines) {
  std::vector<std::string> lines;
  std::size_t at = 0;
  while (at < text.size() && lines.size() < most_lines) {
    std::size_t end = advanced(text, at, columns);
    const std::size_t space = text.rfind(' ', end);
    if (end < text.size() && space != std::string::npos && space > at) end = space;
    lines.push_back(text.substr(at, end - at));
    at = std::min(text.find_first_not_of(' ', end), text.size());
  }
  if (at < text.size() && !lines.empty()) lines.back() += "\u2026";
  return lines;
}

std::string path_data(const Outline& outline, bool closed) {
  std::string data;
  std::string last;
  std::size_t points = 0;
  for (const glm::vec2 point : outline) {
    const std::string pair = number(point.x) + "," + number(point.y);
    if (pair == last) continue;
    data += (points++ == 0 ? "M" : " ") + pair;
    last = pair;
  }
  if (points < 2) return "";
  return closed ? data + "Z" : data;
}

void Svg::path(const std::string& data, const Paint& paint) {
  if (!data.empty()) body_ += "<path" + attribute("d", data) + paint_and_close(paint);
}

void Svg::circle(glm::vec2 center, float radius, const Paint& paint) {
  body_ += "<circle" + attribute("cx", center.x) + attribute("cy", center.y) + attribute("r", radius) +
           paint_and_close(paint);
}

void Svg::rectangle(glm::vec2 corner, glm::vec2 size, float rounding, const Paint& paint) {
  body_ += "<rect" + box_attributes(corner, size) + attribute("rx", rounding) + paint_and_close(paint);
}

void Svg::text(glm::vec2 at, const std::string& words, const Font& font) {
  body_ += "<text" + attribute("x", at.x) + attribute("y", at.y) + attribute("font-size", font.size) +
           attribute("fill", font.color);
  if (font.align != Font::Align::start) {
    body_ += attribute("text-anchor", font.align == Font::Align::end ? "end" : "middle");
  }
  if (font.bold) body_ += attribute("font-weight", "bold");
  body_ += ">" + escaped(words) + "</text>\n";
}

void Svg::inset(glm::vec2 corner, glm::vec2 size, const Svg& content) {
  body_ += "<svg" + box_attributes(corner, size) + ">\n" + content.body_ + "</svg>\n";
}

void Svg::group(const std::string& name, const Svg& content, const std::string& tip) {
  if (content.body_.empty()) return;
  body_ += "<g" + attribute("class", name) + ">";
  if (!tip.empty()) body_ += "<title>" + escaped(tip) + "</title>";
  body_ += content.body_ + "</g>\n";
}

void Svg::define(const std::string& id, const Svg& content) {
  body_ += "<defs><g" + attribute("id", id) + ">\n" + content.body_ + "</g></defs>\n";
}

void Svg::use(const std::string& id) { body_ += "<use" + attribute("xlink:href", "#" + id) + "/>\n"; }

std::string Svg::document(glm::vec2 size, const std::string& title) const {
  return R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img")" +
         attribute("width", size.x) + attribute("height", size.y) +
         attribute("viewBox", "0 0 " + number(size.x) + " " + number(size.y)) +
         R"( font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round" stroke-linecap="round">)" +
         "\n<title>" + escaped(title) + "</title>\n" + body_ + "</svg>\n";
}

Picture on_card(const Svg& content, glm::vec2 size, const std::string& title) {
  Picture picture{{}, size, title};
  picture.svg.rectangle(glm::vec2(0.5F), size - 1.0F, 12.0F, {palette::paper, palette::rule});
  picture.svg.group("content", content);
  return picture;
}

Picture stacked(const std::vector<Picture>& pictures) {
  constexpr float gap = 16.0F;
  Picture stack;
  for (const Picture& picture : pictures) {
    const float top = stack.size.y > 0.0F ? stack.size.y + gap : 0.0F;
    stack.svg.inset({0.0F, top}, picture.size, picture.svg);
    stack.size = {std::max(stack.size.x, picture.size.x), top + picture.size.y};
  }
  stack.title = pictures.size() == 1 ? pictures.front().title : "unwedge-lab";
  return stack;
}

float round_step(float most) {
  const float power = std::pow(10.0F, std::floor(std::log10(most)));
  for (const float digit : {5.0F, 2.0F}) {
    if (digit * power <= most) return digit * power;
  }
  return power;
}

}  // namespace lab
