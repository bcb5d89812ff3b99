// A character falls into a crevice too steep to stand in, so it may not jump. With unwedge it gets out.
// This program needs no engine. examples/engines/ has the same few lines on Jolt, ODE and PhysX.
#include <cstdio>
#include <unwedge/setup_check.hpp>
#include <unwedge/testing/mock_controller.hpp>
#include <unwedge/unwedge.hpp>

namespace {

bool gets_out(bool guarded) {
  // Stand-ins for your engine and your character controller: two ledges with a V between them.
  unwedge::testing::MockWorld physics;
  for (const float side : {-1.0F, 1.0F}) {
    physics.add_box({side * 10.7F, -1, 0}, {10, 1, 10});
    physics.add_triangle({side * 0.7F, 0, -10}, {side * 0.7F, 0, 10}, {0, -1.4F, 0});
  }
  unwedge::testing::MockController controller(physics, {0, 1.5F, 0});
  const float dt = 1.0F / 60;

  // [setup]
  unwedge::Motor motor{unwedge::Settings::player(controller.radius, controller.height), unwedge::Drive::displacement};
  motor.guard.settings.padding = controller.padding;  // The gap that it keeps, like Unity's skin width.
  // [/setup]
  if (!guarded) motor.guard.settings.enabled = {false, false, false, false};
  unwedge::SetupCheck setup;  // For development builds.

  for (int step = 0; step < 240; ++step) {
    const bool escaping = step >= 60;  // After a second the player holds jump and pushes sideways.
    const glm::vec3 wanted(escaping ? 3 : 0, 0, 0);
    const unwedge::Move move = motor.step(physics, {controller.center(), wanted, dt, escaping ? 4.0F : 0.0F});
    if (const char* advice = setup.watch(motor.guard.settings, physics, move.input, move.output)) std::puts(advice);
    controller.set_center(move.start);
    controller.move(move.motion);
  }
  return controller.center().x > 2;
}

}  // namespace

int main() {
  const bool bare = gets_out(false);
  const bool guarded = gets_out(true);
  std::printf("without unwedge: %s\nwith unwedge:    %s\n", bare ? "free" : "stuck", guarded ? "free" : "stuck");
  return guarded && !bare ? 0 : 1;
}
