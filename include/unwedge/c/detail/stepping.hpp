// The C calls that work on a character. Each works on a copy of the state, which is stored only if all went well.
#pragma once

#include <unwedge/c/detail/callbacks.hpp>
#include <unwedge/c/detail/named_settings.hpp>
#include <unwedge/guard.hpp>
#include <unwedge/setup_check.hpp>
#include <unwedge/sweep_from_overlaps.hpp>
#include <unwedge/unstuck.hpp>

namespace unwedge::detail::c {

/// Returns `use(input)`, with the contacts that the C input brings.
template <class CInput, class OwnInput, class Use>
unwedge_result with_contacts(const CInput& given, OwnInput input, const Use& use) {
  if (given.contact_count > UNWEDGE_MAX_CONTACTS) return fail_range("input.", "contact_count");
  if (given.contact_count > 0 && given.contacts == nullptr) return fail_null("input.contacts");
  // Raw bytes, so that a step without contacts does not pay for clearing them.
  alignas(Contact) unsigned char room[UNWEDGE_MAX_CONTACTS * sizeof(Contact)];
  for (std::size_t i = 0; i < given.contact_count; ++i)
    new (room + i * sizeof(Contact)) Contact(from_c(given.contacts[i]));
  input.contacts = given.contacts == nullptr ? nullptr : reinterpret_cast<const Contact*>(room);
  input.contact_count = given.contact_count;
  return use(input);
}

/// Checks what the step and the setup check share, and returns `use(settings, backend, input)` in the library's types.
template <class Use>
unwedge_result with_arguments(const unwedge_settings* settings, const unwedge_backend* backend,
                              const unwedge_input* given, const Use& use) {
  unwedge_result error = check_filled(settings);
  if (error == UNWEDGE_OK) error = check_backend(backend);
  if (error == UNWEDGE_OK) error = check_struct(given, "input");
  if (error != UNWEDGE_OK) return error;
  const CallbackBackend callbacks(*backend);
  return with_contacts(*given, from_c(*given),
                       [&](const Input& input) { return use(settings_in(*settings), callbacks, input); });
}

/// For the answer to a failed call.
inline Settings settings_or_default(const unwedge_settings* settings) {
  const bool filled =
      settings != nullptr && settings->size == sizeof *settings && settings->stamp == stamp_of<Settings>;
  return filled ? settings_in(*settings) : Settings();
}

inline unwedge_result step_character(const unwedge_settings* settings, unwedge_state* state,
                                     const unwedge_backend* backend, const unwedge_input* input,
                                     unwedge_output* output) {
  if (const unwedge_result error = check_struct(output, "output"); error != UNWEDGE_OK) return error;
  const auto answer = [output](const Output& given) { *output = to_c(given); };
  const auto run_step = [&](const Settings& chosen, const CallbackBackend& callbacks, const Input& in) {
    State memory;
    if (const unwedge_result error = load(state, "state", memory); error != UNWEDGE_OK) return error;
    const Output out = unwedge::step(chosen, memory, callbacks, in);
    if (out.outcome == Outcome::invalid_input) return fail_range("", out.cause);
    if (const unwedge_result error = callbacks.result(); error != UNWEDGE_OK) return error;
    store(memory, *state);
    answer(out);
    return unwedge_result{UNWEDGE_OK};
  };
  const unwedge_result result = with_arguments(settings, backend, input, run_step);
  if (result == UNWEDGE_OK) return result;

  // As in C++, a mistake should not freeze the character: it keeps its wanted velocity if that can be read.
  Input wanted;
  if (input != nullptr && input->size == sizeof *input) wanted.desired_velocity = from_c(input->desired_velocity);
  answer(refuse("", settings_or_default(settings), wanted));
  return result;
}

template <class Change>
unwedge_result change_state(unwedge_state* state, const Change& change) {
  State memory;
  if (const unwedge_result error = load(state, "state", memory); error != UNWEDGE_OK) return error;
  change(memory);
  store(memory, *state);
  return UNWEDGE_OK;
}

inline unwedge_result suspend_character(unwedge_state* state, float seconds) {
  const bool endless_time = bits_of(seconds) == bits_of(std::numeric_limits<float>::infinity());
  if (!endless_time && !between(seconds, 0.0F, (std::numeric_limits<float>::max)())) return fail_range("", "seconds");
  return change_state(state, [seconds](State& memory) { suspend(memory, seconds); });
}

inline unwedge_result resize_character(unwedge_settings* settings, unwedge_state* state, float radius, float height) {
  State memory;
  unwedge_result error = check_filled(settings);
  if (error == UNWEDGE_OK) error = load(state, "state", memory);
  if (error != UNWEDGE_OK) return error;
  Settings changed = settings_in(*settings);
  const Settings before = changed;
  changed.radius = radius;
  changed.height = height;
  resize(memory, before, changed);
  error = check_capsule(changed);
  if (error != UNWEDGE_OK) return error;
  store(changed, *settings);
  store(memory, *state);
  return UNWEDGE_OK;
}

/// Calls `watch(watcher, settings, backend, input, output)` for the `Watcher` that is stored in the opaque bytes.
template <class Watcher, class Opaque, class Watch>
unwedge_result watch_step(Opaque* stored, const char* name, const unwedge_settings* settings,
                          const unwedge_backend* backend, const unwedge_input* input, const unwedge_output* output,
                          const Watch& watch) {
  Watcher watcher;
  unwedge_result error = load(stored, name, watcher);
  if (error == UNWEDGE_OK) error = check_struct(output, "output");
  if (error != UNWEDGE_OK) return error;
  const Output out = from_c(*output);
  return with_arguments(settings, backend, input,
                        [&](const Settings& chosen, const CallbackBackend& callbacks, const Input& in) {
                          watch(watcher, chosen, callbacks, in, out);
                          const unwedge_result result = callbacks.result();
                          if (result == UNWEDGE_OK) store(watcher, *stored);
                          return result;
                        });
}

inline unwedge_result watch_setup(unwedge_setup_check* stored, const unwedge_settings* settings,
                                  const unwedge_backend* backend, const unwedge_input* input,
                                  const unwedge_output* output, const char** advice) {
  if (advice == nullptr) return fail_null("advice");
  const char* found = nullptr;
  const auto watch = [&found](SetupCheck& check, const auto&... step) { found = check.watch(step...); };
  const unwedge_result result = watch_step<SetupCheck>(stored, "check", settings, backend, input, output, watch);
  *advice = result == UNWEDGE_OK ? found : nullptr;
  return result;
}

inline unwedge_result request_place(unwedge_unstuck* stored, const unwedge_settings* settings,
                                    const unwedge_backend* backend, unwedge_can_stand can_stand, unwedge_vec3* center,
                                    std::uint32_t* found) {
  if (found == nullptr) return fail_null("found");
  *found = 0;
  if (center == nullptr) return fail_null("center");
  Unstuck unstuck;
  unwedge_result error = load(stored, "unstuck", unstuck);
  if (error == UNWEDGE_OK) error = check_filled(settings);
  if (error == UNWEDGE_OK) error = check_backend(backend);
  if (error != UNWEDGE_OK) return error;
  const Settings& chosen = settings_in(*settings);
  if (const char* fault = settings_fault(chosen)) return fail_range("", fault);
  if (!bounded(from_c(*center), farthest<float> * chosen.world.units_per_metre)) return fail_range("", "center");

  const CallbackBackend callbacks(*backend, can_stand);
  const auto place = unstuck.request(chosen, callbacks, from_c(*center));
  error = callbacks.result();
  if (error != UNWEDGE_OK || !place) return error;
  store(unstuck, *stored);
  *center = to_c(*place);
  *found = 1;
  return UNWEDGE_OK;
}

inline unwedge_result check_sweep(const unwedge_backend* backend, const unwedge_capsule* capsule,
                                  const unwedge_vec3* direction, float distance, const unwedge_hit* hit) {
  if (const unwedge_result error = check_sizes(backend); error != UNWEDGE_OK) return error;
  if (backend->overlap_capsule == nullptr) return fail_null("backend.overlap_capsule");
  if (capsule == nullptr) return fail_null("capsule");
  if (direction == nullptr) return fail_null("direction");
  if (hit == nullptr) return fail_null("hit");
  constexpr float most = (std::numeric_limits<float>::max)();
  if (!bounded(from_c(capsule->a), most) || !bounded(from_c(capsule->b), most) ||
      !between(capsule->radius, 0.0F, most)) {
    return fail_range("", "capsule");
  }
  if (!between(glm::length(from_c(*direction)), 0.99F, 1.01F)) return fail_range("", "direction");
  return between(distance, 0.0F, most) ? UNWEDGE_OK : fail_range("", "distance");
}

inline std::int32_t sweep(const unwedge_backend* backend, const unwedge_capsule* capsule, const unwedge_vec3* direction,
                          float distance, std::uint32_t mask, unwedge_hit* hit) {
  if (const unwedge_result error = check_sweep(backend, capsule, direction, distance, hit); error != UNWEDGE_OK)
    return -error;
  const CallbackBackend callbacks(*backend);
  const auto found = sweep_from_overlaps(callbacks, from_c(*capsule), from_c(*direction), distance, mask);
  if (const unwedge_result error = callbacks.result(); error != UNWEDGE_OK) return -error;
  if (found) *hit = to_c(*found);
  return found ? 1 : 0;
}

}  // namespace unwedge::detail::c
