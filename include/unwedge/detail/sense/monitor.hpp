// The stuck monitor: watches what the engine does with the velocities that it is given. It alone makes Evidence, and
// nothing may slow a character without that.
#pragma once

#include <optional>
#include <unwedge/detail/sense/failed_faces.hpp>
#include <unwedge/detail/sense/failures.hpp>
#include <unwedge/detail/sense/stall.hpp>

namespace unwedge::detail {

struct Trouble;

class Evidence {
 public:
  [[nodiscard]] Failure failure() const { return failure_; }

 private:
  explicit Evidence(Failure failure) : failure_(failure) {}
  friend void weigh_evidence(const Config&, const Motion&, const Contacts&, Queries&, MonitorState&, Trouble&);

  Failure failure_;
};

struct Trouble : Stall {
  bool wedged_in_the_air = false;         ///< Faces that would not bear it keep it from falling.
  float blocked_time = 0.0F;              ///< For how long something has been in the way.
  const LocalContact* blocker = nullptr;  ///< That thing, if there was a look in this step.
  std::optional<Evidence> evidence;
  FailedFaces failed_faces;
};

/// What this turn shows; nothing if the last failure goes on. A slowed step proves nothing, so a failure holds until
/// the heading turns or the faces change, and then the engine has another try. Only a face that is still inside the
/// capsule needs no second showing.
inline std::optional<Failure> failure_shown(const Config& config, const Motion& motion, const Contacts& contacts,
                                            Queries& queries, bool stuck, const MonitorState& state) {
  const Faces faces = faces_of(config, motion, contacts);
  const bool pushes = faces.pushed != nullptr;
  if (is_falling_into_slope(config, motion, contacts) || (pushes && is_sinking(config, contacts, faces))) {
    return Failure::sinking;
  }
  const bool holds = still_holds(config, motion, contacts, state);
  if (holds && state.failure == Failure::hanging && !state.launched) return std::nullopt;
  // Even the light touch that a falling body is left with can hang it.
  const bool falls_slowed = state.failure == Failure::jumping && motion.velocity.y <= 0.0F;
  if (pushes && falls_slowed && is_hanging(config, motion, contacts, *faces.pushed, stuck)) return Failure::hanging;
  if (pushes && is_jumping_at_a_wall(config, motion, queries, faces, state)) return Failure::jumping;
  if (holds) return std::nullopt;
  const bool tried = pushes && !motion.last.has(flag::clipped) && !motion.turned_beyond(slight_turn);
  return tried ? new_failure(config, motion, contacts, faces, stuck) : Failure::none;
}

inline void watch_for_failure(const Config& config, const Motion& motion, const Contacts& contacts, Queries& queries,
                              bool stuck, MonitorState& state) {
  const std::optional<Failure> failure = failure_shown(config, motion, contacts, queries, stuck, state);
  if (!failure) return;
  state.failure = *failure;
  state.heading = Bearing(motion.heading());
  state.faces = failed_faces(config, motion, contacts, *failure);
  state.launched = state.launched && *failure != Failure::hanging;
}

/// Adds the blocker and the evidence to the stall.
inline void weigh_evidence(const Config& config, const Motion& motion, const Contacts& contacts, Queries& queries,
                           MonitorState& state, Trouble& trouble) {
  const bool falls_freely = !motion.grounded && motion.velocity.y < motion.last_velocity.y;
  const bool still_flying = state.launched && (motion.velocity.y > 0.0F || falls_freely);
  state.launched = config.is_dynamic() && motion.falls && (still_flying || has_taken_off(config, motion, contacts));
  if (contacts.looked) {
    trouble.blocker = motion.wants_to_move() ? blocker_of(config, motion, contacts, trouble.stuck) : nullptr;
    trouble.wedged_in_the_air = is_still_in_the_air(motion) && !contacts.on_ground && !contacts.held_by_slopes &&
                                is_squeezed(config, contacts.list);
    state.blocked = trouble.blocker != nullptr;
    watch_for_failure(config, motion, contacts, queries, trouble.stuck, state);
    trouble.failed_faces = state.faces;
  }
  if (state.blocked) {
    state.blocked_time.count_up(motion.elapsed);
  } else {
    state.blocked_time = Timer(lesser(state.blocked_time.seconds(), patience * config.stuck_time) - motion.elapsed);
  }
  trouble.blocked_time = state.blocked_time.seconds();
  if (!contacts.looked) return;
  if (state.failure != Failure::none) {
    trouble.evidence = Evidence(state.failure);
  } else if (state.blocked) {
    trouble.evidence = Evidence(Failure::blocked);
  }
}

}  // namespace unwedge::detail
