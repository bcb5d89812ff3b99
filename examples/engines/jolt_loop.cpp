// Jolt's virtual character is spawned between a wall and a crate, in a gap narrower than itself. Each pushes it into
// the other, so it stays in both. The guard shifts it to the nearest free place.
#include <algorithm>
#include <array>
#include <cstdio>
#include <unwedge/backends/jolt.hpp>
#include <unwedge/unwedge.hpp>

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
  const unwedge::JoltBackend physics(world.system, *character);
  unwedge::Guard guard{unwedge::Settings::player(0.5F, 2.0F)};
  guard.settings.step_height = 0.4F;  // That of Jolt's `ExtendedUpdateSettings`.
  // [/setup]
  if (!guarded) guard.settings.enabled = {false, false, false, false};

  constexpr float dt = 1.0F / 60;
  const glm::vec3 stick(0.0F);  // The player does nothing.
  glm::vec3 velocity(0.0F);
  for (int frame = 0; frame < 120; ++frame) {
    // [loop]
    std::array<unwedge::Contact, 16> contacts;
    unwedge::Input in;
    in.center = from_jolt(character->GetCenterOfMassPosition());
    in.desired_velocity = stick * 5.0F;
    in.velocity = velocity;
    in.ground_velocity = from_jolt(character->GetGroundVelocity());
    in.grounded = character->GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
    in.dt = dt;
    in.contacts = contacts.data();  // Optional: it saves a query.
    in.contact_count = physics.character_contacts(*character, contacts.data(), contacts.size());
    const unwedge::Output out = guard.step(physics, in);

    const float kept_rise = character->GetLinearVelocity().GetY() - in.ground_velocity.y;
    const float rise = in.grounded || out.supported ? std::max(kept_rise, 0.0F) : kept_rise;
    const glm::vec3 fall(0, rise - 9.81F * dt, 0);
    character->SetPosition(character->GetPosition() + to_jolt(out.displacement));
    character->SetLinearVelocity(to_jolt(in.ground_velocity + out.velocity + out.impulse + fall));
    character->ExtendedUpdate(dt, world.system.GetGravity(), {}, {}, {}, {}, {}, allocator);
    velocity = (from_jolt(character->GetCenterOfMassPosition()) - in.center - out.displacement) / dt;
    // [/loop]
  }

  const glm::vec3 center = from_jolt(character->GetCenterOfMassPosition());
  const unwedge::Capsule capsule{center - glm::vec3(0, 0.5F, 0), center + glm::vec3(0, 0.5F, 0), 0.5F};
  unwedge::Contact deepest;
  return physics.overlap_capsule(capsule, unwedge::all_layers, &deepest, 1) == 1 ? deepest.depth : 0.0F;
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
