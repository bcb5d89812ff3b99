// What the JSON writers share.
#pragma once

#include <array>
#include <charconv>
#include <glm/glm.hpp>
#include <nlohmann/json.hpp>
#include <string>

namespace lab {

using Json = nlohmann::ordered_json;

/// The shortest decimal that reads back as the same float: 0.1, where a plain cast would print 0.10000000149.
inline Json as_json(float value) {
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
  double shortest = value;
  std::from_chars(digits.data(), end, shortest);
  return shortest;
}

inline Json as_json(glm::vec2 v) { return Json::array({as_json(v.x), as_json(v.y)}); }
inline Json as_json(glm::vec3 v) { return Json::array({as_json(v.x), as_json(v.y), as_json(v.z)}); }

/// An object with one key a line, and one item a line in its arrays. Bytes that are not UTF-8 are replaced.
inline std::string document_text(const Json& document) {
  const auto line = [](const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); };
  std::string text;
  for (const auto& entry : document.items()) {
    text += (text.empty() ? "{\n  " : ",\n  ") + line(entry.key()) + ": ";
    if (!entry.value().is_array() || entry.value().empty()) {
      text += line(entry.value());
      continue;
    }
    const char* separator = "[\n    ";
    for (const Json& item : entry.value()) {
      text += separator + line(item);
      separator = ",\n    ";
    }
    text += "\n  ]";
  }
  return text + "\n}\n";
}

}  // namespace lab
