#include <limits>
#include <unwedge/sweep_from_overlaps.hpp>
#include <unwedge/testing/mock_world.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/vectors.hpp"

using namespace unwedge;
using unwedge::testing::MockWorld;

namespace {

const Capsule upright{{0, 0.5F, 0}, {0, 1.5F, 0}, 0.5F};
const glm::vec3 east(1, 0, 0);

struct OverlapOnlyPhysics {
  std::size_t overlap_capsule(const Capsule& capsule, LayerMask mask, Contact* out, std::size_t capacity) const {
    return world.overlap_capsule(capsule, mask, out, capacity);
  }
  std::optional<Hit> cast_capsule(const Capsule& capsule, glm::vec3 direction, float distance, LayerMask mask) const {
    return unwedge::sweep_from_overlaps(*this, capsule, direction, distance, mask);
  }

  MockWorld world;  // Your engine's world.
};

}  // namespace

TEST_CASE("a sweep of overlaps stops at a wall without thickness, wherever it stands") {
  for (int i = 0; i < 100; ++i) {
    const float x = 0.6F + 0.037F * static_cast<float>(i);
    OverlapOnlyPhysics physics;
    const auto wall = physics.world.add_triangle({x, -9, -9}, {x, -9, 9}, {x, 9, 0}, testing::Sides::front);
    physics.world.set_layer(wall, 3);
    physics.world.set_velocity(wall, {0, 0, 2});
    const auto hit = physics.cast_capsule(upright, east, 50, all_layers);
    REQUIRE(hit);
    CHECK(hit->distance == Approx(x - 0.5F).margin(2e-4));
    CHECK(hit->normal == About(-1, 0, 0));
    CHECK(hit->velocity == About(0, 0, 2));
    CHECK(hit->layer == 3);
    CHECK(hit->body == wall);
    CHECK_FALSE(physics.cast_capsule(upright, east, x - 0.501F, all_layers));
    CHECK_FALSE(physics.cast_capsule(upright, east, 50, layer_bit(0)));
  }
}

TEST_CASE("a sweep of overlaps finds a post that reaches 1% of the radius into its path") {
  Random random(7);
  for (int i = 0; i < 200; ++i) {
    OverlapOnlyPhysics physics;
    physics.world.add_sphere({random.between(1, 2), 1, 0.496F}, 0.001F);
    CHECK(physics.cast_capsule(upright, east, 3, all_layers));
  }
}

TEST_CASE("a sweep of overlaps slides along the floor that it starts in, and still sees the wall") {
  OverlapOnlyPhysics physics;
  physics.world.add_plane({0, 0.05F, 0}, {0, 1, 0});
  physics.world.add_box({3, 1, 0}, {0.01F, 2, 2});
  CHECK(physics.cast_capsule(upright, east, 5, all_layers).value().distance == Approx(2.49).margin(2e-4));
  CHECK_FALSE(physics.cast_capsule(upright, {0, 1, 0}, 5, all_layers));
  const Hit down = physics.cast_capsule(upright, {0, -1, 0}, 5, all_layers).value();
  CHECK(down.distance == 0);
  CHECK(down.normal == About(0, 1, 0));
}

TEST_CASE("a sweep of overlaps has a bounded cost, and calls nothing clear that it did not check") {
  OverlapOnlyPhysics physics;
  CHECK_FALSE(physics.cast_capsule(upright, east, 2, all_layers));
  CHECK(physics.world.queries().overlaps == 17);
  CHECK(physics.cast_capsule(upright, east, std::numeric_limits<float>::infinity(), all_layers).value().distance ==
        500);
  CHECK(physics.cast_capsule({upright.a, upright.b, 0}, east, 2, all_layers).value().distance == 0);
  CHECK_FALSE(physics.cast_capsule(upright, east, std::numeric_limits<float>::quiet_NaN(), all_layers));
}
