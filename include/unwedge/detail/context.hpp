// What every part sets up from the game's valid settings and input: the frame, and all three in the local terms.
#pragma once

#include <unwedge/detail/gate/gate.hpp>
#include <unwedge/detail/world/world_queries.hpp>
#include <unwedge/state.hpp>

namespace unwedge::detail {

/// It refers to its arguments.
template <class T>
struct Context {
  Context(const BasicSettings<T>& settings, const BasicInput<T>& input, WorldQueries<T>& world, MotionState& motion)
      : frame(frame_for(settings.world, input.center, motion)),
        config(make_config(settings, frame, input.detail_level)),
        request(make_request(settings, input, frame)),
        queries(world.start(settings, frame, input)) {}

  const Frame<T> frame;
  const Config config;
  Request request;
  WorldQueries<T>& queries;
};

/// Starts a character's update: finds how it has moved, and forgets the world after a teleport.
template <class T>
Motion begin_update(Context<T>& context, const BasicVec3<T>& center, BasicState<T>& state) {
  const Request& request = context.request;
  Memory& memory = state.memory;
  const float elapsed = request.dt * static_cast<float>(memory.schedule.skipped + 1);
  const Vec3 moved_in_world = movement_since(state.last_center, center, context.frame);
  Vec3 moved = moved_in_world - request.ground_velocity * elapsed;
  if (!memory.schedule.started || was_teleported(context.config, request, moved_in_world, elapsed)) {
    forget_world(memory);
    moved = {};
  }
  memory.schedule.started = true;
  context.queries.knows_velocities = memory.watch.contacts.knows_velocities;
  follow_last_answer(context.config, request, moved, elapsed, memory.watch.last);
  return sense_motion(context.config, request, moved, elapsed, memory.watch.last, memory.motion);
}

/// The game keeps walking if its velocity is usable: a bad setting should not freeze a character.
template <class T>
BasicOutput<T> refuse(const char* fault, const BasicSettings<T>& settings, const BasicInput<T>& input) {
  const T metre = world_fault(settings.world) == nullptr ? settings.world.units_per_metre : T(1);
  BasicOutput<T> out;
  out.outcome = Outcome::invalid_input;
  out.cause = fault;
  if (bounded(input.desired_velocity, fastest<T> * metre)) out.velocity = input.desired_velocity;
  return out;
}

/// Also marks the first step of an escape, and the first after one.
template <class T>
BasicOutput<T> end_step(const Context<T>& context, const Answer& answer, const BasicInput<T>& input,
                        ScheduleState& schedule) {
  BasicOutput<T> out = world_output(answer, context.request, input, context.frame);
  const bool escaping = (answer.flags & escape_flags) != 0;
  if (escaping != schedule.escaping) out.flags |= escaping ? flag::escape_started : flag::escape_ended;
  schedule.escaping = escaping;
  if (context.queries.ran_out()) out.flags |= flag::query_cap;
  out.queries = context.queries.used();
  return out;
}

}  // namespace unwedge::detail
