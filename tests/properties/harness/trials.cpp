// The replay pins the bits of these trials. So there is no trigonometry here, and an expression draws at most one
// random number outside braces: compilers differ in the order in which they evaluate arguments and operands. Nor is a
// vector negated: versions of GLM differ in the sign that this gives a zero.
#include "trials.hpp"

#include <array>

#include "support/random.hpp"

namespace properties {
namespace {

using glm::vec3;
using unwedge::testing::BodyId;
using unwedge::testing::MockWorld;
using unwedge::testing::Sides;

vec3 up() { return {0, 1, 0}; }
vec3 down() { return {0, -1, 0}; }

Trial with_character(Random& random) {
  Trial trial;
  trial.preset = random.chance(0.5F) ? Preset::player : Preset::agent;
  trial.body.radius = random.between(0.3F, 0.55F);
  trial.body.height = random.between(1.5F, 2.0F);
  trial.body.rigid = random.chance(0.5F);
  if (random.chance(0.5F)) trial.body.push_out_speed = 0;
  if (random.chance(0.25F)) trial.body.acceleration = 20;
  trial.speed = random.between(2, 7);
  trial.dt = 1 / std::array<float, 4>{30, 60, 60, 144}[random.below(4)];
  return trial;
}

BodyId add_box(MockWorld& world, vec3 center, vec3 half, const glm::quat& rotation = glm::identity<glm::quat>()) {
  return on_own_layer(world, world.add_box(center, half, rotation));
}

void add_floor(MockWorld& world) { add_box(world, down(), {200, 1, 200}); }

/// A 2 cm box or a pair of triangles, 3 m high. Its front is on the right, looking from `from` to `to`.
void add_thin_wall(MockWorld& world, vec3 from, vec3 to, std::uint32_t kind) {
  const vec3 rise = up() * 3.0F;
  if (kind == 0) {
    const float length = glm::length(to - from);
    const vec3 along = to.x < from.x ? from - to : to - from;
    add_box(world, (from + to + rise) / 2.0F, {length / 2, rise.y / 2, 0.01F}, {length + along.x, up() * -along.z});
  } else {
    const Sides sides = kind == 1 ? Sides::front : Sides::both;
    on_own_layer(world, world.add_mesh({from, to, to + rise, from + rise}, {{0, 1, 2}, {0, 2, 3}}, sides));
  }
}

void add_debris(MockWorld& world, Random& random, vec3 center) {
  const float size = random.between(0.3F, 1.5F);
  const vec3 half = glm::abs(random.in_cube(size)) + 0.01F;
  const vec3 along = random.heading() * size * 2.0F;
  const vec3 foot(center.x, 0, center.z);
  const std::array<vec3, 3> corners{center + random.in_cube(2), center + random.in_cube(2), center + random.in_cube(2)};
  switch (random.below(6)) {
    case 0: on_own_layer(world, world.add_sphere(center, size * 0.7F)); break;
    case 1: add_thin_wall(world, foot - along, foot + along, random.below(3)); break;
    case 2: on_own_layer(world, world.add_triangle(corners[0], corners[1], corners[2], Sides::front)); break;
    case 3: add_box(world, foot, half * vec3(1, 0.4F, 1)); break;
    default: add_box(world, center, half, random.rotation());
  }
}

/// A box appears on the character, or comes at it for the rest of the trial.
Leg assault(Random& random) {
  const vec3 half = glm::abs(random.in_cube(0.6F)) + 0.2F;
  const vec3 offset = random.in_cube(0.7F);
  const vec3 heading = random.chance(0.25F) ? down() : random.heading();
  const float speed = random.chance(0.5F) ? random.between(0.5F, 3) : 0;
  return {1.5F, vec3(0), false, [=](MockWorld& world, vec3 center) {
            world.set_velocity(add_box(world, center + (speed > 0 ? heading * -1.6F : offset), half), heading * speed);
          }};
}

Leg wander(Random& random) { return {random.between(0.3F, 1.2F), random.heading(), random.chance(0.25F)}; }

Trial on_platform(Random& random) {
  Trial trial = with_character(random);
  add_box(trial.world, {-20, -1, 0}, {20, 1, 100});
  return trial;
}

}  // namespace

Trial rubble(std::uint64_t seed) {
  Random random(seed);
  Trial trial = with_character(random);
  add_floor(trial.world);
  for (std::uint32_t left = 10 + random.below(14); left > 0; --left) {
    add_debris(trial.world, random, random.in_cube(4) * vec3(1, 0.25F, 1) + up() * 0.8F);
  }
  if (random.chance(0.3F)) {
    trial.world.set_can_stand([side = random.heading()](vec3 center) { return glm::dot(center, side) > 0; });
  }
  trial.feet = up() * random.between(0, 2.5F);
  for (int i = 0; i < 4; ++i) {
    // There and back, so as to stay among the rubble.
    trial.legs.push_back(wander(random));
    trial.legs.push_back({trial.legs.back().seconds, vec3(0) - trial.legs.back().heading});
    if (random.chance(0.4F)) trial.legs.push_back(assault(random));
  }
  return trial;
}

Trial cell(std::uint64_t seed) {
  Random random(seed);
  Trial trial = with_character(random);
  const float slit = trial.body.radius * random.between(0, 0.75F);  // Half its width.
  const float side = cell_half;
  const std::array<vec3, 6> outline{vec3(side, 0, slit),   vec3(side, 0, side),  vec3(-side, 0, side),
                                    vec3(-side, 0, -side), vec3(side, 0, -side), vec3(side, 0, -slit)};
  const std::uint32_t kind = random.below(3);
  for (std::size_t i = 0; i + 1 < outline.size(); ++i) add_thin_wall(trial.world, outline[i], outline[i + 1], kind);
  add_floor(trial.world);
  add_box(trial.world, up() * 2.5F, {side, 0.01F, side});
  trial.legs = {{1, {1, 0, 0}}, assault(random), wander(random), assault(random), wander(random), {1, {1, 0, 0}}};
  return trial;
}

Trial closed_door(std::uint64_t seed) {
  Random random(seed);
  Trial trial = with_character(random);
  trial.body.acceleration = 0;
  add_floor(trial.world);
  trial.feet = {-2, 0, 0};
  const float beyond = trial.body.radius + random.between(0.3F, 0.6F);
  const auto shut_and_fill = [kind = random.below(3), gap = random.between(0.05F, 0.6F)](MockWorld& world, vec3) {
    add_thin_wall(world, {0, 0, 9}, {0, 0, -9}, kind);
    add_box(world, {5 + gap, 0, 0}, {5, 9, 9});
  };
  trial.legs = {{(2 + beyond) / trial.speed, {1, 0, 0}}, {1, vec3(0), false, shut_and_fill}, {2, {-1, 0, 0}}};
  return trial;
}

Trial brink(std::uint64_t seed) {
  Random random(seed);
  Trial trial = on_platform(random);
  trial.body.push_out_speed = 0;
  trial.feet = {-random.between(0.02F, 0.15F), 0, 0};
  const vec3 half{2, 3, random.between(0.2F, 0.35F)};
  const float face = trial.feet.x - random.between(0.02F, 0.2F);
  const auto bury = [=](MockWorld& world, vec3) { add_box(world, {face - half.x, 0, 0}, half); };
  trial.legs = {{0.3F}, {2, vec3(0), false, bury}};
  return trial;
}

Trial brink_in_a_wall(std::uint64_t seed) {
  Random random(seed);
  Trial trial = on_platform(random);
  trial.body.push_out_speed = 0;
  trial.feet = {-random.between(0.02F, 0.15F), 0, 0};
  const vec3 half{2, 3, random.between(0.2F, 0.35F)};
  const float overhang = random.between(-0.15F, 0);
  const auto bury = [=](MockWorld& world, vec3) { add_box(world, {overhang - half.x, 0, 0}, half); };
  trial.legs = {{0.3F}, {2, vec3(0), false, bury}};
  return trial;
}

Trial walkway(std::uint64_t seed) {
  Random random(seed);
  Trial trial = on_platform(random);
  trial.feet = {-random.between(0.05F, 0.5F), 0, 0};
  for (const float ahead : {3.0F, 6.0F}) {
    const float size = random.between(0.2F, 2);
    const vec3 center(trial.feet.x - size - random.between(-0.3F, trial.body.radius), 1, ahead);
    add_box(trial.world, center, {size, 1, 0.3F});
  }
  trial.legs = {{5, {0, 0, 1}}};
  return trial;
}

Trial bridge(std::uint64_t seed) {
  Random random(seed);
  Trial trial = with_character(random);
  const float half_width = random.between(0.4F, 1.5F);
  add_box(trial.world, down(), {100, 1, half_width});
  trial.feet.z = half_width * random.between(-0.8F, 0.8F);
  trial.legs = {{7 / trial.speed + 1.5F, {1, 0, 0}}};
  const float across = half_width * random.between(-1, 1);
  const float turn = random.between(-0.2F, 0.2F);
  const float size = random.between(0.1F, 0.6F);
  switch (random.below(4)) {
    case 0: {  // A roof that comes down, askew.
      const vec3 normal{-random.between(0.2F, 1.5F), -1, turn};
      on_own_layer(trial.world, trial.world.add_plane({5, trial.body.height, 0}, normal));
      break;
    }
    case 1:  // A post, round or square.
      if (random.chance(0.5F)) {
        on_own_layer(trial.world, trial.world.add_capsule({{4, -1, across}, {4, 3, across}, size}));
      } else {
        add_box(trial.world, {4, 1, across}, {size, 2, size}, {1, up() * turn});
      }
      break;
    case 2:  // A gate that stands ajar.
      for (const float side : {-1.0F, 1.0F}) {
        add_box(trial.world, {4, 1, across + side * (2 + trial.body.radius + turn)}, {size, 2, 2});
      }
      break;
    default: {  // A gate that closes on someone who waits, along the bridge or from above.
      const vec3 heading = random.chance(0.5F) ? down() : vec3(1, 0, 0);
      const float speed = random.between(0.5F, 2);
      const vec3 half = heading.y < 0 ? vec3(size * 4, 0.5F, 3) : vec3(0.5F, 2, half_width + turn);
      if (heading.y == 0) add_box(trial.world, {trial.body.radius + 0.6F, 1, 0}, half);
      trial.world.set_velocity(add_box(trial.world, up() - heading * 2.0F, half), heading * speed);
      trial.legs = {{1.8F / speed},
                    {1, vec3(0), false, [gate = BodyId{heading.y < 0 ? 2U : 3U}](MockWorld& world, vec3) {
                       world.set_velocity(gate, vec3(0));
                     }}};
    }
  }
  return trial;
}

Trial shaft(std::uint64_t seed) {
  Random random(seed);
  Trial trial = with_character(random);
  const float radius = trial.body.radius;
  if (random.chance(0.5F)) trial.body.height = radius * random.between(2, 3);
  trial.body.push_out_speed = unwedge::testing::MockCharacterSettings{}.push_out_speed;
  trial.body.step_height = 0;  // Or the mock controller stands on the ribs by itself.
  add_floor(trial.world);
  const float lean = random.chance(0.5F) ? random.between(0, 0.12F) : 0;
  const glm::quat tilt{1, vec3(lean, 0, 0)};
  const vec3 along = vec3(0, 1 - lean * lean, 2 * lean) / (1 + lean * lean);
  const vec3 across(0, 0 - along.z, along.y);
  const float half_gap = radius + (trial.body.height / 2 - radius) * along.z + random.between(0.005F, 0.06F);
  const float rib = random.chance(0.75F) ? radius * random.between(0.02F, 0.12F) : 0;
  const float pitch = random.between(0.4F, 1);
  const float stagger = random.chance(0.5F) ? random.between(0, pitch) : 0;
  const vec3 foot = up() * (trial.body.height / 2);
  for (const float side : {-1.0F, 1.0F}) {
    const vec3 wall = foot + across * (side * (half_gap + rib));
    add_box(trial.world, wall + across * (side * 0.25F), {3, 12, 0.25F}, tilt);
    float rise = side > 0 ? stagger : 0;
    while (rib > 0 && rise < 5) {
      add_box(trial.world, wall + along * rise, {3, rib, rib}, tilt);
      rise += pitch;
    }
  }
  if (random.chance(0.5F)) {
    trial.legs = {{4, vec3(0), true}};
  } else {
    trial.feet = along * random.between(2, 4);
    trial.legs = {{10}};  // Friction makes a rigid body slow on a leaning wall.
  }
  if (random.chance(0.3F)) trial.legs[0].heading.z = random.chance(0.5F) ? 1 : -1;
  return trial;
}

Trial funnel(std::uint64_t seed) {
  Random random(seed);
  Trial trial = with_character(random);
  if (random.chance(0.5F)) trial.body.height = trial.body.radius * random.between(2, 3);
  for (const float side : {-1.0F, 1.0F}) {
    const float flare = random.between(0.1F, 0.8F);
    on_own_layer(trial.world, trial.world.add_plane({0, 0, side * -0.1F}, {0, flare, side}));
  }
  trial.feet = up() * 5.0F;
  trial.legs = {{2}, {2, vec3(0), true}};
  return trial;
}

Trial chimney(std::uint64_t seed) {
  Random random(seed);
  Trial trial = with_character(random);
  add_floor(trial.world);
  const float opening = random.between(0.1F, 1);
  const float lean = random.between(0, 0.7F);
  for (const float side : {-1.0F, 1.0F}) {
    on_own_layer(trial.world, trial.world.add_plane({2 + 0.5F / opening, 0, 0}, {-opening, lean, side}));
  }
  const bool jump = random.chance(0.3F);
  trial.legs = {{8, {1, 0, 0}, jump}};
  return trial;
}

Trial high_ledge(std::uint64_t seed) {
  Random random(seed);
  Trial trial = with_character(random);
  trial.preset = Preset::agent;
  add_floor(trial.world);
  // A pen, so that there is no way round.
  const float height = random.between(1.3F, 1.8F);
  for (const float side : {-1.0F, 1.0F}) {
    add_box(trial.world, {side * 7, 0, 0}, {5, height, 12});
    add_box(trial.world, {0, 0, side * 7}, {12, height, 5});
  }
  trial.legs = {{20, {1, 0, 0}}};
  return trial;
}

Trial entombed(std::uint64_t seed) {
  Random random(seed);
  Trial trial = with_character(random);
  trial.body.push_out_speed = 0;
  add_floor(trial.world);
  const vec3 center = random.in_cube(1);
  // The mock character walks inside a solid, up to 14 m here. Near a surface there would be a safe way out.
  add_box(trial.world, center, vec3(50), random.rotation());
  trial.legs = {{2}, {2, random.heading()}};
  return trial;
}

Trial kerb(std::uint64_t seed) {
  Random random(seed);
  Trial trial = with_character(random);
  trial.body.rigid = true;
  trial.body.radius = 0.3F;  // A wider foot rides over it unaided.
  add_floor(trial.world);
  add_box(trial.world, {22, 0, 0}, {20, random.between(0.2F, 0.28F), 20});
  trial.legs = {{2, {1, 0, 0}}};
  return trial;
}

Trial grip(std::uint64_t seed) {
  Random random(seed);
  Trial trial = with_character(random);
  trial.preset = Preset::player;
  trial.body.rigid = true;
  trial.body.acceleration = 1e-3F;  // The mock's own friction never holds a body between walls.
  add_floor(trial.world);
  for (const float side : {-1.0F, 1.0F}) add_box(trial.world, {-9, 2, side * (trial.body.radius + 1)}, {10, 2, 1});
  trial.legs = {{3, {1, 0, 0}}};
  return trial;
}

Trial meeting(std::uint64_t seed) {
  Random random(seed);
  Trial trial = with_character(random);
  trial.preset = Preset::agent;
  add_floor(trial.world);
  const float radius = trial.body.radius;
  const float way = seed % 2 == 0 ? 1 : -1;
  for (const float side : {-1.0F, 1.0F}) add_box(trial.world, {way * 2, 2, side * (radius + 5.1F)}, {0.5F, 2, 5});
  const BodyId other = trial.world.add_capsule({{way * 2, radius, 0}, {way * 2, 1.5F, 0}, radius});
  trial.world.set_loose(on_own_layer(trial.world, other), true);
  trial.legs = {{6, {way, 0, 0}}};
  return trial;
}

Trial ribbed_slope(std::uint64_t seed) {
  Random random(seed);
  Trial trial = with_character(random);
  trial.body.step_height = 0;  // Or the mock controller climbs the ribs by itself.
  trial.speed = random.between(1.5F, 3);
  add_floor(trial.world);
  const float run = random.between(0.3F, 0.55F);  // For each metre of height.
  const float pitch = random.between(0.12F, 0.28F);
  const float rib = random.between(0.03F, 0.07F);
  on_own_layer(trial.world, trial.world.add_plane({2, 0, 0}, {-1, run, 0}));
  for (int i = 1; i < 12; ++i) {
    const float height = pitch * static_cast<float>(i);
    add_box(trial.world, {2 + run * height, height, 0}, {rib, 0.03F, 50});
  }
  trial.legs = {{5, {1, 0, 0}}};
  return trial;
}

Trial rim(std::uint64_t seed) {
  Random random(seed);
  Trial trial = on_platform(random);
  const float radius = trial.body.radius;
  const float strip = radius * random.between(0.3F, 1.1F);
  trial.feet.x = 0 - strip - radius * random.between(0.5F, 1.5F);
  add_box(trial.world, {-strip - 3, 1, radius + 0.6F}, {3, 1, 0.5F});
  const BodyId gate = add_box(trial.world, {-strip - 3, 1, -radius - 1.5F}, {3, 1, 0.5F});
  trial.world.set_velocity(gate, {0, 0, 1});
  trial.legs = {{1.1F + radius * 0.6F},
                {2, vec3(0), false, [gate](MockWorld& world, vec3) { world.set_velocity(gate, vec3(0)); }}};
  return trial;
}

Trial crowd(std::uint64_t seed) {
  Random random(seed);
  Trial trial = with_character(random);
  add_floor(trial.world);
  const float radius = trial.body.radius;
  for (const vec3 side : {vec3(1, 0, 0), vec3(-0.5F, 0, 0.87F), vec3(-0.5F, 0, -0.87F)}) {
    const vec3 foot = side * (radius * random.between(1.6F, 1.95F));
    const BodyId other = trial.world.add_capsule({foot + up() * radius, foot + up() * 1.4F, radius});
    trial.world.set_loose(on_own_layer(trial.world, other), true);
  }
  trial.feet = up() * 2.0F;
  trial.legs = {{4, vec3(0), true}};
  return trial;
}

}  // namespace properties
