// The C calls of the motor. Each works on copies of the states, which are stored only if all went well.
#pragma once

#include <optional>
#include <unwedge/c/detail/stepping.hpp>
#include <unwedge/motor.hpp>

namespace unwedge::detail::c {

/// Without the contacts.
inline MoveInput from_c(const unwedge_move_input& given) {
  MoveInput input{from_c(given.center), from_c(given.wanted), given.dt, given.jump_speed};
  if (given.has_body_velocity != 0) input.body_velocity = from_c(given.body_velocity);
  if (given.has_own_velocity != 0) input.own_velocity = from_c(given.own_velocity);
  if (given.has_ground != 0) {
    input.ground = {given.ground.walkable != 0, from_c(given.ground.normal), from_c(given.ground.velocity)};
  }
  input.knock_back = from_c(given.knock_back);
  input.wind = from_c(given.wind);
  if (given.has_goal != 0) input.distance_to_goal = given.distance_to_goal;
  input.mode = choice_from_c<Mode>(given.mode);
  input.detail_level = choice_from_c<DetailLevel>(given.detail_level);
  input.stagger = given.stagger;
  return input;
}

inline unwedge_move to_c(const Move& move, const unwedge_move_input& given) {
  unwedge_move made{};
  made.size = sizeof made;
  made.start = to_c(move.start);
  made.velocity = to_c(move.velocity);
  made.motion = to_c(move.motion);
  made.walk = to_c(move.walk);
  made.grounded = move.grounded ? 1 : 0;
  made.jumped = move.jumped ? 1 : 0;
  made.rescued = move.rescued ? 1 : 0;
  made.ground = {move.ground.walkable ? 1U : 0U, to_c(move.ground.normal), to_c(move.ground.velocity)};
  made.ground_queries = move.ground_queries;
  made.output = to_c(move.output);
  made.input = {sizeof made.input,
                to_c(move.input.center),
                to_c(move.input.desired_velocity),
                to_c(move.input.velocity),
                to_c(move.input.ground_velocity),
                given.dt,
                move.input.grounded ? 1U : 0U,
                move.input.jump ? 1U : 0U,
                given.has_goal,
                given.distance_to_goal,
                given.mode,
                given.detail_level,
                given.stagger,
                given.contact_count,
                given.contacts};
  return made;
}

inline unwedge_result try_move(const unwedge_settings* settings, unwedge_state* state, unwedge_motor* motor,
                               const unwedge_backend* backend, const unwedge_move_input& given, unwedge_move& move) {
  State guard_state;
  MotorState<float> motor_state;
  unwedge_result error = check_filled(settings);
  if (error == UNWEDGE_OK) error = check_backend(backend);
  if (error == UNWEDGE_OK) error = load(state, "state", guard_state);
  if (error == UNWEDGE_OK) error = load(motor, "motor", motor_state);
  if (error != UNWEDGE_OK) return error;
  const Settings& chosen = settings_in(*settings);
  const Handling<float> handling{choice_from_c<Drive>(given.drive), given.acceleration, given.air_acceleration};
  if ((handling.drive == Drive::rigid_body) != (chosen.body == Body::dynamic)) {
    return fail(UNWEDGE_ERROR_VALUE, {"input.drive must be UNWEDGE_DRIVE_RIGID_BODY if the setting \"body\" is "
                                      "UNWEDGE_BODY_DYNAMIC, and only then"});
  }
  const CallbackBackend callbacks(*backend);
  BackendQueries<float, CallbackBackend> queries(callbacks);
  return with_contacts(given, from_c(given), [&](const MoveInput& input) {
    const Move made =
        run_motor(chosen, handling, guard_state, motor_state, input, queries, static_cast<Trace*>(nullptr));
    if (made.output.outcome == Outcome::invalid_input) return fail_range("", made.output.cause);
    if (const unwedge_result failed = callbacks.result(); failed != UNWEDGE_OK) return failed;
    store(guard_state, *state);
    store(motor_state, *motor);
    move = to_c(made, given);
    return unwedge_result{UNWEDGE_OK};
  });
}

inline unwedge_result move_character(const unwedge_settings* settings, unwedge_state* state, unwedge_motor* motor,
                                     const unwedge_backend* backend, const unwedge_move_input* input,
                                     unwedge_move* move) {
  if (const unwedge_result error = check_struct(move, "move"); error != UNWEDGE_OK) return error;
  unwedge_result result = check_struct(input, "input");
  const unwedge_move_input given = result == UNWEDGE_OK ? *input : unwedge_move_input{};
  if (result == UNWEDGE_OK) result = try_move(settings, state, motor, backend, given, *move);
  if (result != UNWEDGE_OK) *move = to_c(refuse_move("", settings_or_default(settings), from_c(given)), given);
  return result;
}

inline unwedge_result measure_step(const unwedge_settings* settings, const unwedge_motor* motor,
                                   const unwedge_vec3* center, float* height) {
  if (height == nullptr) return fail_null("height");
  *height = 0.0F;
  if (center == nullptr) return fail_null("center");
  MotorState<float> motor_state;
  unwedge_result error = check_filled(settings);
  if (error == UNWEDGE_OK) error = load(motor, "motor", motor_state);
  if (error == UNWEDGE_OK) *height = height_stepped(settings_in(*settings), motor_state, from_c(*center));
  return error;
}

inline unwedge_result resize_if_room(unwedge_settings* settings, unwedge_state* state, const unwedge_backend* backend,
                                     float radius, float height, unwedge_vec3* center, std::uint32_t* fits) {
  if (fits == nullptr) return fail_null("fits");
  *fits = 0;
  if (center == nullptr) return fail_null("center");
  unwedge_result error = check_filled(settings);
  if (error == UNWEDGE_OK) error = check_backend(backend);
  if (error != UNWEDGE_OK) return error;
  Settings resized = settings_in(*settings);
  resized.radius = radius;
  resized.height = height;
  if (const char* fault = settings_fault(resized)) return fail_range("", fault);

  const CallbackBackend callbacks(*backend);
  BackendQueries<float, CallbackBackend> queries(callbacks);
  const auto moved = center_after_resize(settings_in(*settings), resized, queries, from_c(*center));
  error = callbacks.result();
  if (error == UNWEDGE_OK && moved) error = resize_character(settings, state, radius, height);
  if (error != UNWEDGE_OK || !moved) return error;
  *center = to_c(*moved);
  *fits = 1;
  return UNWEDGE_OK;
}

}  // namespace unwedge::detail::c
