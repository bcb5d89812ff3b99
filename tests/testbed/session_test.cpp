#include "plane.hpp"
#include "support/catch.hpp"
#include "support/vectors.hpp"
#include "testbed/fixtures.hpp"

namespace testbed::test {

TEST_CASE("every place in the playground is free ground") {
  Session session(playground(), lab::test::setup_with(lab::Assist::none));
  for (std::size_t i = 0; i < session.stage().places.size(); ++i) {
    const Place& place = session.stage().places[i];
    INFO(place.name);
    session.go_to(i);
    CHECK(session.driver().overlap_depth() < 0.01F);
    hold(session, {}, 0.5F);
    CHECK(glm::distance(session.driver().feet(), place.feet) < 0.05F);
  }
}

TEST_CASE("the playground's corridor, steps and crevice are what their names say, and unstuck leaves the crevice") {
  Session session(playground(), lab::test::setup_with(lab::Assist::none));
  const auto way = [&] { return session.driver().feet() - session.stage().places[session.place()].feet; };
  go_to(session, "Narrow corridor");
  hold(session, ahead, 1.7F);
  CHECK(way().z < -8.0F);

  go_to(session, "Uneven steps");
  hold(session, {ahead.heading, true}, 1.0F);
  hold(session, {}, 1.5F);
  CHECK(way().y > 0.3F);

  go_to(session, "Crevice");
  session.walk_to(lab::on_plane(session.driver().feet()) + glm::vec2(0.0F, -5.8F));
  hold(session, {{}, false, true}, 12.0F);
  CHECK(way().y == Approx(0.96).margin(0.05));  // Where a sphere of radius 0.5 touches both slopes.
  CHECK_FALSE(session.driver().host().grounded());

  REQUIRE(session.unstick());
  hold(session, {}, 0.5F);
  CHECK(session.driver().host().grounded());
  go_to(session, "Rubble");
  CHECK_FALSE(session.unstick());
}

TEST_CASE("the guard steps out of the playground's closing door") {
  Session session(playground(), guarded_on());
  go_to(session, "Closing door");
  const glm::vec3 start = session.driver().feet();
  hold(session, {}, 4.0F);
  CHECK(std::abs(session.driver().feet().z - start.z) > 0.5F);
  CHECK(session.driver().overlap_depth() < 0.05F);
}

TEST_CASE("another host goes on from the same spot, with the door where it was and the tuning kept") {
  for (const std::string& host : lab::host_names()) {
    INFO(host);
    Session session(playground(), guarded_on());
    session.settings()->lookahead_time = 0.7F;
    hold(session, {{1.0F, 0.0F}}, 0.5F);
    const glm::vec3 feet = session.driver().feet();

    session.change_setup(guarded_on(host));
    session.step({});
    CHECK(session.setup().host == host);
    CHECK(glm::distance(session.driver().feet(), feet) < 0.05F);
    CHECK(session.settings()->lookahead_time == 0.7F);
    CHECK((session.settings()->body == unwedge::Body::dynamic) == session.driver().host().is_dynamic());
    const std::vector<lab::Shape> shapes = session.scene_from(0).shapes;
    const auto door = std::find_if(shapes.begin(), shapes.end(), lab::moves);
    REQUIRE(door != shapes.end());
    CHECK(door->seconds == Approx(2.5));
  }
}

TEST_CASE("each assist keeps its own tuning, until it is reset") {
  Session session(playground(), guarded_on());
  const float preset = session.settings()->cooldown;
  session.settings()->cooldown = 1.5F;
  session.change_setup(lab::test::setup_with(lab::Assist::none));
  CHECK(session.settings() == nullptr);
  session.change_setup(lab::test::setup_with(lab::Assist::classic));
  CHECK(session.settings()->cooldown == preset);
  session.change_setup(guarded_on());
  CHECK(session.settings()->cooldown == 1.5F);
  session.reset_settings();
  session.go_to(1);
  CHECK(session.settings()->cooldown == preset);
}

TEST_CASE("a scene's script takes the path that it takes in the lab") {
  lab::Setup setup = guarded_on();
  setup.inertia = GENERATE(false, true);
  setup.assist = GENERATE(lab::Assist::none, lab::Assist::guard);
  for (const std::string name : {"corner-20", "crevice-70", "closing-2", "pocket-90"}) {
    INFO(name);
    Session session(load_stage(lab::test::example("scenes/" + name + ".json")), setup);
    std::vector<glm::vec3> in_lab;
    lab::play(session.stage().scene, setup, [&](const lab::Step& step) { in_lab.push_back(step.feet); });
    while (session.script_is_playing()) session.step({});
    REQUIRE(session.history().size() == in_lab.size());
    CHECK(session.driver().feet() == in_lab.back());
  }
}

TEST_CASE("a heading takes over from the script") {
  Session session(load_stage(lab::test::example("scenes/corner-20.json")), guarded_on());
  REQUIRE(session.script_is_playing());
  session.step({{-1.0F, 0.0F}});
  CHECK_FALSE(session.script_is_playing());
  CHECK(session.history().back().step.intent.walk == About(-5, 0, 0));
}

TEST_CASE("a level's spawn points are its places") {
  Session session(load_stage(lab::test::example("levels/rubble.obj")), guarded_on());
  REQUIRE(session.stage().places.size() == 6);
  session.go_to(5);
  session.go_to(6);
  CHECK(session.place() == 5);
  CHECK(glm::distance(session.driver().feet(), session.stage().places[5].feet) < 0.05F);
}

TEST_CASE("a fall out of the world stops, and keeps its history") {
  Stage stage = playground();
  stage.places.front().feet = {100.0F, 0.0F, 0.0F};
  Session session(stage, guarded_on());
  hold(session, {}, 10.0F);
  CHECK(session.has_fallen_out());
  CHECK(session.driver().feet().y > -15.0F);
  CHECK(session.history().front().step.time == 0.0);
}

}  // namespace testbed::test
