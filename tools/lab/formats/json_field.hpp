// Strict reading of JSON: every value knows its place, so every error can name it.
#pragma once

#include <cstddef>
#include <glm/glm.hpp>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lab {

/// The most items that the arrays under one key may hold in a whole document.
struct ItemLimit {
  std::string_view key;    ///< Empty for the array at the top level.
  std::string_view items;  ///< What a message calls them.
  std::size_t most = 0;
};

/// A value in a JSON document. Every call throws BadInput if the value is not what was asked for.
class Field {
 public:
  /// Allows comments. `source` is the file's name, for messages. The limits are checked before anything is built.
  static Field parse(const std::string& text, const std::string& source,
                     const std::vector<ItemLimit>& item_limits = {});

  [[noreturn]] void refuse(const std::string& why) const;

  bool is_array() const;
  /// Refuses an object with any other key, and suggests the nearest.
  void allow_keys(const std::vector<std::string_view>& keys) const;
  /// Refuses a document whose "format" is missing or above `newest`.
  void require_format(int newest) const;
  Field at(const std::string& key) const;
  std::optional<Field> find(const std::string& key) const;

  /// The length of an array, which must be in this range.
  std::size_t size(std::size_t least, std::size_t most) const;
  Field at(std::size_t index) const;

  bool boolean() const;
  std::string text() const;
  /// The position of this string among `words`.
  std::size_t one_of(const std::vector<std::string_view>& words) const;
  float number(float least, float most) const;
  /// A whole number below `count`.
  std::size_t index_below(std::size_t count) const;
  /// Each component is at most `most` from zero.
  glm::vec2 vec2(float most) const;
  glm::vec3 vec3(float most) const;

 private:
  struct Document;
  Field(std::shared_ptr<const Document> document, const nlohmann::json& value, std::string place);
  void require(bool holds, const std::string& kind) const;

  std::shared_ptr<const Document> document_;
  const nlohmann::json* value_;
  std::string place_;
};

}  // namespace lab
