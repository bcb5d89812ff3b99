// Numbers and points as text, for messages and logs.
#pragma once

#include <array>
#include <cstdio>
#include <glm/vec3.hpp>
#include <string>
#include <vector>

namespace lab {

inline std::string fixed(double value, int decimals = 2) {
  std::array<char, 64> buffer{};
  const int length = std::snprintf(buffer.data(), buffer.size(), "%.*f", decimals, value);
  const std::string text = length < 0 ? "?" : buffer.data();
  const bool minus_zero = text[0] == '-' && text.find_first_not_of("-0.") == std::string::npos;
  return text.substr(minus_zero ? 1 : 0);
}

/// Up to seven digits, with no trailing zeros.
inline std::string brief(double value) {
  std::array<char, 32> buffer{};
  const int length = std::snprintf(buffer.data(), buffer.size(), "%.7g", value);
  return length < 0 ? "?" : buffer.data();
}

inline std::string fixed(glm::vec3 point, int decimals = 2) {
  return "(" + fixed(point.x, decimals) + ", " + fixed(point.y, decimals) + ", " + fixed(point.z, decimals) + ")";
}

/// Writes control characters as JSON does, such as \u001b, so that a terminal shows them and does not obey them.
inline std::string printable(const std::string& text) {
  constexpr const char* digits = "0123456789abcdef";
  std::string shown;
  for (std::size_t i = 0; i < text.size(); ++i) {
    // In UTF-8, the controls from 0x80 to 0x9F follow the byte 0xC2.
    const bool two_bytes = text[i] == '\xC2' && (static_cast<unsigned char>(text[i + 1]) & 0xE0U) == 0x80U;
    const auto code = static_cast<unsigned char>(text[two_bytes ? ++i : i]);
    const bool control = two_bytes || code < 0x20U || code == 0x7FU;
    shown += control ? std::string{'\\', 'u', '0', '0', digits[code / 16U], digits[code % 16U]} : std::string{text[i]};
  }
  return shown;
}

inline std::string join(const std::vector<std::string>& parts, const std::string& separator) {
  std::string text;
  for (const std::string& part : parts) text += (text.empty() ? "" : separator) + part;
  return text;
}

}  // namespace lab
