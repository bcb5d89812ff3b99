// One step of the guard, from the game's input to the game's output.
#pragma once

#include <unwedge/detail/classic.hpp>
#include <unwedge/detail/context.hpp>
#include <unwedge/detail/step.hpp>
#include <unwedge/detail/trace_notes.hpp>
#include <unwedge/detail/update_schedule.hpp>

namespace unwedge::detail {

/// The classic recipe shares nothing with the guard but the room for its state.
struct ClassicState : classic::State {
  static constexpr ManoeuvreKind kind = ManoeuvreKind::classic;
};

template <class T>
Answer run_classic(Context<T>& context, Memory& memory, std::optional<TraceNotes<T>>& notes) {
  Manoeuvre& room = memory.watch.answers.manoeuvre;
  if (room.as<ClassicState>() == nullptr) {
    forget_world(memory);
    room.start(ClassicState{}, {}, 0.0F);
  }
  const classic::Result result =
      classic::step(context.config, context.request, context.queries, *room.as<ClassicState>());
  if (!notes) return result.answer;
  notes->note_stuck_time(room.as<ClassicState>()->stuck_time);
  if (result.sweep) notes->note_sweep(*result.sweep);
  if (result.ring) notes->note_ring(*result.ring, result.kind, result.hits, result.mean_normal);
  return result.answer;
}

template <class T>
Answer run_guard(Context<T>& context, const BasicInput<T>& input, BasicState<T>& state,
                 std::optional<TraceNotes<T>>& notes) {
  Memory& memory = state.memory;
  if (!is_update_due(memory, input.detail_level, input.stagger)) {
    count_step(false, memory.schedule);
    return repeat_answer(context.config, context.request, memory.motion.held, memory.watch.last,
                         memory.watch.contacts.supported);
  }
  const Motion motion = begin_update(context, input.center, state);
  count_step(true, memory.schedule);
  Facts facts(context.config, motion, memory.watch.last);
  sense(facts, context.queries, memory);
  if (notes) notes->note_facts(facts);
  return decide(facts, context.queries, memory.watch);
}

template <class T>
void apply_override(Context<T>& context, const ControlState& control) {
  const Vec3 forced = unit(control.override_direction.get());
  const BasicVec3<T> in_world(static_cast<T>(forced.x), static_cast<T>(forced.y), static_cast<T>(forced.z));
  Request& request = context.request;
  request.want(context.frame.local_direction(in_world) * length(with_height(request.wanted, request.wanted_vertical)));
}

template <class T>
BasicOutput<T> run(const BasicSettings<T>& settings, BasicState<T>& state, const BasicInput<T>& input,
                   WorldQueries<T>& queries, BasicTrace<T>* trace) {
  Memory& memory = state.memory;
  if (const char* fault = step_fault(settings, input)) {
    const BasicOutput<T> refusal = refuse(fault, settings, input);
    if (trace != nullptr) trace->output = refusal;
    if (trace != nullptr) trace->reason = fault;
    return refusal;
  }
  Context<T> context(settings, input, queries, memory.motion);
  std::optional<TraceNotes<T>> notes;
  if (trace != nullptr) notes.emplace(*trace, context.frame, context.request).fade_trace();

  Answer answer;
  const bool overridden = is_overridden(context.request, memory.control);
  if (is_suspended(context.request, memory.control)) {
    // A body that was rising over a step must not fly on at that speed.
    const float step_rise = clamp(context.request.velocity.y, 0.0F, max_of(memory.watch.last.step_rise(), 0.0F));
    answer.impulse = step_rise > 0.0F ? downward * step_rise : Vec3{};
    forget_world(memory);
    answer.flags = flag::suspended | (step_rise > 0.0F ? flag::stepped : 0U);
    answer.description = "suspended";
    if (notes) notes->note_stuck_time(0.0F);
  } else {
    if (overridden) apply_override(context, memory.control);
    const bool classic = settings.role == Role::classic;
    answer = classic ? run_classic(context, memory, notes) : run_guard(context, input, state, notes);
    if (overridden) answer.flags |= flag::overridden;
  }

  const BasicOutput<T> out = end_step(context, answer, input, memory.schedule);
  if (notes) notes->note_answer(context.config, answer, input, out);
  return out;
}

// All the logic is below `run`, which does not depend on the backend. So a game can have it compiled once.
#ifdef UNWEDGE_IMPLEMENTATION
template Output run(const Settings&, State&, const Input&, WorldQueries<float>&, Trace*);
template BasicOutput<double> run(const BasicSettings<double>&, BasicState<double>&, const BasicInput<double>&,
                                 WorldQueries<double>&, BasicTrace<double>*);
#elif defined(UNWEDGE_SEPARATE_COMPILATION)
extern template Output run(const Settings&, State&, const Input&, WorldQueries<float>&, Trace*);
extern template BasicOutput<double> run(const BasicSettings<double>&, BasicState<double>&, const BasicInput<double>&,
                                        WorldQueries<double>&, BasicTrace<double>*);
#endif

}  // namespace unwedge::detail
