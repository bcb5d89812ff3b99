// Reads the `v` and `f` statements of an OBJ file. General loaders read a bad number as zero, name no line for a bad
// index and have no limits, so a damaged level would be measured as if it were whole.
#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "formats/files.hpp"
#include "formats/level_file.hpp"
#include "formats/limits.hpp"
#include "formats/triangulate.hpp"
#include "text.hpp"

namespace lab {
namespace {

/// Statements of the OBJ format, and of common extensions, that do not bear on collision with polygons.
constexpr std::array<std::string_view, 40> ignored_statements{
    "vt",     "vn",     "vp",     "vw",   "vc",     "g",        "o",        "s",    "mg",         "usemtl",
    "mtllib", "l",      "p",      "t",    "cstype", "deg",      "bmat",     "step", "curv",       "curv2",
    "surf",   "parm",   "trim",   "hole", "scrv",   "sp",       "end",      "con",  "bevel",      "ctech",
    "stech",  "maplib", "usemap", "call", "csh",    "c_interp", "d_interp", "lod",  "shadow_obj", "trace_obj"};

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

/// Hands out the words of a text, a line at a time. Lines end in LF, CRLF or CR.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  /// Moves to the next line, if there is one.
  bool advance() {
    if (rest_.empty()) return false;
    ++number_;
    std::size_t length = 0;
    while (length < rest_.size() && rest_[length] != '\n' && rest_[length] != '\r') ++length;
    words_ = rest_.substr(0, length);
    rest_.remove_prefix(std::min(rest_.size(), length + (rest_.substr(length, 2) == "\r\n" ? 2 : 1)));

    words_ = words_.substr(0, words_.find('#'));
    while (!words_.empty() && is_blank(words_.back())) words_.remove_suffix(1);
    ends_in_backslash_ = !words_.empty() && words_.back() == '\\';
    if (ends_in_backslash_) words_.remove_suffix(1);
    return true;
  }

  /// Empty at the end of the line.
  std::string_view take_word() {
    while (!words_.empty() && is_blank(words_.front())) words_.remove_prefix(1);
    std::size_t length = 0;
    while (length < words_.size() && !is_blank(words_[length])) ++length;
    const std::string_view word = words_.substr(0, length);
    words_.remove_prefix(length);
    return word;
  }

  /// Empty at the end of the statement, which a backslash carries on to the next line.
  std::string_view take_argument() {
    std::string_view word = take_word();
    while (word.empty() && ends_in_backslash_ && advance()) word = take_word();
    return word;
  }

  std::size_t number() const { return number_; }
  bool ends_in_backslash() const { return ends_in_backslash_; }

 private:
  std::string_view rest_;
  std::string_view words_;
  std::size_t number_ = 0;
  bool ends_in_backslash_ = false;
};

template <class Number>
std::optional<Number> to_number(std::string_view word) {
  if (!word.empty() && word.front() == '+') word.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  return error == std::errc{} && end == word.data() + word.size() ? std::optional(value) : std::nullopt;
}

/// A byte that is not printable ASCII is shown by its code, as the file's encoding is unknown.
std::string quote(std::string_view word) {
  constexpr std::size_t longest = 40;
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string shown;
  for (const char letter : word.substr(0, longest)) {
    const auto code = static_cast<unsigned char>(letter);
    shown +=
        std::isprint(code) != 0 ? std::string{letter} : std::string{'<', digits[code / 16], digits[code % 16], '>'};
  }
  return '"' + shown + '"';
}

class ObjReader {
 public:
  ObjReader(std::string_view text, std::string source, const Axes& axes)
      : lines_(text), source_(std::move(source)), axes_(axes) {}

  Shape read(std::ostream& warnings) {
    read_statements();
    if (highest_index_ > vertex_count()) refuse_index(highest_index_, line_of_highest_index_);

    std::size_t squared_corners = 0;
    for (const std::size_t size : face_sizes_) squared_corners += size * size;
    if (squared_corners > limits::squared_corners) {
      throw BadInput(source_ + ": too many faces with hundreds of corners; export it as triangles");
    }

    mesh_.kind = Shape::Kind::mesh;
    auto corner = corners_.begin();
    for (const std::uint16_t size : face_sizes_) {
      add_polygon(mesh_, {corner, corner + size});
      corner += size;
    }
    if (mesh_.triangles.empty()) throw BadInput(source_ + ": holds no faces");
    if (short_faces_ > 0) {
      warnings << "warning: " << place(line_of_first_short_face_) << "left out a face of fewer than three corners"
               << (short_faces_ > 1 ? ", and " + std::to_string(short_faces_ - 1) + " more after it" : "") << '\n';
    }
    return std::move(mesh_);
  }

 private:
  /// A name may end in a backslash, as a Windows folder and some Shift-JIS letters do. So the line after one may go on
  /// with an ignored statement, but a vertex or a face there still counts.
  void read_statements() {
    for (bool may_go_on = false; lines_.advance(); may_go_on = lines_.ends_in_backslash()) {
      const std::string_view keyword = lines_.take_word();
      if (keyword == "v") {
        read_vertex();
      } else if (keyword == "f") {
        read_face();
      } else if (!keyword.empty() && !may_go_on &&
                 std::find(ignored_statements.begin(), ignored_statements.end(), keyword) == ignored_statements.end()) {
        refuse(quote(keyword) + " is not an OBJ statement");
      }
    }
  }

  /// A weight or a colour may follow the three coordinates.
  void read_vertex() {
    if (mesh_.vertices.size() == limits::vertices) refuse_size("vertices", limits::vertices);
    glm::vec3 vertex(0.0F);
    for (int axis = 0; axis < 3; ++axis) vertex[axis] = coordinate(lines_.take_argument());
    mesh_.vertices.push_back(axes_.convert(vertex));
  }

  /// Exporters that follow the user's locale write a decimal comma.
  float coordinate(std::string_view word) {
    if (word.empty()) refuse("a vertex needs three coordinates");
    std::optional<double> value = to_number<double>(word);
    if (value) {
      has_points_ = has_points_ || word.find('.') != std::string_view::npos;
    } else {
      std::string with_point(word);
      std::replace(with_point.begin(), with_point.end(), ',', '.');
      value = to_number<double>(with_point);
      has_commas_ = true;
    }
    if (!value && word.find("\xE2\x88\x92") != std::string_view::npos) {
      refuse("a number has the Unicode minus sign, U+2212; write a hyphen, as in -1.25");
    }
    if (!value || !std::isfinite(*value)) refuse(quote(word) + " is not a number, such as -1.25");
    // Beside decimal points, the comma of 1,250 could as well mark thousands.
    if (has_points_ && has_commas_)
      refuse(quote(word) + ": the file mixes decimal points and commas; use points alone");
    if (std::abs(*value) > limits::coordinate / axes_.metres_per_unit) {
      refuse(quote(word) + " is beyond the limit of " + brief(limits::coordinate) + " m; check --units");
    }
    return static_cast<float>(*value);
  }

  /// Faces are cut into triangles at the end, as their vertices may come after them.
  void read_face() {
    static_assert(limits::polygon_corners <= UINT16_MAX);
    std::size_t size = 0;
    for (std::string_view word = lines_.take_argument(); !word.empty(); word = lines_.take_argument()) {
      if (++size > limits::polygon_corners) refuse_size("corners in a face", limits::polygon_corners);
      corners_.push_back(vertex_index(word));
    }
    if (size < 3) {
      corners_.resize(corners_.size() - size);
      if (short_faces_++ == 0) line_of_first_short_face_ = lines_.number();
      return;
    }
    face_sizes_.push_back(static_cast<std::uint16_t>(size));
    triangle_count_ += size - 2;
    if (triangle_count_ > limits::triangles) refuse_size("triangles", limits::triangles);
  }

  /// From 0. The file counts from 1, or back from its latest vertex.
  std::uint32_t vertex_index(std::string_view corner) {
    const auto index = to_number<long long>(corner.substr(0, corner.find('/')));
    if (!index) refuse(quote(corner) + " is not a vertex index");
    if (*index == 0 || *index < -vertex_count()) refuse_index(*index, lines_.number());
    if (*index > highest_index_) {
      highest_index_ = *index;
      line_of_highest_index_ = lines_.number();
    }
    return static_cast<std::uint32_t>(*index > 0 ? *index - 1 : vertex_count() + *index);
  }

  long long vertex_count() const { return static_cast<long long>(mesh_.vertices.size()); }
  std::string place(std::size_t line) const { return source_ + ": line " + std::to_string(line) + ": "; }

  [[noreturn]] void refuse(const std::string& why) const { throw BadInput(place(lines_.number()) + why); }
  [[noreturn]] void refuse_index(long long index, std::size_t line) const {
    throw BadInput(place(line) + "index " + std::to_string(index) + " is out of range: there are " +
                   std::to_string(vertex_count()) + " vertices, counted from 1");
  }
  [[noreturn]] void refuse_size(const std::string& things, std::size_t limit) const {
    refuse("more " + things + " than the limit of " + std::to_string(limit));
  }

  Lines lines_;
  std::string source_;
  Axes axes_;
  Shape mesh_;
  std::vector<std::uint32_t> corners_;  // Of all faces, one after the other.
  std::vector<std::uint16_t> face_sizes_;
  std::size_t triangle_count_ = 0;
  long long highest_index_ = 0;
  std::size_t line_of_highest_index_ = 0;
  std::size_t short_faces_ = 0;
  std::size_t line_of_first_short_face_ = 0;
  bool has_points_ = false;
  bool has_commas_ = false;
};

}  // namespace

Shape parse_obj(const std::string& text, const std::string& source, const Axes& axes, std::ostream& warnings) {
  return ObjReader(text, source, axes).read(warnings);
}

}  // namespace lab
