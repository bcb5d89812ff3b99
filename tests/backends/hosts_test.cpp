// Each host must be an ordinary game: these are the things that any game's character does.
#include <algorithm>
#include <stdexcept>

#include "host.hpp"
#include "support/catch.hpp"
#include "support/vectors.hpp"

namespace {

constexpr float dt = 1.0F / 60;

lab::Shape box(glm::vec3 center, glm::vec3 half) {
  lab::Shape shape;
  shape.center = center;
  shape.half = half;
  return shape;
}

lab::Shape floor_box() { return box({0, -0.5F, 0}, {20, 0.5F, 20}); }

lab::Command walking(glm::vec3 velocity) {
  lab::Command command;
  command.walk = velocity;
  return command;
}

/// The highest that the centre came.
float run(lab::Host& host, const lab::Command& command, int steps) {
  float top = host.center().y;
  for (int i = 0; i < steps; ++i) {
    host.advance(command, dt);
    top = std::max(top, host.center().y);
  }
  return top;
}

std::string each_host() { return GENERATE(from_range(lab::host_names())); }

}  // namespace

TEST_CASE("an unknown host is refused with the names of the others") {
  CHECK_THROWS_WITH(lab::make_host("havok", {}, {}, {0, 0, 0}), ContainsSubstring(lab::host_names().front()));
}

TEST_CASE("a character walks at its speed, stops at a wall, and the engine's contacts say so") {
  const std::string name = each_host();
  CAPTURE(name);
  const auto host = lab::make_host(name, {floor_box(), box({7, 2, 0}, {1, 2, 9})}, {}, {0, 0, 0});
  run(*host, walking({5, 0, 0}), 60);
  CHECK(host->center() == About(5, 1 + host->padding(), 0, 0.15));  // Friction takes 2% from a rigid body.
  CHECK(host->grounded());
  run(*host, walking({5, 0, 0}), 60);
  CHECK(host->center() == About(5.5 - host->padding(), 1 + host->padding(), 0, 0.03));
  if (name == "physx-controller") return;  // It keeps no contacts.

  std::array<unwedge::Contact, 16> contacts;
  REQUIRE(host->engine_contacts(contacts.data(), contacts.size()) == std::size_t{2});
  if (contacts[0].normal.y > 0.5F) std::swap(contacts[0], contacts[1]);
  CHECK(contacts[0].normal == About(-1, 0, 0, 0.01));
  CHECK(contacts[0].depth == Approx(host->center().x - 5.5F).margin(0.002));
  CHECK(contacts[0].point.x == Approx(6).margin(0.02));
  CHECK(contacts[0].body == host->physics().cast_ray(host->center(), {1, 0, 0}, 1, unwedge::all_layers).value().body);
  CHECK(contacts[1].normal == About(0, 1, 0, 0.01));
  CHECK(contacts[1].depth == Approx(1 - host->center().y).margin(0.002));
}

TEST_CASE("a jump and an impulse rise as gravity allows, and there is no jump in mid-air") {
  const std::string name = each_host();
  CAPTURE(name);
  const auto host = lab::make_host(name, {floor_box()}, {}, {0, 0, 0});
  run(*host, {}, 10);
  const float rest = host->center().y;
  lab::Command jump;
  jump.jump = true;
  CHECK(run(*host, jump, 40) - rest == Approx(lab::jump_speed * lab::jump_speed / (2 * lab::gravity)).margin(0.06));
  run(*host, {}, 60);
  lab::Command hop;
  hop.impulse = {0, 2, 0};
  run(*host, hop, 1);
  CHECK(run(*host, {}, 60) - rest == Approx(4 / (2 * lab::gravity)).margin(0.03));

  host->respawn({0, 5, 0});
  run(*host, {}, 5);
  CHECK_FALSE(host->grounded());
  CHECK(run(*host, jump, 10) < 6 + host->padding());
  jump.supported = true;
  CHECK(run(*host, jump, 10) > 6 + host->padding());
}

TEST_CASE("a displacement is unswept, and a respawn clears the velocity") {
  const std::string name = each_host();
  CAPTURE(name);
  const auto host = lab::make_host(name, {floor_box(), box({2, 2, 0}, {0.1F, 2, 9})}, {}, {0, 0, 0});
  lab::Command shift;
  shift.displacement = {4, 0, 0};
  run(*host, shift, 1);
  CHECK(host->center() == About(4, 1 + host->padding(), 0, 0.03));
  host->respawn({0, 50, 0});
  run(*host, walking({0, 0, 5}), 60);
  host->respawn({0, 50, 0});
  run(*host, {}, 1);
  CHECK(host->center() == About(0, 51 + host->padding(), 0, 0.03));
}

TEST_CASE("a character rides a sliding platform and a turntable") {
  const std::string name = each_host();
  CAPTURE(name);
  lab::Shape platform = floor_box();
  platform.seconds = 1;
  platform.velocity = {2, 0, 0};
  auto host = lab::make_host(name, {platform}, {}, {0, 0, 0});
  run(*host, {}, 30);
  CHECK(host->ground_velocity() == About(2, 0, 0, 0.01));
  run(*host, {}, 60);
  CHECK(host->ground_velocity() == About(0, 0, 0, 0.01));
  CHECK(host->center() == About(2, 1 + host->padding(), 0, 0.08));

  platform.velocity = glm::vec3(0.0F);
  platform.spin = {0, 0.5F, 0};
  platform.pivot = {-1, 0, 0};
  host = lab::make_host(name, {platform}, {}, {2, 0, 0});
  run(*host, {}, 90);
  CHECK(host->center() == About(3 * std::cos(0.5) - 1, 1 + host->padding(), -3 * std::sin(0.5), 0.08));
}

TEST_CASE("a swinging mesh door is where its pose says, with the velocity of the point that is hit") {
  const std::string name = each_host();
  CAPTURE(name);
  lab::Shape door;
  door.kind = lab::Shape::Kind::mesh;
  door.vertices = {{5, 0, 0}, {5, 0, 4}, {5, 9, 2}};
  door.triangles = {{0, 1, 2}};
  door.pivot = {5, 0, 0};
  door.spin = {0, -1, 0};
  door.seconds = 2;
  const auto host = lab::make_host(name, {floor_box(), door}, {}, {0, 0, 0});
  run(*host, {}, 30);
  const auto hit = host->physics().cast_ray({0, 1, 2}, {1, 0, 0}, 9, unwedge::all_layers).value();
  const double swung = 2 * std::tan(0.5);
  CHECK(hit.point == About(5 - swung, 1, 2, 0.005));
  CHECK(hit.velocity == About(-2, 0, -swung, 0.05));
}

TEST_CASE("a loose crate lands on the floor, says that it is loose, and gives way to the character") {
  const std::string name = each_host();
  CAPTURE(name);
  lab::Shape crate = box({2, 1, 0}, {0.5F, 0.5F, 1});
  crate.mass = 20;
  lab::Shape lift = box({-3, 1, 0}, {0.5F, 0.5F, 0.5F});
  lift.velocity = {0, 0.01F, 0};
  lift.seconds = 9;
  const auto host = lab::make_host(name, {floor_box(), crate, lift}, {}, {0, 0, 0});
  run(*host, {}, 60);
  REQUIRE(host->loose_poses().size() == 1);
  CHECK(host->loose_poses()[0].position == About(2, 0.5, 0, 0.03));

  const lab::Physics& physics = host->physics();
  const glm::vec3 from(0, 0.8F, 0);
  for (const glm::vec3 way : {glm::vec3(1, 0, 0), glm::vec3(-1, 0, 0), glm::vec3(0, -1, 0)}) {
    const bool at_crate = way.x > 0;
    const unwedge::Hit ray = physics.cast_ray(from, way, 9, unwedge::all_layers).value();
    CHECK(ray.loose == at_crate);
    CHECK(physics.cast_capsule({from, from, 0.1F}, way, 9, unwedge::all_layers).value().loose == at_crate);
    unwedge::Contact contact;
    REQUIRE(physics.overlap_capsule({ray.point, ray.point, 0.1F}, unwedge::all_layers, &contact, 1) == 1);
    CHECK(contact.loose == at_crate);
  }

  int loose_contacts = 0;
  for (int step = 0; step < 180; ++step) {
    host->advance(walking({2, 0, 0}), dt);
    std::array<unwedge::Contact, 16> contacts;
    const std::size_t count = host->engine_contacts(contacts.data(), contacts.size()).value_or(0);
    for (std::size_t i = 0; i < count; ++i) {
      REQUIRE(contacts[i].loose == (contacts[i].normal.y < 0.5F));
      loose_contacts += contacts[i].loose ? 1 : 0;
    }
  }
  CHECK((loose_contacts > 0) == (name != "physx-controller"));  // That one keeps no contacts.
  CHECK(host->loose_poses()[0].position.x > 4);
}

TEST_CASE("a sprung door keeps to its hinge and swings shut, however stiff the spring") {
  const std::string name = each_host();
  const float spring = GENERATE(12.0F, 15000.0F);
  CAPTURE(name, spring);
  lab::Shape door = box({5, 1.1F, 0.6F}, {0.6F, 1, 0.03F});
  door.rotation = glm::angleAxis(glm::radians(90.0F), glm::vec3(0, 1, 0));
  door.mass = 15;
  door.hinge = lab::Hinge{{5, 0, 0}, spring, 12};
  door.spin = {0, 3, 0};
  door.velocity = {1.8F, 0, 0};
  const auto host = lab::make_host(name, {floor_box(), door}, {}, {0, 0, 0});
  run(*host, {}, 30);
  const glm::vec3 open = host->loose_poses().at(0).position;
  CHECK((open.x > 5.3F) == (spring < 100));
  CHECK(glm::distance(open, glm::vec3(5, 1.1F, 0)) == Approx(0.6).margin(0.02));
  run(*host, {}, 360);
  CHECK(host->loose_poses().at(0).position == About(5, 1.1, 0.6, 0.02));
}

TEST_CASE("a face that is too steep to stand on is not ground") {
  const std::string name = each_host();
  if (name == "bullet-kinematic") return;  // Its `onGround` is the engine's, and asks only whether it stopped falling.
  CAPTURE(name);
  std::vector<lab::Shape> crevice;
  for (const float side : {-1.0F, 1.0F}) {
    crevice.push_back(box({0, 0, 0}, {9, 0.01F, 9}));
    crevice.back().rotation = glm::angleAxis(glm::radians(side * 60), glm::vec3(0, 0, 1));
  }
  const auto host = lab::make_host(name, crevice, {}, {0, 1, 0});
  run(*host, {}, 90);
  CHECK(host->center().y == Approx(1.55).margin(0.1));  // It lies in the crevice, whatever gap it keeps.
  CHECK(host->grounded() == (name == "jolt-virtual"));  // Jolt itself calls a crease that holds it ground.
}
