// The setup check must keep quiet in a game that is set up correctly, whatever befalls the character.
#include "formats/level_file.hpp"
#include "formats/scene_file.hpp"
#include "game.hpp"
#include "lab/fixtures.hpp"
#include "levels/roam.hpp"
#include "support/catch.hpp"
#include "variants/variants.hpp"

using namespace lab;

namespace {

test::Wiring correct_wiring(const std::string& host) {
  test::Wiring wiring;
  // PhysX really takes steps of twice its step offset, and the check rightly says so. A correct game tells the guard.
  if (host == "physx-controller")
    wiring.change_settings = [](unwedge::Settings& settings) { settings.step_height *= 2; };
  return wiring;
}

void expect_quiet_roam(double minutes) {
  const Level level = read_level(test::example("levels/rubble.obj"));
  for (const std::string& host : host_names()) {
    CAPTURE(host);
    Driver driver({host}, {level.mesh}, level_character(level, Role::player));
    std::vector<test::Complaint> complaints;
    test::wire_up(driver, correct_wiring(host), complaints);
    roam(level, driver, 1, minutes);
    CHECK(text_of(complaints) == "");
  }
}

void expect_quiet_play(const std::vector<Scene>& scenes, int hz = 60) {
  for (const Scene& scene : scenes) {
    for (const std::string& host : host_names()) {
      CAPTURE(scene.name, host, hz);
      Driver driver({host, Assist::guard, hz}, scene.shapes, scene.character);
      std::vector<test::Complaint> complaints;
      test::wire_up(driver, correct_wiring(host), complaints);
      play(scene, driver);
      CHECK(text_of(complaints) == "");
    }
  }
}

}  // namespace

TEST_CASE("an hour of roaming, shared between the hosts, draws no complaint") {
  expect_quiet_roam(60.0 / static_cast<double>(host_names().size()));
}

// Too slow for every build: run `setup_tests [long]`.
TEST_CASE("an hour of roaming on every host draws no complaint", "[.long]") { expect_quiet_roam(60.0); }

TEST_CASE("respawning on a higher floor is no climb") {
  Scene scene = test::open_floor(0);
  scene.shapes.push_back(test::box({2, 0, -5}, {9, 1, 5}));
  for (const std::string& host : host_names()) {
    CAPTURE(host);
    Driver driver({host}, scene.shapes, scene.character);
    std::vector<test::Complaint> complaints;
    test::wire_up(driver, {}, complaints);
    for (int life = 0; life < 8; ++life) {
      driver.respawn(life % 2 == 0 ? glm::vec3(0.0F) : glm::vec3(5, 1, 0));
      for (int step = 0; step < 10; ++step) driver.step({});
    }
    CHECK(text_of(complaints) == "");
  }
}

TEST_CASE("being buried, crushed or wedged draws no complaint") {
  expect_quiet_play(
      read_scenes({test::example("scenes"), test::example("scenes/everyday"), test::example("scenes/props")}),
      GENERATE(60, 20));
}

TEST_CASE("a shaft or a lift that squeezes the character into the floor draws no complaint") {
  for (std::uint32_t number = 0; number < 4; ++number) {
    expect_quiet_play({make_variant("sealed", 7, number), make_variant("crusher", 5, number)});
  }
}
