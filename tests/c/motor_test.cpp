// The motor's C calls give the bits of C++, and name what is wrong.
#include <limits>
#include <unwedge/motor.hpp>
#include <unwedge/testing/mock_controller.hpp>

#include "rig.hpp"

using namespace c_tests;

namespace {

struct MotorRig : Rig {
  unwedge_motor motor = sized<unwedge_motor>();
  unwedge_move_input asked = sized<unwedge_move_input>();
  unwedge_move move = sized<unwedge_move>();

  MotorRig() {
    asked.center = {0, 1, 0};
    asked.wanted = {3, 0, 0};
    asked.dt = 1.0F / 60;
  }
  unwedge_result step_motor() { return unwedge_motor_step(&settings, &state, &motor, &backend, &asked, &move); }
};

}  // namespace

TEST_CASE_METHOD(MotorRig, "C: the motor makes the moves of C++") {
  world.add_box({6, 0, 0}, {4, 0.25F, 9});
  unwedge::Motor twin(unwedge::Settings::player(0.5F, 2), unwedge::Drive::displacement);
  unwedge::testing::MockController controller(world, {0, 1.09F, 0});
  twin.guard.settings.padding = controller.padding;
  twin.guard.settings.controller_takes_steps = false;
  REQUIRE(unwedge_set(&settings, "padding", double{controller.padding}) == UNWEDGE_OK);
  REQUIRE(unwedge_set(&settings, "controller_takes_steps", 0) == UNWEDGE_OK);
  asked.acceleration = twin.acceleration = 20;
  asked.air_acceleration = twin.air_acceleration = 4;
  float stepped = 0;
  int jumps = 0;
  for (int i = 0; i < 150; ++i) {
    unwedge::MoveInput same{controller.center(), from_c(asked.wanted), asked.dt, i == 80 ? 4.0F : 0.0F};
    if (i == 90) same.knock_back = {0, 1, 2};
    if (i > 100) same.wind = {0, 0, -1};
    asked.center = to_c(same.center);
    asked.jump_speed = same.jump_speed;
    asked.knock_back = to_c(same.knock_back);
    asked.wind = to_c(same.wind);
    const unwedge::Move expected = twin.step(world, same);
    REQUIRE(step_motor() == UNWEDGE_OK);
    REQUIRE(from_c(move.start) == expected.start);
    REQUIRE(from_c(move.motion) == expected.motion);
    REQUIRE((move.grounded != 0) == expected.grounded);
    REQUIRE(move.output.flags == expected.output.flags);
    REQUIRE(from_c(move.input.velocity) == expected.input.velocity);
    controller.set_center(expected.start);
    controller.move(expected.motion);

    const unwedge_vec3 after = to_c(controller.center());
    float height = 0;
    REQUIRE(unwedge_motor_stepped_height(&settings, &motor, &after, &height) == UNWEDGE_OK);
    REQUIRE(height == twin.stepped_height(controller.center()));
    stepped += height;
    jumps += static_cast<int>(move.jumped);
  }
  CHECK(stepped > 0.2F);
  CHECK(jumps == 1);
}

TEST_CASE_METHOD(MotorRig, "C: a failed motor step changes nothing, and its move is safe") {
  REQUIRE(step_motor() == UNWEDGE_OK);
  const unwedge_motor motor_before = motor;
  const unwedge_state state_before = state;
  SECTION("a paused game") {
    asked.dt = 0;
    check_error(step_motor(), UNWEDGE_ERROR_VALUE, "input.dt");
    CHECK(from_c(move.motion) == glm::vec3(0));
  }
  SECTION("a number that is none") {
    asked.wind.x = std::numeric_limits<float>::quiet_NaN();
    check_error(step_motor(), UNWEDGE_ERROR_VALUE, "input.wind");
  }
  SECTION("no such drive") {
    asked.drive = 300;
    check_error(step_motor(), UNWEDGE_ERROR_VALUE, "drive");
  }
  SECTION("a rigid body with a controller's settings") {
    asked.drive = UNWEDGE_DRIVE_RIGID_BODY;
    check_error(step_motor(), UNWEDGE_ERROR_VALUE, "UNWEDGE_BODY_DYNAMIC");
  }
  SECTION("a query that fails") {
    backend.cast_capsule = [](void*, const unwedge_capsule*, const unwedge_vec3*, float, uint32_t, unwedge_hit*) {
      return -1;
    };
    check_error(step_motor(), UNWEDGE_ERROR_BACKEND, "cast_capsule");
  }
  SECTION("no motor") {
    check_error(unwedge_motor_step(&settings, &state, nullptr, &backend, &asked, &move), UNWEDGE_ERROR_NULL, "motor");
  }
  CHECK(from_c(move.start) == from_c(asked.center));
  CHECK(from_c(move.velocity) == from_c(asked.wanted));
  CHECK(move.output.outcome == UNWEDGE_OUTCOME_INVALID_INPUT);
  CHECK(same_bytes(motor, motor_before));
  CHECK(same_bytes(state, state_before));
}

TEST_CASE_METHOD(MotorRig, "C: the motor's structs need their sizes") {
  asked.size = 0;
  check_error(step_motor(), UNWEDGE_ERROR_SIZE, "input.size");
  move.size = 4;
  check_error(step_motor(), UNWEDGE_ERROR_SIZE, "move.size");
}

TEST_CASE_METHOD(MotorRig, "C: a capsule grows only where it has room") {
  world.add_box({0, 3, 0}, {9, 0.5F, 9});
  unwedge_vec3 center{0, 1, 0};
  uint32_t fits = 1;
  double height = 0;
  for (const float wanted : {3.0F, 2.4F}) {
    REQUIRE(unwedge_motor_resize(&settings, &state, &backend, 0.5F, wanted, &center, &fits) == UNWEDGE_OK);
    REQUIRE(unwedge_get(&settings, "height", &height) == UNWEDGE_OK);
    CHECK(fits == (wanted < 2.5F ? 1U : 0U));
    CHECK(height == Approx(wanted < 2.5F ? 2.4 : 2));
    CHECK(center.y == Approx(height / 2));
  }
  check_error(unwedge_motor_resize(&settings, &state, &backend, -1, 2, &center, &fits), UNWEDGE_ERROR_VALUE, "radius");
}
