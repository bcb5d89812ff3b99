// A character falls into a crevice too steep to stand in, so it may not jump. With unwedge it gets out.
#include <cstdio>
#include <unwedge/setup_check.hpp>
#include <unwedge/testing/mock_character.hpp>
#include <unwedge/unwedge.hpp>

namespace {

bool gets_out(bool guarded) {
  // Stand-ins for your engine and your character controller: two ledges with a V between them.
  unwedge::testing::MockWorld physics;
  for (const float side : {-1.0F, 1.0F}) {
    physics.add_box({side * 10.6F, -1, 0}, {10, 1, 10});
    physics.add_triangle({side * 0.6F, 0, -10}, {side * 0.6F, 0, 10}, {0, -1.2F, 0});
  }
  unwedge::testing::MockCharacter character(physics, {0, 0, 0});
  const float dt = 1.0F / 60;

  // [guard]
  unwedge::Guard guard{unwedge::Settings::player(0.5F, 2.0F)};  // The capsule's radius and full height.
  guard.settings.step_height = character.settings().step_height;
  guard.settings.padding = character.settings().padding;  // The gap that it keeps, like Unity's skin width.
  unwedge::SetupCheck setup;                              // For development builds.
  // [/guard]

  for (int step = 0; step < 240; ++step) {
    const bool jump = step >= 60;  // After a second the player holds jump and pushes sideways.
    const glm::vec3 wanted_velocity(jump ? 4 : 0, 0, 0);
    if (!guarded) {
      character.move(wanted_velocity, dt, jump);
      continue;
    }
    // [step]
    unwedge::Input in;
    in.center = character.center();  // Not the feet.
    in.desired_velocity = wanted_velocity;
    in.velocity = character.velocity();  // How it really moved in the last step.
    in.grounded = character.grounded();  // On walkable ground only.
    in.dt = dt;
    const unwedge::Output out = guard.step(physics, in);
    if (const char* advice = setup.watch(guard.settings, physics, in, out)) std::puts(advice);
    character.move(out, dt, jump);  // Your own movement code.
    // [/step]
  }
  return character.center().x > 2;
}

}  // namespace

int main() {
  const bool bare = gets_out(false);
  const bool guarded = gets_out(true);
  std::printf("without unwedge: %s\nwith unwedge:    %s\n", bare ? "free" : "stuck", guarded ? "free" : "stuck");
  return guarded && !bare ? 0 : 1;
}
