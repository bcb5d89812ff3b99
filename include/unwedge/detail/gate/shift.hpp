// The safety checks that every teleport (a shift) must pass. Searches only suggest places.
#pragma once

#include <optional>
#include <unwedge/detail/gate/hop.hpp>

namespace unwedge::detail {

/// The most that `check_shift` spends.
inline constexpr std::uint32_t shift_queries = 9;

class SafeShift {
 public:
  [[nodiscard]] Vec3 offset() const { return offset_; }

 private:
  explicit SafeShift(Vec3 offset) : offset_(offset) {}
  friend std::optional<SafeShift> check_shift(const Facts&, Queries&, Vec3, Vec3, const ContactList&);

  Vec3 offset_;
};

inline bool is_free(const Config& config, const ContactList& contacts) {
  return !contacts.incomplete && contacts.depth() <= config.slop / 4.0F;
}

inline bool sweeps_clear(Queries& queries, Probe probe, Vec3 from, Vec3 to) {
  probe.center = probe.center + from;
  return !queries.sweep(probe, unit(to - from), length(to - from)).hit;
}

/// Both ways, because rays may miss back faces and whatever they start inside.
inline bool crosses_a_surface(Queries& queries, Vec3 to) {
  return queries.ray({}, unit(to), length(to)).hit || queries.ray(to, -unit(to), length(to)).hit;
}

/// The largest part of the capsule that is clear where it starts. A press from above makes it shorter and no thinner,
/// so it does not pass between bars. Sweeps from an overlap prove nothing, so this is checked, not assumed.
inline Probe clear_part(const Config& config, Queries& queries, const ContactList& start) {
  constexpr float least_radii = 0.05F;
  constexpr float slops_to_spare = 2.5F;
  const float spare = slops_to_spare * config.slop;
  ContactList inside;
  Probe ball{{}, 0.0F, config.radius * slim_share};
  queries.overlap(ball, spare, inside);
  if (inside.count > 0 && abs_of(inside.items[0].normal.y) >= config.walkable_y) {
    ball.center.y = clamp((inside.depth() + spare) / inside.items[0].normal.y, -config.half_axis, config.half_axis);
    queries.overlap(ball, spare, inside);
  }
  ball.radius = max_of(ball.radius - max_of(inside.depth() + spare, 0.0F), config.radius * least_radii);

  float top = config.half_axis;
  float bottom = -config.half_axis;
  for (const LocalContact& contact : start) {
    const float too_near = ball.radius + spare - (config.radius + contact.gap);
    if (too_near <= 0.0F || abs_of(contact.normal.y) < upright_y) continue;
    const float reach = config.half_axis - too_near / abs_of(contact.normal.y);
    if (contact.normal.y < 0.0F) top = clamp(reach, ball.center.y, top);
    if (contact.normal.y > 0.0F) bottom = clamp(-reach, bottom, ball.center.y);
  }
  const Probe part{upward * ((top + bottom) / 2.0F), (top - bottom) / 2.0F, ball.radius};
  queries.overlap(part, 0.0F, inside);
  return inside.count == 0 && !inside.incomplete ? part : ball;
}

/// From a start that is all but free, the straight way must be one that could have been walked. From a deeper one, the
/// search has checked stop by stop that the way gets no tighter, and the clear part must pass along it.
inline bool is_way_clear(const Config& config, Queries& queries, const ContactList& start, Vec3 via, Vec3 to) {
  if (start.depth() <= config.shallow_overlap) {
    const Probe slim{{}, config.half_axis, config.radius * slim_share};
    return start.depth() < config.radius - slim.radius && sweeps_clear(queries, slim, {}, to);
  }
  const Probe part = clear_part(config, queries, start);
  return sweeps_clear(queries, part, {}, via) && sweeps_clear(queries, part, via, to);
}

/// A one-sided face vanishes once the centre is past it, so the first move never heads into what presses already.
inline bool leaves_the_squeeze(const Config& config, const ContactList& start, Vec3 direction) {
  for (const LocalContact& contact : start) {
    const bool presses = -contact.gap > (1.0F - slim_share) * config.radius / 2.0F;
    if (presses && dot(contact.normal, direction) < opposing) return false;
  }
  return true;
}

/// Whether there is ground under the place. Slopes that hold the character there will do only if it has no ground now,
/// since a ledge's edge and a wall also make a crease. A character that is falling already needs neither.
inline bool keeps_its_ground(const Facts& facts, Queries& queries, Vec3 to, const ContactList& there) {
  const Config& config = facts.config;
  bool on_flat_edge = false;
  for (const LocalContact& contact : there) on_flat_edge = on_flat_edge || contact.normal.y >= flat_ground_y;
  const bool stands = facts.contacts.on_ground && !facts.contacts.held_by_slopes;
  if (!facts.motion.falls || (!stands && !on_flat_edge && slopes_give_support(config, there))) return true;
  const float drop = config.step_height + config.skin + max_of(to.y - facts.contacts.ground_height, 0.0F);
  // Half a radius further on too, as the bottom of the capsule rolls off a ledge.
  const Vec3 beyond = to + with_height(unit(flat(to)) * (config.radius / 2.0F));
  const LocalHit ground = ground_under(config, queries, to, drop);
  const bool is_tumbling_prop = ground.pushable && length(ground.velocity) > least_obstacle_speed;
  if (ground.trusted && !is_tumbling_prop) {
    return is_zero(flat(to)) || ground_under(config, queries, beyond, drop + config.radius / 2.0F).hit;
  }
  bool is_held_up = facts.contacts.on_ground;
  for (const LocalContact& contact : facts.contacts.list)
    is_held_up = is_held_up || (is_slope(contact) && contact.gap <= config.touching);
  // Raised where it is, it comes down on what carries it now.
  const bool straight_up = to.y > 0.0F && length(flat(to)) < config.radius / 2.0F && !facts.contacts.on_ground;
  if (is_held_up ? !straight_up : facts.motion.airborne_time <= longest_bounce) return false;
  return !ground_under(config, queries, {}, drop).hit;
}

/// `there` holds the contacts at `to`, and `via` is where the way out of the starting squeeze bends.
inline std::optional<SafeShift> check_shift(const Facts& facts, Queries& queries, Vec3 via, Vec3 to,
                                            const ContactList& there) {
  const Config& config = facts.config;
  const ContactList& start = facts.contacts.list;
  // Far from the origin a thin wall can lie between one position and the next, and no query shows it.
  const bool resolved = config.resolution <= config.slop;
  const bool allowed = length(to) > config.slop / 4.0F && length(to) <= config.max_displacement &&
                       to.y <= remaining_lift_height(facts) + tiny && config.is_in_plane(flat(to));
  if (!resolved || !allowed || start.incomplete || !is_free(config, there) ||
      !leaves_the_squeeze(config, start, unit(is_zero(via) ? to : via)) || !queries.can_stand(to) ||
      !keeps_its_ground(facts, queries, to, there) || crosses_a_surface(queries, to)) {
    return std::nullopt;
  }
  return is_way_clear(config, queries, start, via, to) ? std::optional(SafeShift(to)) : std::nullopt;
}

/// Straight up or down.
inline std::optional<SafeShift> check_shift_by(const Facts& facts, Queries& queries, float height) {
  if (!facts.config.allow_displacement || !queries.afford(shift_queries + 1)) return std::nullopt;
  ContactList there;
  queries.overlap(facts.config.collider(upward * height), 0.0F, there);
  return check_shift(facts, queries, {}, upward * height, there);
}

/// A game that twice has not applied a teleport is not going to. It is told that the character is stuck instead.
inline bool are_shifts_ignored(const LastAnswer& last) { return last.ignored_shifts >= 2; }

}  // namespace unwedge::detail
