// The stuck monitor: watches what the engine does with the velocities that it is given. It alone makes Evidence, and
// a push at a face is not taken off a controller without that.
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
  friend void weigh_evidence(const Config&, const Motion&, const Contacts&, MonitorState&, Trouble&);

  Failure failure_;
};

struct Trouble : Stall {
  float jam_time = 0.0F;                  ///< For how long it should have been moving, and has not.
  float blocked_time = 0.0F;              ///< For how long something has been in the way.
  const LocalContact* blocker = nullptr;  ///< That thing, if there was a look in this step.
  std::optional<Evidence> evidence;
  FailedFaces failed_faces;

  /// In a way that a clean stop does not.
  [[nodiscard]] bool has_failed() const { return evidence && evidence->failure() != Failure::blocked; }
};

/// What this turn shows; nothing if the last failure goes on. A slowed step proves nothing, so a failure holds until
/// the heading turns or the faces change, and then the engine has another try. Only a face that is still inside the
/// capsule needs no second showing.
inline std::optional<Failure> failure_shown(const Config& config, const Motion& motion, const Contacts& contacts,
                                            bool stuck, const MonitorState& state) {
  const Faces faces = faces_of(config, motion, contacts);
  const bool pushes = faces.pushed != nullptr;
  if (is_falling_into_slope(config, motion, contacts) || (pushes && is_sinking(config, contacts, faces))) {
    return Failure::sinking;
  }
  if (still_holds(config, motion, contacts, state)) return std::nullopt;
  const bool tried = pushes && !(motion.was_slowed && state.failure != Failure::none) && !motion.turned;
  return tried ? new_failure(config, motion, contacts, faces, stuck) : Failure::none;
}

inline void watch_for_failure(const Config& config, const Motion& motion, const Contacts& contacts, bool stuck,
                              MonitorState& state) {
  const std::optional<Failure> failure = failure_shown(config, motion, contacts, stuck, state);
  if (!failure) return;
  state.failure = *failure;
  state.heading = Bearing(motion.heading);
  state.faces = failed_faces(config, motion, contacts, *failure);
}

/// Adds the blocker and the evidence to the stall.
inline void weigh_evidence(const Config& config, const Motion& motion, const Contacts& contacts, MonitorState& state,
                           Trouble& trouble) {
  if (trouble.new_try) state.blocked_time = {};
  if (contacts.looked) {
    trouble.blocker = motion.wants_to_move() ? blocker_of(config, motion, contacts, trouble.stuck) : nullptr;
    state.jammed = should_be_moving(config, motion, contacts, trouble.stuck, state.jam_time.running());
    state.blocked = trouble.blocker != nullptr;
    watch_for_failure(config, motion, contacts, trouble.stuck, state);
    trouble.failed_faces = state.faces;
  }
  if (state.blocked) {
    state.blocked_time.count_up(motion.tick);
  } else {
    state.blocked_time = Timer(lesser(state.blocked_time.seconds(), patience * config.stuck_time) - motion.tick);
  }
  trouble.blocked_time = state.blocked_time.seconds();
  if (state.jammed) state.jam_time.count_up(motion.tick);
  if (trouble.moved_on) state.jam_time = {};
  trouble.jam_time = state.jam_time.seconds();
  if (!contacts.looked) return;
  if (state.failure != Failure::none) {
    trouble.evidence = Evidence(state.failure);
  } else if (state.blocked) {
    trouble.evidence = Evidence(Failure::blocked);
  }
}

}  // namespace unwedge::detail
