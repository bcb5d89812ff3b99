// The functions of unwedge.h, for the one file that defines UNWEDGE_C_IMPLEMENTATION.
#pragma once

#include <unwedge/c/detail/stepping.hpp>

#ifdef UNWEDGE_C_IMPLEMENTATION
// NOLINTBEGIN(misc-definitions-in-headers)
extern "C" {

uint32_t unwedge_version() { return UNWEDGE_VERSION; }

const char* unwedge_last_error() { return unwedge::detail::c::last_error; }

unwedge_result unwedge_preset(unwedge_settings* settings, uint32_t preset, float radius, float height,
                              float units_per_metre) {
  return unwedge::detail::c::fill_preset(settings, preset, radius, height, units_per_metre);
}

unwedge_result unwedge_set(unwedge_settings* settings, const char* name, double value) {
  return unwedge::detail::c::set_by_name(settings, name, value);
}

unwedge_result unwedge_get(const unwedge_settings* settings, const char* name, double* value) {
  return unwedge::detail::c::get_by_name(settings, name, value);
}

const char* unwedge_setting_name(uint32_t index) { return unwedge::detail::c::name_at(index); }

unwedge_result unwedge_step(const unwedge_settings* settings, unwedge_state* state, const unwedge_backend* backend,
                            const unwedge_input* input, unwedge_output* output) {
  return unwedge::detail::c::step_character(settings, state, backend, input, output);
}

unwedge_result unwedge_reset(unwedge_state* state) {
  return unwedge::detail::c::change_state(state, [](unwedge::State& memory) { unwedge::reset(memory); });
}

unwedge_result unwedge_suspend(unwedge_state* state, float seconds) {
  return unwedge::detail::c::suspend_character(state, seconds);
}

unwedge_result unwedge_resize(unwedge_settings* settings, unwedge_state* state, float radius, float height) {
  return unwedge::detail::c::resize_character(settings, state, radius, height);
}

unwedge_result unwedge_check_setup(unwedge_setup_check* check, const unwedge_settings* settings,
                                   const unwedge_backend* backend, const unwedge_input* input,
                                   const unwedge_output* output, const char** advice) {
  return unwedge::detail::c::watch_setup(check, settings, backend, input, output, advice);
}
}
// NOLINTEND(misc-definitions-in-headers)
#endif
