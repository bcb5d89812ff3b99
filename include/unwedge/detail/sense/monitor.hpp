// The stuck monitor: watches what the engine does with the velocities that it is given. A controller keeps its push
// at a wall unless this finds a failure.
#pragma once

#include <optional>
#include <unwedge/detail/sense/failures.hpp>
#include <unwedge/detail/sense/hold.hpp>

namespace unwedge::detail {

struct MonitorFacts : Stall {
  Hold hold = Hold::none;
  float held_time = 0.0F;     ///< For how long it has been held, and has tried to move without getting anywhere.
  bool got_away = false;      ///< So that timer was just reset.
  bool frozen = false;        ///< At this contact query and the one before, nothing explained why it does not move.
  float blocked_time = 0.0F;  ///< For how long something has been in the way.
  const LocalContact* blocker = nullptr;  ///< That thing, if there was a contact query in this step.
  Failure failure = Failure::none;        ///< Likewise.

  [[nodiscard]] bool has_failed() const { return failure != Failure::none; }
};

/// Whether the last failure goes on: the heading has not turned, and still leads into a surface. A second wall is no
/// reason to hang a character again.
inline bool still_holds(const Config& config, const Motion& motion, const Contacts& contacts,
                        const MonitorState& state) {
  const bool landed = state.failure == Failure::hanging &&
                      ((contacts.on_ground && !contacts.held_by_slopes) || starts_a_jump(motion, contacts));
  // In the air, the wall slide looks after a rigid body.
  const bool took_off = config.is_dynamic() && state.failure != Failure::hanging && is_unsupported(motion, contacts);
  const bool new_try =
      landed || took_off || motion.was_lifted || dot(state.heading.get(), motion.heading) < slight_turn;
  if (state.failure == Failure::none || new_try) return false;
  for (const LocalContact& contact : contacts.list) {
    if (dot(unit(outward_of(config, contacts, contact)), motion.heading) < -upright_y) return true;
  }
  return false;
}

/// What this update shows; nothing if the last failure goes on. A slowed step proves nothing, so a failure holds until
/// the heading turns or the surfaces are gone, and then the engine has another try. Only a surface that is still inside
/// the capsule needs no second showing.
inline std::optional<Failure> failure_shown(const Config& config, const Motion& motion, const Contacts& contacts,
                                            bool stuck, const MonitorState& state) {
  const WallsInReach faces = walls_in_reach(config, motion, contacts);
  const bool pushes = faces.pushed != nullptr;
  if (is_falling_into_slope(config, motion, contacts) || (pushes && is_penetrating(config, contacts, faces, stuck))) {
    return Failure::penetrating;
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
  state.heading = PackedHeading(motion.heading);
}

/// Runs the stuck timer. A turn of the stick does not reset it, since a stuck player wiggles. Getting somewhere does,
/// except from a deep overlap, which is not to be walked about in.
inline void time_hold(const Config& config, const Motion& motion, const Contacts& contacts, MonitorState& state,
                      MonitorFacts& trouble) {
  if (motion.was_shifted && state.hold == Hold::buried) state.held_time = {};
  if (contacts.queried) {
    state.hold = classify_hold(config, contacts);
    const bool should_move = state.hold != Hold::none && should_be_moving(config, motion, contacts, trouble.stuck);
    trouble.frozen = should_move && state.should_move;
    state.should_move = should_move;
  }
  if (is_trying(config, motion, state.hold, state.should_move)) state.held_time.count_up(motion.tick);
  // A jump shows that nothing grips the character, but it may jump up and down in an overlap.
  trouble.got_away = state.hold == Hold::buried ? trouble.walked_on : trouble.moved_on || state.hold == Hold::none;
  if (trouble.got_away) {
    const float kept = is_deep(config, contacts.list) ? config.stuck_time + wait::buried : 0.0F;
    state.held_time = Timer(min_of(state.held_time.seconds(), kept));
  }
  trouble.hold = state.hold;
  trouble.held_time = state.held_time.seconds();
}

/// Adds the blocker, the hold and the failure to the stall.
inline void watch_engine(const Config& config, const Motion& motion, const Contacts& contacts, MonitorState& state,
                         MonitorFacts& trouble) {
  if (trouble.new_try) state.blocked_time = {};
  if (contacts.queried) {
    trouble.blocker = motion.wants_to_move() ? blocker_of(config, motion, contacts, trouble.stuck) : nullptr;
    state.blocked = trouble.blocker != nullptr;
    watch_for_failure(config, motion, contacts, trouble.stuck, state);
  }
  if (state.blocked) {
    state.blocked_time.count_up(motion.tick);
  } else {
    state.blocked_time = Timer(min_of(state.blocked_time.seconds(), patience * config.stuck_time) - motion.tick);
  }
  trouble.blocked_time = state.blocked_time.seconds();
  time_hold(config, motion, contacts, state, trouble);
  if (contacts.queried) trouble.failure = state.failure;
}

}  // namespace unwedge::detail
