// Jolt's virtual character is spawned between a wall and a crate, in a gap narrower than itself. Each pushes it into
// the other, so it stays in both. The guard shifts it to the nearest free place.
#include <cstdio>
#include <unwedge/backends/jolt_motor.hpp>

#include "jolt_setup.hpp"

namespace {

/// Returns how deep the character is in geometry after two seconds.
float play(bool guarded) {
  World world;
  world.add_box({0, -0.5F, 0}, {20, 0.5F, 20});
  world.add_box({-0.5F, 1.5F, 0}, {0.2F, 1.5F, 9});
  world.add_box({1.05F, 1.25F, 0}, {0.75F, 1.25F, 0.75F});
  const JPH::Ref<JPH::CharacterVirtual> character = world.add_character({0, 1, 0.1F});
  JPH::TempAllocatorMalloc allocator;

  // [setup]
  unwedge::JoltMotor motor(world.system, *character);  // One for each character.
  // [/setup]
  if (!guarded) motor.guard.settings.enabled = {false, false, false, false};

  constexpr float dt = 1.0F / 60;
  const glm::vec3 stick(0.0F);  // The player does nothing.
  const bool jump_pressed = false;
  for (int frame = 0; frame < 120; ++frame) {
    // [loop]
    const unwedge::Move move = motor.update(stick * 5.0F, dt, jump_pressed ? 4.0F : 0.0F, allocator);
    if (move.rescued) std::puts("moved clear of an overlap");
    // [/loop]
  }

  const glm::vec3 center = from_jolt(character->GetCenterOfMassPosition());
  const unwedge::Capsule capsule{center - glm::vec3(0, 0.5F, 0), center + glm::vec3(0, 0.5F, 0), 0.5F};
  unwedge::Contact deepest;
  return motor.physics.overlap_capsule(capsule, unwedge::all_layers, &deepest, 1) == 1 ? deepest.depth : 0.0F;
}

bool got_out(const char* name, float depth) {
  const bool out = depth < 0.05F;
  std::printf("%-8s ends %.2f m deep in geometry: %s\n", name, double{depth}, out ? "free" : "stuck");
  return out;
}

}  // namespace

int main() {
  start_jolt();
  const bool bare = got_out("bare", play(false));
  const bool guarded = got_out("guarded", play(true));
  return guarded && !bare ? 0 : 1;
}
