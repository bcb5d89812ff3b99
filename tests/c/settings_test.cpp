#include <cmath>
#include <set>
#include <string>
#include <unwedge/c/detail/named_settings.hpp>

#include "rig.hpp"

using namespace c_tests;
using unwedge::detail::c::settings_in;

TEST_CASE_METHOD(Rig, "each preset gives every setting of the table its value in C++") {
  using unwedge::Settings;
  unwedge::World centimetres;
  centimetres.units_per_metre = 100;
  uint32_t preset = 0;
  for (const auto make : {Settings::player, Settings::agent, Settings::rescue, Settings::classic}) {
    REQUIRE(unwedge_preset(&settings, preset++, 40, 180, 100) == UNWEDGE_OK);
    std::set<std::string> listed;
    for (uint32_t i = 0; unwedge_setting_name(i) != nullptr; ++i) listed.insert(unwedge_setting_name(i));
    const Settings expected = make(40, 180, centimetres);
    unwedge::for_each_setting(expected, [&](const unwedge::SettingInfo& info, auto field) {
      CAPTURE(info.name);
      double value = -1;
      CHECK(unwedge_get(&settings, info.name, &value) == UNWEDGE_OK);
      CHECK(value == static_cast<double>(field));
      CHECK(listed.erase(info.name) == 1);
    });
    CHECK(listed == std::set<std::string>{"world.up.x", "world.up.y", "world.up.z", "locked_axis.x", "locked_axis.y",
                                          "locked_axis.z"});
  }
}

TEST_CASE_METHOD(Rig, "names reach the vectors, the layers and the modes") {
  const std::pair<const char*, double> changes[] = {{"world.up.y", 0},
                                                    {"world.up.z", 1},
                                                    {"locked_axis.x", -1},
                                                    {"lookahead_cut[31]", 0.5},
                                                    {"mode_parts[3].rays", 1},
                                                    {"body", UNWEDGE_BODY_DYNAMIC},
                                                    {"yielding_layers", 0xFFFFFFFEU}};
  for (const auto& [name, value] : changes) CHECK(unwedge_set(&settings, name, value) == UNWEDGE_OK);
  const unwedge::Settings& chosen = settings_in(settings);
  CHECK(chosen.world.up == glm::vec3(0, 0, 1));
  CHECK(chosen.locked_axis == glm::vec3(-1, 0, 0));
  CHECK(chosen.lookahead_cut[31] == 0.5F);
  CHECK(chosen.parts(unwedge::Mode::climbing).rays);
  CHECK(!chosen.parts(unwedge::Mode::climbing).solver);
  CHECK(chosen.body == unwedge::Body::dynamic);
  CHECK(chosen.yielding_layers == 0xFFFFFFFEU);
}

TEST_CASE_METHOD(Rig, "unknown names, and values that a setting cannot hold, are refused") {
  const unwedge_settings before = settings;
  for (const char* name :
       {"", "skinn", "world.up", "lookahead_cut", "lookahead_cut[]", "lookahead_cut[32]", "lookahead_cut[3",
        "lookahead_cut[3]x", "lookahead_cut[18446744073709551617]", "mode_parts[8].rays", "mode_parts[1]"}) {
    check_error(unwedge_set(&settings, name, 1), UNWEDGE_ERROR_NAME, name);
  }
  check_error(unwedge_set(&settings, std::string(5000, 'x').c_str(), 1), UNWEDGE_ERROR_NAME, "no setting called xxx");
  const std::pair<const char*, double> changes[] = {{"skin", NAN},     {"skin", 1e300},      {"ray_count", 4.5},
                                                    {"ray_count", -1}, {"max_queries", 5e9}, {"role", 3},
                                                    {"body", 2},       {"on_crush", NAN},    {"allow_steering", 2}};
  for (const auto& [name, value] : changes) check_error(unwedge_set(&settings, name, value), UNWEDGE_ERROR_VALUE, name);
  CHECK(same_bytes(settings, before));
}
