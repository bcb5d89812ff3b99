// The stuck monitor: watches what the engine does with the velocities that it is given. It alone makes Evidence, and
// nothing may slow a character without that.
#pragma once

#include <optional>
#include <unwedge/detail/sense/barriers.hpp>

namespace unwedge::detail {

/// While a player is at the controls and in no danger, help waits for this many times the threshold of a jam.
inline constexpr float patience = 8.0F;

struct Trouble;

class Evidence {
 public:
  [[nodiscard]] Failure failure() const { return failure_; }

 private:
  explicit Evidence(Failure failure) : failure_(failure) {}
  friend void weigh_evidence(const Config&, const Motion&, const Contacts&, Queries&, MonitorState&, Trouble&);

  Failure failure_;
};

struct Trouble {
  bool stuck = false;  ///< Movement has been wanted and not made for long enough.
  bool newly_stuck = false;
  bool progressed = false;         ///< The character has just got well away from where it was.
  bool wedged_in_the_air = false;  ///< Faces that would not bear it keep it from falling.
  float stuck_time = 0.0F;
  float blocked_time = 0.0F;              ///< For how long something has been in the way.
  const LocalContact* blocker = nullptr;  ///< That thing, if there was a look in this step.
  std::optional<Evidence> evidence;
  FailedFaces failed_faces;
};

/// Whether a counted time has reached the threshold of a jam, to the nearest step.
inline bool is_long_enough(const Config& config, const Request& request, float time) {
  constexpr float just_under_half = 0.49F;
  return time > 0.0F && time + request.dt * just_under_half >= config.stuck_time;
}

inline bool has_lasted(const Config& config, const Request& request, float time) {
  return is_long_enough(config, request, time / patience) || time >= Timer::longest;
}

/// Up while movement is wanted and none is made, down otherwise. Jitter has speed but never leaves its leash.
inline Trouble count_stuck_time(const Config& config, const Motion& motion, MonitorState& state) {
  const float leash = config.radius / 4.0F;
  const bool trying = motion.speed > config.stuck_wanted_speed;
  Trouble trouble;
  state.anchor = state.anchor - flat(motion.moved);
  trouble.progressed = dot(state.anchor, state.anchor) > square(leash);
  if (motion.turned_beyond(sharp_turn) || motion.last.sequel == Sequel::starts_afresh) {
    state.stuck_time = 0.0F;
    state.anchor_age = state.blocked_time = {};
  }
  if (trouble.progressed || !trying) {
    state.anchor = {};
    state.anchor_age = {};
  }
  state.anchor_age.count_up(motion.elapsed);
  const Vec2 made = flat(motion.velocity);
  const bool slow =
      dot(made, made) < square(config.stuck_speed) || state.anchor_age.seconds() * config.stuck_speed > leash;
  const bool was_stuck = is_long_enough(config, motion, state.stuck_time);
  state.stuck_time =
      clamp(state.stuck_time + (trying && slow ? motion.elapsed : -motion.elapsed), 0.0F, config.stuck_time);
  trouble.stuck_time = state.stuck_time;
  trouble.stuck = is_long_enough(config, motion, state.stuck_time);
  trouble.newly_stuck = trouble.stuck && !was_stuck;
  return trouble;
}

/// The solid faces within a step's reach, and how they bear on the heading.
struct Faces {
  std::uint8_t walls = 0;                ///< Those that are no steps.
  bool roof = false;                     ///< One overhangs.
  const LocalContact* pushed = nullptr;  ///< The nearest that the heading leads into.

  /// Against one wall on the ground, whatever the engine does is its own way of sliding.
  [[nodiscard]] bool make_a_wedge() const { return roof || walls > 1; }
};

inline std::uint8_t compass_point_of(const LocalContact& contact) {
  constexpr float points_a_radian = 256.0F / full_turn;
  return static_cast<std::uint8_t>(static_cast<int>(angle_of(contact.normal.z, contact.normal.x) * points_a_radian));
}

inline bool is_among(const FailedFaces& faces, const LocalContact& contact) {
  constexpr int same_face = 8;  // Compass points: about 11 degrees.
  const int point = compass_point_of(contact);
  for (std::uint8_t i = 0; i < faces.count; ++i) {
    if (static_cast<std::uint8_t>(point - faces.points[i] + same_face) <= 2 * same_face) return true;
  }
  return false;
}

inline Faces faces_of(const Config& config, const Motion& motion, const Contacts& contacts) {
  Faces faces;
  for (const LocalContact& contact : contacts.list) {
    const Vec2 outward = unit(outward_of(config, contacts, contact));
    if (is_zero(outward) || contact.gap > config.touching + step_reach(config, motion)) continue;
    if (contact.surface != Surface::step || contacts.held_by_slopes) ++faces.walls;
    faces.roof = faces.roof || contact.surface == Surface::roof;
    if (faces.pushed == nullptr && dot(outward, motion.heading()) < -upright_y) faces.pushed = &contact;
  }
  return faces;
}

/// The faces that touch. A character that is thrown about, or in the air, has met those within a step's reach as well.
inline FailedFaces failed_faces(const Config& config, const Motion& motion, const Contacts& contacts, Failure failure) {
  const bool thrown = failure != Failure::sinking && failure != Failure::dragging;
  const float reach = config.touching + (thrown ? step_reach(config, motion) : 0.0F);
  FailedFaces faces;
  for (const LocalContact& contact : contacts.list) {
    if (failure == Failure::none || contact.gap > reach || faces.count == FailedFaces::capacity) break;
    if (!is_zero(outward_of(config, contacts, contact))) faces.points[faces.count++] = compass_point_of(contact);
  }
  return faces;
}

/// A solver throws a rigid body out of one face by itself, and some controllers sink into a step on their way up it.
inline bool is_sinking(const Config& config, const Contacts& contacts, const Faces& faces) {
  const LocalContact& face = *faces.pushed;
  if (-face.gap <= sinking_depth(config) || (face.surface == Surface::step && !contacts.held_by_slopes)) return false;
  return faces.make_a_wedge() || !config.is_dynamic();
}

/// Once that has begun, it lasts until the character is out of the slope.
inline bool is_falling_into_slope(const Config& config, const Motion& motion, const Contacts& contacts) {
  if (config.is_dynamic() || !motion.is_falling() || contacts.held_by_slopes || motion.airborne_time < longest_bounce) {
    return false;
  }
  const float depth = motion.last.has(flag::input_locked) ? 0.0F : config.slack;
  for (const LocalContact& contact : contacts.list) {
    if (contact.surface == Surface::wall && !contact.yields && is_slope(contact) && -contact.gap > depth) return true;
  }
  return false;
}

inline bool is_rattling(const Config& config, const Motion& motion, const Faces& faces, bool stuck) {
  // In the air, only gravity turns a rise into a fall.
  const Vec3 velocity = motion.grounded ? motion.velocity : raised(flat(motion.velocity));
  const bool reversed = dot(velocity, motion.last_velocity) < -square(least_mover_speed);
  const bool thrown_back = dot(flat(motion.velocity), motion.heading()) < -config.stuck_speed &&
                           dot(flat(motion.velocity - motion.last_velocity), motion.heading()) < -least_mover_speed;
  return faces.make_a_wedge() && ((reversed && stuck) || thrown_back);
}

/// In the air, and falling more slowly than gravity would have it. On a slope or an edge the engine may be working its
/// way up, so there it takes a standstill. A controller slides down one slope at its own pace.
inline bool is_hanging(const Config& config, const Motion& motion, const Contacts& contacts, const LocalContact& face,
                       bool stuck) {
  const float free_fall = config.world.gravity * motion.elapsed;
  constexpr float steps_too_high = 3.0F;  // More than a jump explains.
  if (!motion.falls || motion.velocity.y <= motion.last_velocity.y - free_fall / 2.0F) return false;
  const bool climbs = face.surface == Surface::wall && -contacts.ground_height > steps_too_high * config.step_height;
  if (motion.velocity.y > free_fall) return climbs && !contacts.on_ground;
  if (face.gap > config.touching) return false;
  if (contacts.held_by_slopes) return stuck || config.is_dynamic();
  if (contacts.on_ground || motion.airborne_time < 1.5F * motion.elapsed) return false;
  return config.is_dynamic() ? stuck || face.normal.y < barely_rideable_y : !is_slope(face);
}

/// Friction at a wall is certain to end the flight of a dynamic body, so this one failure is not waited for.
inline bool is_jumping_at_a_wall(const Config& config, const Motion& motion, Queries& queries, const Faces& faces,
                                 const MonitorState& state) {
  if (state.launched) return true;
  if (!config.is_dynamic() || !motion.falls || motion.grounded || faces.pushed->surface == Surface::step) return false;
  const float free_fall = config.world.gravity * motion.elapsed;
  const bool flies = motion.velocity.y < motion.last_velocity.y - free_fall / 2.0F || is_zero(motion.last_wanted);
  return flies && (motion.airborne_time > longest_bounce ||
                   !ground_under(config, queries, {}, config.step_height + config.skin).hit);
}

/// A soft solver lets a body that is held in a wedge creep ever deeper.
inline bool is_creeping_in(const Config& config, const Motion& motion, const Contacts& contacts, const Faces& faces) {
  const bool creeps =
      -faces.pushed->gap > config.slack && dot(flat(motion.velocity), motion.heading()) > least_mover_speed;
  return creeps && faces.make_a_wedge() &&
         length(free_play(config, contacts, motion.last.velocity)) < config.stuck_speed;
}

/// Friction brings any rigid body to a stop at one wall that it meets nearly head-on, and that is a clean stop.
inline bool is_dragging(const Config& config, const Motion& motion, const Contacts& contacts, bool stuck) {
  constexpr float glancing_share = 0.68F;  // Of the speed that is left along the wall: 43 degrees off head-on.
  constexpr float crawling_share = 0.125F;
  const bool steady = length(motion.velocity - motion.last_velocity) < least_mover_speed;
  if (!config.is_dynamic() || !(stuck || steady)) return false;
  int touching = 0;
  for (const LocalContact& contact : contacts.list) {
    touching += contact.gap <= config.touching && contact.normal.y < level_y && !contact.yields ? 1 : 0;
  }
  const Vec2 open = free_play(config, contacts, motion.last.velocity);
  const float least = touching > 1 ? 0.0F : glancing_share * length(motion.last.velocity);
  const float crawl = greater(config.stuck_speed, crawling_share * length(open));
  return length(open) > greater(least, config.stuck_wanted_speed) && dot(flat(motion.velocity), unit(open)) < crawl;
}

/// The contact that takes most of the character's progress, or null. Another character comes before a wall.
inline const LocalContact* blocker_of(const Config& config, const Motion& motion, const Contacts& contacts,
                                      bool stuck) {
  constexpr float poor_progress = 0.3F;  // Of the wanted speed: for an agent with a goal, and for a body at a step.
  const Vec2 heading = motion.heading();
  const float progress = dot(flat(motion.velocity), heading);
  // Without a goal, sliding along a wall is as good as any way.
  const bool agent_held_up = config.is_agent() && motion.goal_distance < endless && !motion.last.has(flag::steered) &&
                             (contacts.on_ground || contacts.held_by_slopes) && progress < poor_progress * motion.speed;
  const bool body_held_up = config.is_dynamic() && progress < poor_progress * dot(motion.last.velocity, heading);
  const LocalContact* blocker = nullptr;
  const LocalContact* gripping = nullptr;
  for (const LocalContact& contact : contacts.list) {
    // Some controllers stop a whole step's travel short of a wall, so any contact of this look counts.
    const bool ahead = dot(level_normal(contact), heading) < opposing;
    const bool touches = contact.gap <= config.touching;
    const bool at_a_step = contact.surface == Surface::step && touches;
    if (contact.surface == Surface::floor) continue;
    // Friction, or a seam, can hold a body on a face that it only slides along, or even leaves.
    if (stuck && touches && gripping == nullptr) gripping = &contact;
    const bool holds_up = ahead && (stuck || agent_held_up || (body_held_up && at_a_step));
    if (holds_up && (blocker == nullptr || contact.yields)) blocker = &contact;
  }
  return blocker != nullptr ? blocker : gripping;
}

/// Whether the rise is that of a jump or a hop, and not of a ramp, a stair or the speed that they left.
inline bool has_taken_off(const Config& config, const Motion& motion, const Contacts& contacts) {
  if (motion.last.has(flag::hopped) || starts_a_jump(motion, contacts)) return true;
  if (!contacts.looked || !was_thrown_up(config, motion)) return false;
  for (const LocalContact& contact : contacts.list) {
    if (contact.normal.y < barely_rideable_y || contact.gap > config.touching || contacts.held_by_slopes) continue;
    const bool rides_up = contact.surface == Surface::floor
                              ? dot(motion.velocity, contact.normal) < motion.velocity.y / 2.0F
                              : dot(flat(contact.normal), motion.last.velocity) < 0.0F;
    if (rides_up) return false;
  }
  return true;
}

inline Failure new_failure(const Config& config, const Motion& motion, const Contacts& contacts, const Faces& faces,
                           bool stuck) {
  if (is_rattling(config, motion, faces, stuck)) return Failure::rattling;
  if (is_hanging(config, motion, contacts, *faces.pushed, stuck)) return Failure::hanging;
  if (stuck && is_creeping_in(config, motion, contacts, faces)) return Failure::sinking;
  return is_dragging(config, motion, contacts, stuck) ? Failure::dragging : Failure::none;
}

/// Whether the faces of the last failure are still in the way, and no other has come to touch.
inline bool still_holds(const Config& config, const Motion& motion, const Contacts& contacts,
                        const MonitorState& state) {
  const bool in_the_air = state.failure == Failure::hanging || state.failure == Failure::jumping;
  const bool landed = in_the_air && contacts.on_ground && !contacts.held_by_slopes;
  if (state.failure == Failure::none || landed || dot(state.heading.get(), motion.heading()) < slight_turn)
    return false;
  bool in_the_way = false;
  for (const LocalContact& contact : contacts.list) {
    const Vec2 outward = unit(outward_of(config, contacts, contact));
    if (dot(outward, motion.heading()) >= -upright_y) continue;
    if (is_among(state.faces, contact)) {
      in_the_way = true;
    } else if (contact.gap <= config.touching && contact.surface != Surface::step) {
      return false;
    }
  }
  return in_the_way;
}

/// A slowed step proves nothing, so a failure holds until the heading turns or the faces change. Then the engine has
/// another try. Only a face that is still inside the capsule needs no second showing.
inline void watch_for_failure(const Config& config, const Motion& motion, const Contacts& contacts, Queries& queries,
                              bool stuck, MonitorState& state) {
  const Faces faces = faces_of(config, motion, contacts);
  const bool pushes = faces.pushed != nullptr;
  const bool holds = still_holds(config, motion, contacts, state);
  if (is_falling_into_slope(config, motion, contacts) || (pushes && is_sinking(config, contacts, faces))) {
    state.failure = Failure::sinking;
  } else if (holds && state.failure == Failure::hanging && !state.launched) {
    return;
  } else if (pushes && state.failure == Failure::jumping && motion.velocity.y <= 0.0F &&
             is_hanging(config, motion, contacts, *faces.pushed, stuck)) {
    state.failure = Failure::hanging;
    state.launched = false;
  } else if (pushes && is_jumping_at_a_wall(config, motion, queries, faces, state)) {
    state.failure = Failure::jumping;
  } else if (holds) {
    return;
  } else {
    const bool tried = pushes && !motion.last.has(flag::clipped) && !motion.turned_beyond(slight_turn);
    state.failure = tried ? new_failure(config, motion, contacts, faces, stuck) : Failure::none;
  }
  state.heading = Bearing(motion.heading());
  state.faces = failed_faces(config, motion, contacts, state.failure);
}

/// Adds the blocker and the evidence to what `count_stuck_time` found.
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
