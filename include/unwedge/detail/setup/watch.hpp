// One step of the setup check: from the game's data to the evidence for each mistake.
#pragma once

#include <unwedge/detail/setup/answers.hpp>
#include <unwedge/detail/setup/fit.hpp>
#include <unwedge/detail/setup/ground.hpp>
#include <unwedge/detail/setup/movement.hpp>
#include <unwedge/detail/world/world_queries.hpp>
#include <unwedge/output.hpp>

namespace unwedge::detail::setup {

struct Memory {
  AnswerEvidence answers;
  FitEvidence fit;
  MovementEvidence movement;
  GroundEvidence ground;
  Exchange last;  ///< Its `dt` is zero if the last step was not watched.
  float last_rise = 0.0F;
  Vec3 frame_lead;
};

template <class T>
struct Watch : Memory {
  T last_center[3] = {};
};

/// On a ladder, in water or in a cutscene the game moves the character by rules of its own, and a crush puts it
/// anywhere.
template <class T>
bool is_ordinary_step(const BasicInput<T>& input, const BasicOutput<T>& output) {
  return input.mode <= Mode::airborne && (output.flags & flag::suspended) == 0 && output.outcome != Outcome::crushed;
}

/// Neither the velocity nor the displacement, applied or not, explains where the character is.
inline bool was_teleported(const Config& config, const Sample& sample) {
  const Vec3 unexplained = sample.travel - sample.reported_velocity * sample.last.dt;
  const float limit = config.radius + length(sample.last.answered) * sample.last.dt;
  return min_of(length(unexplained), length(unexplained - sample.last.displacement)) > limit;
}

template <class T>
void judge(const Config& config, WorldQueries<T>& queries, Sample& sample, bool small_unit, Memory& memory) {
  judge_velocity(sample, memory.movement.velocity);
  if (!memory.movement.velocity.is_proven()) judge_displacement(config, sample, memory.movement.displacement);
  if (memory.fit.is_wrong() || memory.answers.fraction.is_proven() || memory.answers.contacts.is_proven()) return;
  look_around(config, queries, sample);
  if (!memory.fit.own_body.is_raised()) judge_answers(config, queries, sample, memory.answers);
  if (memory.answers.fraction.is_raised()) return;
  judge_fit(config, queries, sample, small_unit, memory.fit);
  if (memory.fit.is_in_doubt()) return;
  judge_steering(config, sample, memory.movement.steering);
  judge_impulse(config, sample, memory.movement.impulse);
  judge_flight(config, sample, memory.ground);
  judge_flicker(config, sample, memory.ground.flicker);
  judge_slope(config, queries, sample, memory.ground);
  if (!config.is_dynamic()) judge_step(config, sample, memory.ground);
}

template <class T>
void watch(const BasicSettings<T>& settings, WorldQueries<T>& queries, const BasicInput<T>& input,
           const BasicOutput<T>& output, Watch<T>& memory) {
  constexpr T small_units_per_metre = T(10);
  Sample sample;
  sample.last = memory.last;
  memory.last = {};
  // The guard has named the cause of a refusal already.
  if (step_fault(settings, input) != nullptr || !is_ordinary_step(input, output)) return;

  memory.frame_lead = Frame<T>::lead_for(settings.world.up, memory.frame_lead);
  const Frame<T> frame(settings.world, input.center, memory.frame_lead);
  sample.now = {frame.local_vector(input.desired_velocity),
                frame.local_vector(output.velocity),
                frame.local_vector(output.displacement),
                static_cast<float>(input.dt),
                frame.local_vector(output.impulse).y,
                input.grounded,
                output.supported};
  T(&last)[3] = memory.last_center;
  sample.travel = -frame.local_point(BasicVec3<T>(last[0], last[1], last[2]));
  sample.reported_velocity = frame.local_vector(input.velocity);
  sample.ground_velocity = frame.local_vector(input.ground_velocity);
  memory.last = sample.now;
  last[0] = input.center.x;
  last[1] = input.center.y;
  last[2] = input.center.z;

  const Config config = make_config(settings, frame, DetailLevel::full);
  if (sample.last.dt == 0.0F || was_teleported(config, sample)) {
    // The step still counts: a misled guard may never let the character stand there again.
    sample.last = {};
    sample.last.dt = sample.now.dt;
    sample.travel = sample.reported_velocity * sample.now.dt;
    memory.ground.climb = {};
  }
  sample.last_rise = memory.last_rise;
  memory.last_rise = sample.velocity().y;
  if (config.resolution > resting_speed * sample.last.dt) return;  // Too far from the origin to measure a speed.
  queries.start(settings, frame, input);
  judge(config, queries, sample, settings.world.units_per_metre >= small_units_per_metre, memory);
}

}  // namespace unwedge::detail::setup
