// The C calls that work on a character. Each works on a copy of the state, which is stored only if all went well.
#pragma once

#include <cstring>
#include <unwedge/c/detail/callbacks.hpp>
#include <unwedge/c/detail/named_settings.hpp>
#include <unwedge/guard.hpp>
#include <unwedge/setup_check.hpp>

namespace unwedge::detail::c {

/// Checks what the step and the setup check share, and returns `use(settings, backend, input)` in the library's types.
template <class Use>
unwedge_result with_arguments(const unwedge_settings* settings, const unwedge_backend* backend,
                              const unwedge_input* given, const Use& use) {
  unwedge_result error = check_filled(settings);
  if (error == UNWEDGE_OK) error = check_backend(backend);
  if (error == UNWEDGE_OK) error = check_struct(given, "input");
  if (error != UNWEDGE_OK) return error;
  const auto whole = widened<unwedge_input>(given, given->size);
  if (whole.contact_count > UNWEDGE_MAX_CONTACTS) return fail_range("input.", "contact_count");
  if (whole.contact_count > 0 && whole.contacts == nullptr) return fail_null("input.contacts");

  const CallbackBackend callbacks(*backend);
  Input input = from_c(whole);
  // Raw bytes, so that a step without contacts does not pay for clearing them.
  alignas(Contact) unsigned char room[UNWEDGE_MAX_CONTACTS * sizeof(Contact)];
  for (std::size_t i = 0; i < whole.contact_count; ++i)
    new (room + i * sizeof(Contact)) Contact(callbacks.contact_at(whole.contacts, i));
  input.contacts = whole.contacts == nullptr ? nullptr : reinterpret_cast<const Contact*>(room);
  input.contact_count = whole.contact_count;
  return use(settings_in(*settings), callbacks, input);
}

inline unwedge_result step_character(const unwedge_settings* settings, unwedge_state* state,
                                     const unwedge_backend* backend, const unwedge_input* input,
                                     unwedge_output* output) {
  if (const unwedge_result error = check_struct(output, "output"); error != UNWEDGE_OK) return error;
  const auto answer = [output](const Output& given) {
    const unwedge_output whole = to_c(given, output->size);
    std::memcpy(output, &whole, bytes_of<unwedge_output>(whole.size));
  };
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
  const bool has_settings =
      settings != nullptr && settings->size == sizeof *settings && settings->stamp == stamp_of<Settings>;
  Input wanted;
  if (input != nullptr && input->size >= first_size<unwedge_input>)
    wanted.desired_velocity = from_c(input->desired_velocity);
  answer(refuse("", has_settings ? settings_in(*settings) : Settings(), wanted));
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
  resize(changed, memory, radius, height);
  error = check_capsule(changed);
  if (error != UNWEDGE_OK) return error;
  store(changed, *settings);
  store(memory, *state);
  return UNWEDGE_OK;
}

inline unwedge_result watch_setup(unwedge_setup_check* stored, const unwedge_settings* settings,
                                  const unwedge_backend* backend, const unwedge_input* input,
                                  const unwedge_output* output, const char** advice) {
  if (advice == nullptr) return fail_null("advice");
  *advice = nullptr;
  SetupCheck watcher;
  unwedge_result error = load(stored, "check", watcher);
  if (error == UNWEDGE_OK) error = check_struct(output, "output");
  if (error != UNWEDGE_OK) return error;
  const Output out = from_c(widened<unwedge_output>(output, output->size));
  return with_arguments(settings, backend, input,
                        [&](const Settings& chosen, const CallbackBackend& callbacks, const Input& in) {
                          const char* found = watcher.watch(chosen, callbacks, in, out);
                          const unwedge_result result = callbacks.result();
                          if (result != UNWEDGE_OK) return result;
                          store(watcher, *stored);
                          *advice = found;
                          return result;
                        });
}

}  // namespace unwedge::detail::c
