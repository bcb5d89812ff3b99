// A controller that keeps a gap from everything, and a backend that gives one contact for a whole mesh.
#include "rig.hpp"

using namespace core;

namespace {

Settings padded() {
  Settings settings = player();
  settings.padding = 0.08F;
  return settings;
}

}  // namespace

TEST_CASE("slopes that hold a padded controller are noticed only if the padding is set") {
  const bool told = GENERATE(false, true);
  MockWorld world;
  for (const float side : {-1.0F, 1.0F}) world.add_plane(vec3(0), {side * 0.94F, 0.342F, 0});
  Rig rig(world, {0, 2, 0}, told ? padded() : player(), body_for(padded()));
  CHECK(rig.stand(2).last.supported == told);
}

TEST_CASE("a shift leaves room for the padding") {
  MockWorld world = with_floor();
  add_wall(world, 0.1F);
  MockCharacterSettings body = buried_body();
  body.padding = padded().padding;
  Rig rig(world, vec3(0), padded(), body);
  CHECK(rig.stand(1).shifts == 1);
  CHECK(rig.feet().x < 0.1F - 0.58F);
}

TEST_CASE("a slip leaves room for the padding") {
  MockWorld world = with_floor();
  add_doorway(world, 1.3F);
  Rig rig(world, {-3, 0, 0.45F}, rigid(padded()));
  CHECK(rig.walk({5, 0, 0}, 1.2F).saw(unwedge::flag::steered));
  CHECK(rig.feet().x > 2);
}

TEST_CASE("a clean stop in the corner of one mesh is left alone, with padding and merged contacts") {
  MockWorld world;
  world.add_mesh({{-8, 0, -8}, {0, 0, -8}, {0, 0, 0}, {-8, 0, 0}, {0, 3, -8}, {0, 3, 0}, {-8, 3, 0}},
                 {{0, 2, 1}, {0, 3, 2}, {1, 2, 5}, {1, 5, 4}, {3, 6, 5}, {3, 5, 2}});
  const bool merged = GENERATE(false, true);
  const Settings settings = GENERATE(player(), padded());
  const float across = GENERATE(0.9F, 2.5F, 4.0F);
  CAPTURE(merged, settings.padding, across);
  world.set_merge_mesh_contacts(merged);
  const Tally tally = Rig(world, {-3, 0, -2}, settings).walk({4, 0, across}, 4);
  CHECK(tally.touched == 0);
  CHECK(tally.trapped == 0);
}
