// Every setting that is a plain number, with the name that a refusal must give.
#pragma once

#include <string>
#include <type_traits>
#include <unwedge/settings_table.hpp>
#include <vector>

namespace properties {

struct SettingField {
  std::string cause;
  float* value;
};

/// The fields point into `settings`.
inline std::vector<SettingField> setting_fields(unwedge::Settings& settings) {
  std::vector<SettingField> fields;
  unwedge::for_each_setting(settings, [&](const unwedge::SettingInfo& info, auto& field) {
    if constexpr (std::is_same_v<decltype(field), float&>) {
      fields.push_back({std::string("settings.") + info.name, &field});
    }
  });
  return fields;
}

}  // namespace properties
