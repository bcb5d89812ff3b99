// The mock world's bodies, filters and counts, and the scripted backend.
#include <array>
#include <cstdint>
#include <limits>
#include <unwedge/backend.hpp>
#include <unwedge/testing/mock_world.hpp>
#include <unwedge/testing/scripted_backend.hpp>
#include <vector>

#include "support/random.hpp"
#include "support/vectors.hpp"

namespace {

using namespace unwedge::testing;
using glm::vec3;
using unwedge::all_layers;
using unwedge::Capsule;
using unwedge::Contact;

static_assert(unwedge::detail::require_backend<MockWorld, float>());
static_assert(unwedge::detail::require_backend<MockWorld::View, float>());
static_assert(unwedge::detail::require_backend<BasicMockWorld<double>, double>());
static_assert(unwedge::detail::require_backend<ScriptedBackend, float>());
static_assert(unwedge::detail::has_can_stand<MockWorld, float>);

Capsule ball(vec3 center, float radius = 0.5F) { return {center, center, radius}; }

}  // namespace

TEST_CASE("hits name their body, layer and velocity, and masks and views leave bodies out") {
  MockWorld world;
  const BodyId wall = world.add_plane({5, 0, 0}, {-1, 0, 0});
  const BodyId crate = world.add_box({3, 0, 0}, {1, 1, 1});
  world.set_layer(crate, 7);
  world.set_velocity(crate, {0, 0, 2});
  const auto hit = world.cast_ray(vec3(0), {1, 0, 0}, std::numeric_limits<float>::infinity());
  REQUIRE(hit);
  CHECK(hit->body == crate);
  CHECK(hit->layer == 7);
  CHECK(hit->velocity == vec3(0, 0, 2));
  CHECK(world.cast_ray(vec3(0), {1, 0, 0}, 9, ~unwedge::layer_bit(7)).value().body == wall);
  CHECK(world.without(crate).cast_capsule(ball(vec3(0)), {1, 0, 0}, 9).value().body == wall);
  CHECK_FALSE(world.cast_capsule(ball(vec3(0)), {1, 0, 0}, 9, 0));
}

TEST_CASE("bodies move, are placed and are removed") {
  MockWorld world;
  const BodyId door = world.add_triangle({2, -5, -5}, {2, 5, 0}, {2, -5, 5});
  world.set_velocity(door, {2, 0, 0});
  world.advance(1.5F);
  CHECK(world.position(door).value() == vec3(3, 0, 0));
  CHECK(world.cast_ray(vec3(0), {1, 0, 0}, 9).value().point == About(5, 0, 0));
  world.set_position(door, {-1, 0, 0});
  CHECK(world.cast_ray(vec3(0), {1, 0, 0}, 9).value().distance == Approx(1));
  CHECK(world.remove(door));
  CHECK_FALSE(world.cast_ray(vec3(0), {1, 0, 0}, 9));
  CHECK_FALSE(world.position(door));
  CHECK_FALSE(world.set_velocity(door, vec3(0)));
}

TEST_CASE("shapes and values that make no sense are refused") {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  MockWorld world;
  CHECK(world.add_plane(vec3(0), vec3(0)) == no_body);
  CHECK(world.add_box(vec3(0), {1, -1, 1}) == no_body);
  CHECK(world.add_box(vec3(nan), vec3(1)) == no_body);
  CHECK(world.add_box(vec3(0), vec3(1), glm::quat(0, 0, 0, 0)) == no_body);
  CHECK(world.add_sphere(vec3(0), nan) == no_body);
  CHECK(world.add_triangle(vec3(0), vec3(1), vec3(2)) == no_body);
  CHECK(world.add_mesh({vec3(0), {1, 0, 0}, {0, 1, 0}}, {{0, 1, 3}}) == no_body);
  const BodyId first = world.add_sphere(vec3(0), 1);
  CHECK(first == 1);
  CHECK_FALSE(world.set_layer(first, 32));
  CHECK_FALSE(world.set_position(first, vec3(nan)));
  CHECK_FALSE(world.cast_ray({-5, 0, 0}, vec3(0), 9));
  CHECK_FALSE(world.cast_capsule(ball(vec3(nan)), {1, 0, 0}, 9));
}

TEST_CASE("a full buffer keeps the deepest contacts") {
  MockWorld world;
  for (const float height : {-0.4F, -0.1F, -0.3F, -0.2F}) world.add_plane({0, height, 0}, {0, 1, 0});
  std::array<Contact, 3> contacts;
  REQUIRE(world.overlap_capsule(ball(vec3(0)), all_layers, contacts.data(), 2) == 2);
  CHECK(contacts[0].depth == Approx(0.4));
  CHECK(contacts[1].depth == Approx(0.3));
  CHECK(contacts[2].body == no_body);
  CHECK(world.overlap_capsule(ball(vec3(0)), all_layers, nullptr, 0) == 0);
}

TEST_CASE("queries are counted by kind, and can_stand follows its rule") {
  MockWorld world;
  world.cast_ray(vec3(0), {1, 0, 0}, 1);
  world.without(1).cast_ray(vec3(0), {1, 0, 0}, 1);
  world.cast_capsule(ball(vec3(0)), {1, 0, 0}, 1);
  world.overlap_capsule(ball(vec3(0)), all_layers, nullptr, 0);
  world.penetration(ball(vec3(0)));
  CHECK(world.queries().rays == 2);
  CHECK(world.queries().sweeps == 1);
  CHECK(world.queries().overlaps == 1);
  world.reset_queries();
  CHECK(world.queries().total() == 0);
  CHECK(world.can_stand({-1, 0, 0}));
  world.set_can_stand([](vec3 center) { return center.x > 0; });
  CHECK_FALSE(world.without(1).can_stand({-1, 0, 0}));
}

TEST_CASE("a mesh of 20,000 triangles answers like the plane that it tiles") {
  constexpr std::uint32_t side = 101;
  std::vector<vec3> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;
  for (std::uint32_t i = 0; i < side * side; ++i) {
    const std::uint32_t row = i / side;
    vertices.emplace_back(i % side, row, row);
    if (i % side == side - 1 || row == side - 1) continue;
    triangles.push_back({i, i + side, i + 1});
    triangles.push_back({i + 1, i + side, i + side + 1});
  }
  MockWorld mesh;
  mesh.add_mesh(vertices, triangles, Sides::front);
  MockWorld plane;
  plane.add_plane(vec3(0), {0, 1, -1});
  Random random(1);
  for (int i = 0; i < 200; ++i) {
    // Whole numbers aim at the corners that triangles share.
    const vec3 from(10 + random.below(80), 95, 10 + random.below(80));
    CHECK(mesh.cast_ray(from, {0, -1, 0}, 200).value().distance == Approx(95 - from.z));
    CHECK(mesh.cast_capsule(ball(from), {0, -1, 0}, 200).value().distance ==
          Approx(plane.cast_capsule(ball(from), {0, -1, 0}, 200).value().distance));
  }
}

TEST_CASE("a sweep stops exactly where overlap begins, on shapes in any pose") {
  Random random(2);
  int hits = 0;
  for (int i = 0; i < 3000; ++i) {
    MockWorld world;
    if (i % 3 == 0) world.add_box(vec3(0), glm::abs(random.in_cube(1)) + 0.01F, random.rotation());
    if (i % 3 == 1) world.add_capsule({random.in_cube(1), random.in_cube(1), 0.3F});
    if (i % 3 == 2) world.add_triangle(random.in_cube(1), random.in_cube(1), random.in_cube(1));
    const vec3 direction = random.direction();
    const vec3 start = random.in_cube(1) - direction * 5.0F;
    const Capsule capsule{start, start + random.in_cube(0.5F), 0.4F};
    const auto depth_after = [&](float distance, float margin) {
      return world.penetration({capsule.a + direction * distance, capsule.b + direction * distance, 0.4F + margin});
    };
    const auto hit = world.cast_capsule(capsule, direction, 10);
    const float free = hit ? hit->distance : 10;
    float deepest = 0;
    for (int step = 0; step <= 50; ++step) deepest += depth_after(free * static_cast<float>(step) / 50, -1e-4F);
    REQUIRE(deepest == 0);
    if (!hit) continue;
    ++hits;
    REQUIRE(depth_after(hit->distance, 0.01F) == Approx(0.01).margin(1e-5));
    // No point of the axis is nearer than the axis as a whole was found to be.
    for (int step = 0; step <= 10; ++step) {
      const vec3 point = glm::mix(capsule.a, capsule.b, static_cast<float>(step) / 10) + direction * hit->distance;
      REQUIRE(world.penetration(ball(point, 0.4F)) < 1e-5F);
    }
  }
  CHECK(hits > 1000);
}

TEST_CASE("the scripted backend answers in order, then falls back, and records each call") {
  ScriptedBackend backend;
  unwedge::Hit hit;
  hit.distance = 2;
  backend.rays.answers = {std::nullopt, hit};
  backend.sweeps.otherwise = hit;
  backend.overlaps.answers = {std::vector<Contact>(3)};
  CHECK_FALSE(backend.cast_ray(vec3(1), {1, 0, 0}, 5, 3));
  CHECK(backend.cast_ray(vec3(2), {0, 1, 0}, 6, 4).value().distance == 2);
  CHECK_FALSE(backend.cast_ray(vec3(3), {0, 0, 1}, 7, 5));
  REQUIRE(backend.rays.calls.size() == 3);
  CHECK(backend.rays.calls[1].origin == vec3(2));
  CHECK(backend.rays.calls[1].mask == 4);
  CHECK(backend.cast_capsule(ball(vec3(0)), {1, 0, 0}, 8, all_layers));
  CHECK(backend.sweeps.calls.at(0).distance == 8);
  std::array<Contact, 2> contacts;
  CHECK(backend.overlap_capsule(ball(vec3(0)), all_layers, contacts.data(), contacts.size()) == 2);
  CHECK(backend.overlap_capsule(ball(vec3(0)), all_layers, contacts.data(), contacts.size()) == 0);
}

TEST_CASE("a body is loose in hits and contacts once it is set to be") {
  MockWorld world;
  const BodyId crate = world.add_box({2, 0, 0}, {1, 1, 1});
  const bool loose = GENERATE(false, true);
  if (loose) CHECK(world.set_loose(crate, true));
  CHECK_FALSE(world.set_loose(crate + 1, true));
  CHECK(world.cast_ray({0, 0, 0}, {1, 0, 0}, 5).value().loose == loose);
  CHECK(world.cast_capsule(ball({0, 0, 0}), {1, 0, 0}, 5).value().loose == loose);
  Contact contact;
  REQUIRE(world.overlap_capsule(ball({0.6F, 0, 0}), all_layers, &contact, 1) == 1);
  CHECK(contact.loose == loose);
}

TEST_CASE("merging gives one push-out for each mesh, and leaves solids and the true depth alone") {
  MockWorld world;
  // Walls at x = 0 and z = 0, and a third at x = 0.8 whose top is at y = 2.
  const BodyId room =
      world.add_mesh({{0, -9, 0}, {0, 19, 0}, {0, 0, 9}, {9, 0, 0}, {0.8F, 2, -9}, {0.8F, 2, 9}, {0.8F, -9, 0}},
                     {{0, 1, 2}, {0, 3, 1}, {4, 5, 6}});
  world.set_merge_mesh_contacts(true);
  std::array<Contact, 8> found;
  const auto overlap = [&](vec3 center) {
    return world.overlap_capsule(ball(center), all_layers, found.data(), found.size());
  };
  REQUIRE(overlap({0.2F, 5, 0.1F}) == 1);
  CHECK(found[0].normal == About(0.6, 0, 0.8));
  CHECK(found[0].depth == Approx(0.5));
  CHECK(found[0].body == room);
  CHECK(world.penetration(ball({0.2F, 5, 0.1F})) == Approx(0.4));

  CHECK(overlap({0.4F, 0, 2}) == 0);
  REQUIRE(overlap({0.35F, 0, 2}) == 1);
  CHECK(found[0].depth == Approx(0.05));

  world.add_sphere({1, 5, 0.1F}, 0.5F);
  world.add_triangle({-9, 5.4F, -9}, {9, 5.4F, -9}, {0, 5.4F, 9});
  CHECK(overlap({0.2F, 5, 0.1F}) == 3);
  world.set_merge_mesh_contacts(false);
  CHECK(overlap({0.2F, 5, 0.1F}) == 4);
}
