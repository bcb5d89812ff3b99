#include "settings_code.hpp"

#include <charconv>
#include <cmath>
#include <type_traits>
#include <vector>

namespace testbed {
namespace {

template <class... Arguments>
std::string digits(Arguments... arguments) {
  std::array<char, 32> buffer{};
  return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), arguments...).ptr};
}

std::string literal(float value) {
  if (std::isnan(value)) return "NAN";
  if (std::isinf(value)) return value < 0.0F ? "-INFINITY" : "INFINITY";
  const std::string text = digits(value);
  return text + (text.find_first_of(".e") == std::string::npos ? ".0F" : "F");
}

std::vector<std::string> assignments(const unwedge::Settings& settings) {
  std::vector<std::string> lines;
  unwedge::for_each_setting(settings, [&](const unwedge::SettingInfo& info, auto value) {
    using Value = decltype(value);
    std::string text;
    if constexpr (std::is_enum_v<Value>) {
      const auto names = names_of(value);
      text = std::string("unwedge::") + names.type + "::" + names.values.at(static_cast<std::size_t>(value));
    } else if constexpr (std::is_same_v<Value, bool>) {
      text = value ? "true" : "false";
    } else if constexpr (std::is_same_v<Value, float>) {
      text = literal(value);
    } else {
      text = is_mask(info) ? "0x" + digits(value, 16) + "U" : digits(value);
    }
    lines.push_back(std::string("settings.") + info.name + " = " + text + ";\n");
  });
  return lines;
}

unwedge::Settings preset_of(const unwedge::Settings& settings) {
  switch (settings.role) {
    case unwedge::Role::agent: return unwedge::Settings::agent(settings.radius, settings.height);
    case unwedge::Role::classic: return unwedge::Settings::classic(settings.radius, settings.height);
    case unwedge::Role::player: break;
  }
  return unwedge::Settings::player(settings.radius, settings.height);
}

}  // namespace

std::string as_cpp(const unwedge::Settings& settings) {
  const std::string preset = names_of(settings.role).values.at(static_cast<std::size_t>(settings.role));
  std::string code = "auto settings = unwedge::Settings::" + preset + "(" + literal(settings.radius) + ", " +
                     literal(settings.height) + ");\n";
  const std::vector<std::string> tuned = assignments(settings);
  const std::vector<std::string> defaults = assignments(preset_of(settings));
  for (std::size_t i = 0; i < tuned.size(); ++i) {
    if (tuned[i] != defaults[i]) code += tuned[i];
  }
  return code;
}

}  // namespace testbed
