#include <vector>

#include "rig.hpp"

using namespace core;
using unwedge::CornerAnalyzer;
using unwedge::CornerKind;

namespace {

struct RaysOnly {
  const MockWorld& world;
  std::optional<unwedge::Hit> cast_ray(vec3 origin, vec3 direction, float distance, unwedge::LayerMask mask) const {
    return world.cast_ray(origin, direction, distance, mask);
  }
};

struct Batching : RaysOnly {
  mutable std::vector<std::vector<unwedge::Ray>> batches;
  void cast_rays(const unwedge::Ray* rays, std::size_t count, unwedge::LayerMask mask,
                 std::optional<unwedge::Hit>* out) const {
    batches.emplace_back(rays, rays + count);
    for (std::size_t i = 0; i < count; ++i)
      out[i] = cast_ray(rays[i].origin, rays[i].direction, rays[i].distance, mask);
  }
};

unwedge::Hit first_hit(const MockWorld& world, const unwedge::Input& in) {
  const unwedge::Capsule capsule{in.center - vec3(0, 0.45F, 0), in.center + vec3(0, 0.5F, 0), 0.5F};
  const auto hit = world.cast_capsule(capsule, glm::normalize(in.desired_velocity), 50);
  REQUIRE(hit);
  return *hit;
}

Settings unsmoothed() {
  Settings settings = player();
  settings.smoothing_time = 0;
  return settings;
}

unwedge::Corner read(const MockWorld& world, vec3 feet, vec3 velocity, const Settings& settings = unsmoothed()) {
  const unwedge::Input in = walking(feet, velocity);
  return CornerAnalyzer(settings).analyze(RaysOnly{world}, in, first_hit(world, in));
}

}  // namespace

TEST_CASE("a flat wall changes nothing") {
  MockWorld world = with_floor();
  add_wall(world, 2);
  const unwedge::Corner corner = read(world, vec3(0), {4, 0, 3});
  CHECK(corner.kind == CornerKind::flat_wall);
  CHECK(corner.blocked_rays == 0);
  CHECK(corner.weight == 0);
  CHECK(corner.direction == About(0.8, 0, 0.6));
  CHECK_FALSE(corner.pinch);
}

TEST_CASE("the pinch of a corner is found, however acute") {
  const float degrees = GENERATE(15.0F, 30.0F, 60.0F, 90.0F, 130.0F);
  MockWorld world = with_floor();
  add_corner(world, degrees);
  const unwedge::Corner corner = read(world, {-8, 0, 0.05F}, {5, 0, 0});
  CHECK(corner.kind == (degrees < 40 ? CornerKind::narrowing_gap : CornerKind::corner));
  REQUIRE(corner.pinch);
  CHECK(*corner.pinch == About(-0.525 / std::sin(glm::radians(double{degrees} / 2)), 1, 0, 1e-3));
  CHECK(corner.escape_direction == About(-1, 0, 0));
  CHECK(corner.open_side.x < 0);
  CHECK(corner.mean_normal.z > 0);
}

TEST_CASE("short rays miss an acute corner, and so does a demand for too many") {
  MockWorld world = with_floor();
  add_corner(world, 20);
  Settings settings = unsmoothed();
  SECTION("short") { settings.ray_reach = 1.5F; }
  SECTION("many") { settings.corner_rays = 6; }
  CHECK(read(world, {-8, 0, 0.05F}, {5, 0, 0}, settings).kind == CornerKind::flat_wall);
}

TEST_CASE("a door frame is an outer edge, and a slit a narrowing gap") {
  MockWorld door = with_floor();
  add_doorway(door, 1.2F);
  const unwedge::Corner edge = read(door, {-3, 0, 0.4F}, {5, 0, 0});
  CHECK(edge.kind == CornerKind::outer_edge);
  CHECK(edge.escape_direction == About(0.4, 0, -std::sqrt(0.84), 1e-3));
  CHECK(edge.direction.x > 0.4F);
  CHECK(edge.direction.z < -0.1F);

  MockWorld slit = with_floor();
  add_doorway(slit, 0.8F);
  CHECK(read(slit, {-3, 0, 0.05F}, {5, 0, 0}).kind == CornerKind::narrowing_gap);
}

TEST_CASE("a ceiling that comes down is a low roof") {
  MockWorld world = with_floor();
  world.add_plane(vec3(0), {-0.6F, -0.8F, 0});
  const unwedge::Corner corner = read(world, {-8, 0, 0}, {5, 0, 0});
  CHECK(corner.kind == CornerKind::low_roof);
  CHECK(corner.escape_direction == About(-1, 0, 0));
}

TEST_CASE("the weight grows with blocked rays, speed and a head-on approach") {
  MockWorld world = with_floor();
  add_corner(world, 90);
  const vec3 start(-3, 0, 0.05F);
  const float weight = read(world, start, {5, 0, 0}).weight;
  CHECK(read(world, start, {1, 0, 0}).weight < weight);
  CHECK(read(world, {-4, 0, 3.2F}, {4, 0, -3}).weight < weight);
  world.add_plane({0, 2.5F, 0}, {0, -1, 0});
  CHECK(read(world, start, {5, 0, 0}).weight > weight);
}

TEST_CASE("the weight builds up smoothly, and a head-on choice of side does not flicker") {
  MockWorld world = with_floor();
  world.add_sphere({0, 1, 0}, 1);
  CornerAnalyzer analyzer(player());
  const auto approach = [&](float z) {
    const unwedge::Input in = walking({-3, 0, z}, {5, 0, 0});
    return analyzer.analyze(world, in, first_hit(world, in));
  };
  const float side = GENERATE(-1.0F, 1.0F);
  float weight = approach(side * 0.2F).weight;
  for (const float wobble : {-0.01F, 0.01F, -0.01F, 0.01F}) {
    const unwedge::Corner corner = approach(wobble);
    CHECK(corner.open_side.z * side > 0.9F);
    CHECK(corner.weight > weight);
    weight = corner.weight;
  }
}

TEST_CASE("a batching backend gets the whole ring at once, evenly spaced in the tangent plane") {
  MockWorld world = with_floor();
  add_wall(world, 2);
  Settings settings = player();
  settings.ray_count = GENERATE(4U, 8U, 12U);
  const Batching backend{{world}, {}};
  const unwedge::Input in = walking(vec3(0), {5, 0, 0});
  CornerAnalyzer(settings).analyze(backend, in, first_hit(world, in));
  REQUIRE(backend.batches.size() == 1);
  const std::vector<unwedge::Ray>& ring = backend.batches[0];
  REQUIRE(ring.size() == settings.ray_count);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    CHECK(ring[i].direction.x == Approx(0).margin(1e-6));
    const float spacing = glm::radians(360 / static_cast<float>(ring.size()));
    CHECK(glm::dot(ring[i].direction, ring[(i + 1) % ring.size()].direction) == Approx(std::cos(spacing)).margin(1e-5));
  }
}

TEST_CASE("the analyzer copes with a normal along up, no direction and a broken hit") {
  const MockWorld world = with_floor();
  CornerAnalyzer analyzer(player());
  unwedge::Hit hit;
  hit.normal = {0, GENERATE(-1.0F, 1.0F), 0};
  const unwedge::Corner corner = analyzer.analyze(world, walking(vec3(0), {5, 0, 0}), hit);
  CHECK(corner.queries == 8);
  CHECK(glm::length(corner.direction) == Approx(1));
  hit.normal = {-1, 0, 0};
  CHECK(analyzer.analyze(world, walking(vec3(0), vec3(0)), hit).direction == About(0, 0, 0));
  hit.normal = vec3(0);
  CHECK(analyzer.analyze(world, walking(vec3(0), {5, 0, 0}), hit).cause == std::string("hit.normal"));
}

TEST_CASE("a hit that comes from behind or beside turns nobody") {
  unwedge::Hit hit;
  hit.normal = GENERATE(vec3(1, 0, 0), vec3(0.6F, 0, 0.8F), vec3(0, 0, 1));
  const unwedge::Corner corner = CornerAnalyzer(player()).analyze(with_floor(), walking(vec3(0), {5, 0, 0}), hit);
  CHECK(corner.kind == unwedge::CornerKind::none);
  CHECK(corner.direction == About(1, 0, 0));
}
