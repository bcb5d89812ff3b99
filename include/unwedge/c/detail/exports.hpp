// The functions of unwedge.h, for the one file that defines UNWEDGE_C_IMPLEMENTATION.
#pragma once

#include <unwedge/c/detail/moving.hpp>

#ifdef UNWEDGE_C_IMPLEMENTATION
// NOLINTBEGIN(misc-definitions-in-headers)
extern "C" {

uint32_t UNWEDGE_CALL unwedge_version() { return UNWEDGE_VERSION; }

const char* UNWEDGE_CALL unwedge_last_error() { return unwedge::detail::c::last_error; }

unwedge_result UNWEDGE_CALL unwedge_preset(unwedge_settings* settings, uint32_t preset, float radius, float height,
                                           float units_per_metre) {
  return unwedge::detail::c::fill_preset(settings, preset, radius, height, units_per_metre);
}

unwedge_result UNWEDGE_CALL unwedge_set(unwedge_settings* settings, const char* name, double value) {
  return unwedge::detail::c::set_by_name(settings, name, value);
}

unwedge_result UNWEDGE_CALL unwedge_get(const unwedge_settings* settings, const char* name, double* value) {
  return unwedge::detail::c::get_by_name(settings, name, value);
}

const char* UNWEDGE_CALL unwedge_setting_name(uint32_t index) { return unwedge::detail::c::name_at(index); }

unwedge_result UNWEDGE_CALL unwedge_motor_step(const unwedge_settings* settings, unwedge_state* state,
                                               unwedge_motor* motor, const unwedge_backend* backend,
                                               const unwedge_move_input* input, unwedge_move* move) {
  return unwedge::detail::c::move_character(settings, state, motor, backend, input, move);
}

unwedge_result UNWEDGE_CALL unwedge_motor_stepped_height(const unwedge_settings* settings, const unwedge_motor* motor,
                                                         const unwedge_vec3* center, float* height) {
  return unwedge::detail::c::measure_step(settings, motor, center, height);
}

unwedge_result UNWEDGE_CALL unwedge_motor_resize(unwedge_settings* settings, unwedge_state* state,
                                                 const unwedge_backend* backend, float radius, float height,
                                                 unwedge_vec3* center, uint32_t* fits) {
  return unwedge::detail::c::resize_if_room(settings, state, backend, radius, height, center, fits);
}

unwedge_result UNWEDGE_CALL unwedge_step(const unwedge_settings* settings, unwedge_state* state,
                                         const unwedge_backend* backend, const unwedge_input* input,
                                         unwedge_output* output) {
  return unwedge::detail::c::step_character(settings, state, backend, input, output);
}

unwedge_result UNWEDGE_CALL unwedge_reset(unwedge_state* state) {
  return unwedge::detail::c::change_state(state, [](unwedge::State& memory) { unwedge::reset(memory); });
}

unwedge_result UNWEDGE_CALL unwedge_suspend(unwedge_state* state, float seconds) {
  return unwedge::detail::c::suspend_character(state, seconds);
}

unwedge_result UNWEDGE_CALL unwedge_resize(unwedge_settings* settings, unwedge_state* state, float radius,
                                           float height) {
  return unwedge::detail::c::resize_character(settings, state, radius, height);
}

unwedge_result UNWEDGE_CALL unwedge_check_setup(unwedge_setup_check* check, const unwedge_settings* settings,
                                                const unwedge_backend* backend, const unwedge_input* input,
                                                const unwedge_output* output, const char** advice) {
  return unwedge::detail::c::watch_setup(check, settings, backend, input, output, advice);
}

unwedge_result UNWEDGE_CALL unwedge_unstuck_watch(unwedge_unstuck* unstuck, const unwedge_settings* settings,
                                                  const unwedge_backend* backend, const unwedge_input* input,
                                                  const unwedge_output* output) {
  const auto watch = [](unwedge::Unstuck& places, const auto&... step) { places.watch(step...); };
  return unwedge::detail::c::watch_step<unwedge::Unstuck>(unstuck, "unstuck", settings, backend, input, output, watch);
}

unwedge_result UNWEDGE_CALL unwedge_unstuck_request(unwedge_unstuck* unstuck, const unwedge_settings* settings,
                                                    const unwedge_backend* backend, unwedge_can_stand can_stand,
                                                    unwedge_vec3* center, uint32_t* found) {
  return unwedge::detail::c::request_place(unstuck, settings, backend, can_stand, center, found);
}

unwedge_result UNWEDGE_CALL unwedge_check_settings(const unwedge_settings* settings, float dt, uint32_t index,
                                                   unwedge_finding* finding) {
  return unwedge::detail::c::finding_at(settings, dt, index, finding);
}

int32_t UNWEDGE_CALL unwedge_sweep_from_overlaps(const unwedge_backend* backend, const unwedge_capsule* capsule,
                                                 const unwedge_vec3* direction, float distance, uint32_t mask,
                                                 unwedge_hit* hit) {
  return unwedge::detail::c::sweep(backend, capsule, direction, distance, mask, hit);
}
}
// NOLINTEND(misc-definitions-in-headers)
#endif
