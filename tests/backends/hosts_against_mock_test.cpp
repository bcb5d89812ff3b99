// The adapters against the mock world, which has geometry code of its own and works in doubles.
#include <algorithm>
#include <unwedge/testing/mock_world.hpp>

#include "host.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"

using namespace unwedge;

namespace {

struct Twins {
  testing::MockWorld mock;
  std::unique_ptr<lab::Host> host;
};

Twins random_twins(const std::string& name, Random& random, glm::vec3 origin, bool with_meshes) {
  Twins twins;
  std::vector<lab::Shape> shapes(6);
  for (lab::Shape& shape : shapes) {
    const glm::vec3 center = origin + random.in_cube(2.5F);
    shape.kind = static_cast<lab::Shape::Kind>(random.below(with_meshes ? 3 : 2));
    if (shape.kind == lab::Shape::Kind::mesh) {
      for (int i = 0; i < 3; ++i) shape.vertices.push_back(center + random.in_cube(2));
      shape.triangles = {{0, 1, 2}, {0, 2, 1}};  // Some characters pass through the back of a triangle.
      twins.mock.add_mesh(shape.vertices, shape.triangles);
      continue;
    }
    shape.center = center;
    shape.radius = random.between(0.1F, 1);
    shape.half = glm::abs(random.in_cube(1.2F)) + 0.01F;
    if (random.chance(0.7F)) shape.rotation = glm::normalize(random.rotation());
    if (shape.kind == lab::Shape::Kind::box) twins.mock.add_box(center, shape.half, shape.rotation);
    if (shape.kind == lab::Shape::Kind::sphere) twins.mock.add_sphere(center, shape.radius);
  }
  twins.host = lab::make_host(name, shapes, {}, origin);
  return twins;
}

Capsule random_capsule(Random& random, glm::vec3 origin) {
  const glm::vec3 center = origin + random.in_cube(3);
  const std::uint32_t kind = random.below(4);
  glm::vec3 half(0, 0.5F, 0);
  if (kind == 0) half = glm::vec3(0.0F);
  if (kind == 1) half = random.in_cube(0.7F);
  return {center - half, center + half, random.between(0.2F, 0.6F)};
}

float deepest(const lab::Physics& physics, const Capsule& capsule) {
  std::array<Contact, 16> contacts;
  const std::size_t count = physics.overlap_capsule(capsule, all_layers, contacts.data(), contacts.size());
  float depth = 0;
  for (std::size_t i = 0; i < count; ++i) depth = std::max(depth, contacts[i].depth);
  return depth;
}

Capsule moved(const Capsule& capsule, glm::vec3 by, float fatter = 0) {
  return {capsule.a + by, capsule.b + by, capsule.radius + fatter};
}

/// Bullet rounds a box's edges by its margin, and a sweep of overlaps may miss 1% of the radius.
constexpr float tolerance = 0.008F;

void compare_overlap(const Twins& twins, const Capsule& capsule, bool with_meshes) {
  const float exact = twins.mock.penetration(capsule);
  const float found = deepest(twins.host->physics(), capsule);
  // An axis that pierces a triangle leaves by the face, which need not be the shortest way.
  if (with_meshes && exact > capsule.radius - tolerance) {
    REQUIRE(found > capsule.radius - 2 * tolerance);
  } else {
    REQUIRE(found == Approx(exact).margin(tolerance));
  }
}

/// Distances are ill-conditioned at a graze, so this asks whether the way was clear and the end touches.
bool compare_sweep(const Twins& twins, const Capsule& capsule, glm::vec3 direction) {
  constexpr float distance = 3;
  if (twins.mock.penetration(moved(capsule, glm::vec3(0.0F), tolerance)) > 0) return false;
  const auto hit = twins.host->physics().cast_capsule(capsule, direction, distance, all_layers);
  const float clear = hit ? hit->distance : distance;
  REQUIRE_FALSE(twins.mock.cast_capsule(moved(capsule, glm::vec3(0.0F), -tolerance), direction, clear));
  if (!hit) return false;
  std::array<Contact, 16> contacts;
  const std::size_t count = twins.mock.overlap_capsule(moved(capsule, direction * clear, tolerance), all_layers,
                                                       contacts.data(), contacts.size());
  REQUIRE(std::any_of(contacts.data(), contacts.data() + count,
                      [&](const Contact& contact) { return glm::distance(contact.normal, hit->normal) < 0.05F; }));
  REQUIRE(twins.mock.penetration({hit->point, hit->point, tolerance}) > 0);
  return true;
}

void compare_ray(const Twins& twins, glm::vec3 origin, glm::vec3 direction) {
  if (twins.mock.penetration({origin, origin, tolerance}) > 0) return;
  const auto exact = twins.mock.cast_ray(origin, direction, 4);
  const auto hit = twins.host->physics().cast_ray(origin, direction, 4, all_layers);
  REQUIRE(hit.has_value() == exact.has_value());
  if (!hit) return;
  REQUIRE(hit->distance == Approx(exact->distance).margin(tolerance));
  REQUIRE(glm::distance(hit->normal, exact->normal) < 0.02F);
}

}  // namespace

TEST_CASE("random queries agree with the mock world, at the origin and 5 km out") {
  const std::string name = GENERATE(from_range(lab::host_names()));
  const glm::vec3 origin = GENERATE(glm::vec3(0.0F), glm::vec3(5000, 0, -5000));
  Random random(11);
  int sweep_hits = 0;
  for (int world = 0; world < 60; ++world) {
    const bool with_meshes = world % 2 == 0;
    const Twins twins = random_twins(name, random, origin, with_meshes);
    for (int query = 0; query < 100; ++query) {
      CAPTURE(name, origin, world, query);
      const Capsule capsule = random_capsule(random, origin);
      const glm::vec3 direction = random.chance(0.5F) ? random.direction() : random.heading();
      compare_overlap(twins, capsule, with_meshes);
      sweep_hits += compare_sweep(twins, capsule, direction) ? 1 : 0;
      compare_ray(twins, capsule.a, direction);
    }
  }
  CHECK(sweep_hits > 500);
}

TEST_CASE("from outside, a closed mesh answers as the solid box does") {
  const std::string name = GENERATE(from_range(lab::host_names()));
  Random random(12);
  int sweep_hits = 0;
  for (int world = 0; world < 60; ++world) {
    const glm::vec3 half = glm::abs(random.in_cube(2)) + 0.01F;
    const glm::quat turn = world % 2 == 0 ? glm::normalize(random.rotation()) : glm::quat(1, 0, 0, 0);
    lab::Shape mesh;
    mesh.kind = lab::Shape::Kind::mesh;
    for (int i = 0; i < 8; ++i)
      mesh.vertices.push_back(turn * ((glm::vec3(i / 4, i / 2 % 2, i % 2) * 2.0F - 1.0F) * half));
    mesh.triangles = {{0, 1, 3}, {0, 3, 2}, {4, 6, 7}, {4, 7, 5}, {0, 4, 5}, {0, 5, 1},
                      {2, 3, 7}, {2, 7, 6}, {0, 2, 6}, {0, 6, 4}, {1, 5, 7}, {1, 7, 3}};
    Twins twins{{}, lab::make_host(name, {mesh}, {}, {0, 9, 0})};
    twins.mock.add_box({0, 0, 0}, half, turn);
    for (int query = 0; query < 100; ++query) {
      CAPTURE(name, world, query);
      const Capsule capsule = random_capsule(random, {0, 0, 0});
      const glm::vec3 direction = random.chance(0.5F) ? random.direction() : random.heading();
      if (twins.mock.penetration(capsule) < capsule.radius) compare_overlap(twins, capsule, false);
      sweep_hits += compare_sweep(twins, capsule, direction) ? 1 : 0;
      compare_ray(twins, capsule.a, direction);
    }
  }
  CHECK(sweep_hits > 300);
}

TEST_CASE("a finely cut floor gives one contact, and does not crowd out the wall") {
  const std::string name = GENERATE(from_range(lab::host_names()));
  CAPTURE(name);
  lab::Shape mesh;
  mesh.kind = lab::Shape::Kind::mesh;
  const auto add_quad = [&](glm::vec3 corner, glm::vec3 u, glm::vec3 v) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), {corner, corner + u, corner + u + v, corner + v});
    mesh.triangles.insert(mesh.triangles.end(), {{first, first + 1, first + 2}, {first, first + 2, first + 3}});
  };
  for (int x = -8; x < 8; ++x) {
    for (int z = -8; z < 8; ++z) add_quad(glm::vec3(x, 0, z) * 0.125F, {0, 0, 0.125F}, {0.125F, 0, 0});
  }
  add_quad({0.61F, 0, -1}, {0, 0, 2}, {0, 3, 0});
  const auto host = lab::make_host(name, {mesh}, {}, {0, 0, 0});
  std::array<Contact, 4> contacts;
  REQUIRE(host->physics().overlap_capsule({{0.03F, 0.5F, 0.01F}, {0.03F, 1.5F, 0.01F}, 0.6F}, all_layers,
                                          contacts.data(), 4) == 2);
  if (contacts[0].depth < contacts[1].depth) std::swap(contacts[0], contacts[1]);
  CHECK(contacts[0].normal == About(0, 1, 0));
  CHECK(contacts[0].depth == Approx(0.1).margin(1e-4));
  CHECK(contacts[1].normal == About(-1, 0, 0));
  CHECK(contacts[1].depth == Approx(0.02).margin(1e-4));
}

TEST_CASE("a capsule whose axis is inside a box is pushed out by the nearest face") {
  const std::string name = GENERATE(from_range(lab::host_names()));
  CAPTURE(name);
  lab::Shape box;
  box.half = {1, 5, 2};
  const auto host = lab::make_host(name, {box}, {}, {0, 9, 0});
  const Capsule buried{{0.7F, -0.5F, 0.3F}, {0.7F, 0.5F, 0.3F}, 0.5F};
  Contact contact;
  REQUIRE(host->physics().overlap_capsule(buried, all_layers, &contact, 1) == 1);
  CHECK(contact.normal == About(1, 0, 0));
  CHECK(contact.depth == Approx(0.8));
  CHECK(contact.point.x == Approx(1));
  const Hit deeper = host->physics().cast_capsule(buried, {-0.6F, 0, 0.8F}, 1, all_layers).value();
  CHECK(deeper.distance == 0);
  CHECK(deeper.normal == About(1, 0, 0));
  CHECK_FALSE(host->physics().cast_capsule(buried, {1, 0, 0}, 1, all_layers));
}
