// The unstuck command on every host.
#include <unwedge/unstuck.hpp>

#include "formats/scene_file.hpp"
#include "lab/fixtures.hpp"
#include "support/catch.hpp"

using namespace lab;

namespace {

struct Watched {
  Scene scene;
  Driver driver;
  unwedge::Unstuck unstuck;

  /// It has played the scene.
  Watched(Scene played, const std::string& host)
      : scene(std::move(played)), driver(Setup{host}, scene.shapes, scene.character) {
    driver.set_observer([this](const Step& step) {
      unstuck.watch(*driver.assistant().settings(), driver.host().physics(), step.input, step.output);
    });
    play(scene, driver);
  }

  /// A place that is given must be free by the judge's geometry, and the character must stay on it.
  bool ask() {
    const auto place = unstuck.request(*driver.assistant().settings(), driver.host().physics(), driver.host().center());
    if (!place) return false;
    driver.respawn(*place - glm::vec3(0, scene.character.size.height / 2, 0));
    CHECK(driver.overlap_depth() < 0.045F);
    for (int i = 0; i < 20; ++i) driver.step({});
    CHECK(driver.host().grounded());
    CHECK(glm::distance(driver.host().center(), *place) < 0.3F);
    return true;
  }
};

}  // namespace

TEST_CASE("unstuck takes a player out of a pit that it has paced about") {
  Scene scene;
  scene.shapes = {test::box({-50, -3, -50}, {2, 0, 50}), test::box({-50, -4, -50}, {50, -3, 50})};
  scene.character.start = {-5, 0, 0};
  for (int leg = 0; leg < 30; ++leg) {
    Phase& phase = scene.script.emplace_back();
    phase.seconds = 2;
    phase.toward = glm::vec2(4 + leg * 7 % 9, leg * 5 % 11 - 5);
  }
  for (const std::string& host : host_names()) {
    CAPTURE(host);
    Watched player(scene, host);
    REQUIRE(player.driver.feet().y < -2.9F);
    REQUIRE(player.ask());
    CHECK(player.driver.feet().x == Approx(0).margin(1.6));
  }
}

TEST_CASE("after any scene, unstuck gives only places where the character stays") {
  const std::vector<Scene> scenes = read_scenes({test::example("scenes")});
  for (const std::string& host : host_names()) {
    std::size_t given = 0;
    for (const Scene& scene : scenes) {
      CAPTURE(host, scene.name);
      given += Watched(scene, host).ask() ? 1U : 0U;
    }
    CHECK(given > scenes.size() / 3);  // Many begin in their trap.
  }
}
