#include <fstream>
#include <iomanip>
#include <sstream>
#include <unwedge/settings_check.hpp>

#include "rig.hpp"

using namespace core;
using unwedge::check_settings;

TEST_CASE("the presets pass the check, for any size and unit") {
  const float metre = GENERATE(1.0F, 100.0F);
  const float radius = GENERATE(0.05F, 0.2F, 0.3F, 0.5F, 1.5F, 4.0F) * metre;
  const auto preset = GENERATE(&Settings::player, &Settings::agent, &Settings::rescue, &Settings::classic);
  const Settings settings = preset(radius, 4 * radius, unwedge::World{{0, 0, 1}, metre});
  for (const unwedge::Finding& finding : check_settings(settings)) FAIL_CHECK(finding.field << " at " << radius);
  CHECK(settings.world.gravity == Approx(9.81F * metre));
}

TEST_CASE("a step accepts the presets up to a radius of 1000 m") {
  const float metre = GENERATE(1.0F, 100.0F);
  const float radius = GENERATE(0.001F, 10.0F, 126.0F, 500.0F, 1000.0F) * metre;
  const auto preset = GENERATE(&Settings::player, &Settings::agent, &Settings::rescue, &Settings::classic);
  CAPTURE(metre, radius);
  unwedge::Guard guard(preset(radius, 4 * radius, unwedge::World{{0, 1, 0}, metre}));
  CHECK(guard.step(MockWorld(), walking(vec3(0), {1, 0, 0})).cause == std::string());
}

TEST_CASE("the check names each odd field with the range that works") {
  Settings settings = player();
  settings.probe_scale = 1.3F;
  settings.lookahead_time = 0.15F;
  CHECK(check_settings(settings).size() == 1);
  const unwedge::Findings findings = check_settings(settings, 0.2F);
  REQUIRE(findings.size() == 2);
  CHECK_FALSE(findings.find("probe_scale")->invalid);
  CHECK(findings.find("probe_scale")->value == Approx(1.3));
  CHECK(findings.find("probe_scale")->high == Approx(1.2));
  CHECK(findings.find("lookahead_time")->low == Approx(0.4));
}

TEST_CASE("the check lists all that a step would refuse") {
  Settings settings = player();
  settings.max_slope = 45;  // Degrees, by mistake.
  settings.ray_count = 20;
  settings.cooldown = std::nanf("");
  settings.lookahead_cut[5] = 2;
  const unwedge::Findings findings = check_settings(settings);
  CHECK(findings.size() == 4);
  for (const unwedge::Finding& finding : findings) CHECK(finding.invalid);
  CHECK(findings.find("ray_count")->high == 12);
  CHECK(unwedge::Guard(settings).step(with_floor(), walking(vec3(0), vec3(0))).cause ==
        std::string("settings.max_slope"));
}

TEST_CASE("a broken world or radius is one finding, not one for all that is measured in it") {
  Settings settings = player();
  SECTION("up") { settings.world.up = vec3(0); }
  SECTION("radius") { settings.radius = -1; }
  CHECK(check_settings(settings).size() == 1);
}

TEST_CASE("every value in a working range is one that a step accepts") {
  Settings settings = player();
  const MockWorld world = with_floor();
  unwedge::for_each_setting(settings, [&](const unwedge::SettingInfo& info, auto& field) {
    using Field = std::decay_t<decltype(field)>;
    if constexpr (std::is_same_v<Field, float> || std::is_same_v<Field, std::uint32_t>) {
      const std::string name = info.name;
      if (name == "radius" || name == "world.units_per_metre") return;  // The other ranges follow from these.
      const Field before = field;
      for (const double end : {info.low, info.high}) {
        field = static_cast<Field>(end);
        CHECK(unwedge::Guard(settings).step(world, walking(vec3(0), {1, 0, 0})).cause == std::string());
      }
      field = before;
    }
  });
}

TEST_CASE("the manual lists every setting with its default and its help") {
  std::ifstream file(UNWEDGE_SOURCE_DIR "/docs/settings.md");
  std::ostringstream manual;
  manual << file.rdbuf();
  const Settings settings = player();
  unwedge::for_each_setting(settings, [&](const unwedge::SettingInfo& info, const auto& field) {
    std::ostringstream row;
    row << "| `" << info.name << "` | " << info.unit << " | " << std::setprecision(3);
    if constexpr (std::is_arithmetic_v<std::decay_t<decltype(field)>>) {
      if (info.low != info.high) row << field << " |";
    }
    const std::string text = manual.str();
    const std::size_t start = text.find(row.str());
    INFO(row.str() << " ... | " << info.help << " |");
    CHECK(start != std::string::npos);
    if (start == std::string::npos) return;
    CHECK_THAT(text.substr(start, text.find('\n', start) - start),
               ContainsSubstring(std::string("| ") + info.help + " |"));
  });
}
