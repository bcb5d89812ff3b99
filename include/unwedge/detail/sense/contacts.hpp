// Gathers the character's contacts, and works out from them whether it is on the ground or held up by slopes.
#pragma once

#include <unwedge/detail/sense/step_test.hpp>
#include <unwedge/detail/sense/support.hpp>

namespace unwedge::detail {

struct Contacts {
  ContactList list;  ///< With no contact query in this step, it holds the remembered wall at most.
  bool queried = false;
  bool first_query = false;     ///< Since a spawn, a resize or a change of the world.
  bool held_by_slopes = false;  ///< And by no floor.
  bool in_crease = false;       ///< Slopes carry it, along a crease that is no steeper than can be walked.
  Vec2 gradient;                ///< Of the floor, or of the crease: rise for each metre.

  // These hold from one contact query to the next.
  bool on_ground = false;
  bool supported = false;
  bool wall_is_remembered = false;
  float ground_height = 0.0F;  ///< Where the centre was on the last walkable ground, or the lowest since.
};

inline float travelled(const Config& config, const ContactState& state) {
  return state.travelled.get() * config.radius;
}

/// How much higher the floor is under a point. A step is measured from there.
inline float climb_to(const Contacts& contacts, Vec3 point) {
  return max_of(dot(contacts.gradient, flat(point)), 0.0F);
}

inline bool starts_a_jump(const Motion& motion, const Contacts& contacts) {
  return motion.jump && (contacts.on_ground || contacts.supported);
}

/// A surface this deep inside the capsule is one that the engine has let the character into. Solvers leave rigid bodies
/// a little more overlap on purpose.
inline float penetration_limit(const Config& config) {
  return config.is_dynamic() ? config.overlap_tolerance : config.overlap_tolerance / 2.0F;
}

/// In a fall, a wider contact query that finds nothing lasts for several steps. It also sees a moving obstacle before
/// it touches, and keeps sight of a surface from which the engine has pushed the character back.
inline float wide_margin(const Config& config) {
  constexpr float radii = 0.6F;
  return config.radius * radii;
}

/// An engine that merges a mesh's contacts gives the push that frees the fattened capsule, which in a corner is longer
/// than the margin. So an overlap counts only as deep as the capsule itself has it.
inline void confirm_overlap(const Config& config, Queries& queries, ContactList& contacts) {
  if (contacts.depth() <= penetration_limit(config)) return;
  ContactList inside;
  queries.overlap(config.collider(), 0.0F, inside);
  const float depth = max_of(inside.depth(), 0.0F);
  if (inside.incomplete || depth > contacts.depth() - config.slop) return;
  for (LocalContact& contact : contacts) contact.gap = max_of(contact.gap, -depth);
}

/// Some engines give one contact for a whole mesh, and then the floor of a level hides its walls. When something is in
/// the way and yet there is only one contact, this queries again with the feet drawn up.
inline void query_above_floor(const Config& config, const Motion& motion, Queries& queries, float margin,
                              ContactList& contacts) {
  const bool held_back =
      motion.wants_to_move() && !motion.turned && dot(flat(motion.velocity), motion.heading) < motion.speed / 2.0F;
  if (contacts.count != 1 || !motion.grounded || !(held_back || motion.was_slowed)) return;
  const LocalContact only = contacts.items[0];
  if (only.normal.y < upright_y || -only.gap > config.overlap_tolerance) return;
  ContactList above;
  queries.overlap(config.probe_above_steps({}, config.radius), margin, above);
  if (above.count == 0 || above.items[0].normal.y >= config.walkable_y) return;
  if (above.count < ContactList::capacity && only.normal.y >= config.walkable_y) {
    above.items[above.count] = only;
    above.items[above.count].gap = max_of(only.gap, above.items[above.count - 1].gap);  // Nearest first.
    ++above.count;
  }
  contacts = above;
  confirm_overlap(config, queries, contacts);
}

/// One overlap query, wide enough to hold whatever can be reached before the next contact query, or none if the game
/// has handed over its contacts.
inline void gather_contacts(const Config& config, const Motion& motion, Queries& queries, const ContactState& state,
                            ContactList& contacts) {
  const float reach = step_reach(config, motion);
  const bool wide = ((motion.is_falling() || state.supported) && !config.is_dynamic()) || motion.was_slowed ||
                    state.nearby == Nearby::moving_obstacles;
  const float margin = config.touching + (wide ? max_of(reach, wide_margin(config)) : reach);
  // Engines list only what they have run into. That shows trouble, but not the gaps that it takes to handle it, nor
  // an overlap from a spawn, a resize or a door.
  const bool calm = !wide && !motion.needs_contacts && !state.must_query_contacts;
  if (calm && queries.has_given_contacts()) return queries.given_contacts(config.collider(), margin, contacts);
  queries.overlap(config.collider(), margin, contacts);
  confirm_overlap(config, queries, contacts);
  query_above_floor(config, motion, queries, margin, contacts);
}

inline Nearby nearby_of(const Config& config, const Motion& motion, const ContactList& contacts) {
  Nearby nearby = Nearby::floor_alone;
  for (const LocalContact& contact : contacts) {
    if (contact.surface == Surface::floor && (motion.grounded || contact.normal.y >= flat_ground_y)) continue;
    const bool moves = dot(contact.velocity, contact.velocity) > square(least_obstacle_speed);
    if (moves && is_obstacle(contact)) return Nearby::moving_obstacles;
    const bool upright = abs_of(contact.normal.y) < upright_y && -contact.gap <= penetration_limit(config);
    nearby = upright && nearby != Nearby::slanted_surfaces ? Nearby::upright_walls : Nearby::slanted_surfaces;
  }
  return nearby;
}

inline const LocalContact* floor_of(const Config& config, const ContactList& contacts) {
  for (const LocalContact& contact : contacts) {
    if (contact.surface == Surface::floor && contact.gap <= config.touching) return &contact;
  }
  return nullptr;
}

inline void read_floor(const Config& config, const Motion& motion, const LocalContact& floor, ContactState& state) {
  if (-floor.gap > config.overlap_tolerance) {
    // Whatever the limit on height, a character that is sunk in the floor may be put back on it.
    const float onto_floor = min_of(-floor.gap / floor.normal.y, config.half_height) + config.padding + config.slop;
    state.ground_height = max_of(state.ground_height, onto_floor - config.max_hop_height);
  }
  if (motion.grounded) state.ground_height = max_of(state.ground_height, 0.0F);
}

inline void read_ground(const Config& config, const Motion& motion, ContactState& state, Contacts& contacts) {
  const LocalContact* floor = floor_of(config, contacts.list);
  if (floor != nullptr) read_floor(config, motion, *floor, state);
  state.on_ground = motion.grounded || floor != nullptr;
  if (solid_depth(contacts.list) <= config.slop) state.ground_height = min_of(state.ground_height, 0.0F);

  const bool was_supported = state.supported;
  // Slopes can stop a controller just short of a floor, and its engine then does not call that ground.
  const bool rests_in_the_air = motion.airborne_time > longest_bounce && length(motion.velocity) < standstill;
  state.supported = motion.falls && motion.parts.solver && floor != nullptr && rests_in_the_air;
  if (!motion.falls || floor != nullptr) return;
  const float fall = max_of(-motion.velocity.y, 0.0F) * motion.horizon;
  const Solution slide = slide_of_gravity(config, contacts.list, fall);
  contacts.in_crease = slide.binding_count > 1 && dot(slide.vector, slide.vector) < 1.0F - square(config.walkable_y);
  contacts.held_by_slopes = slopes_give_support(config, slide);
  if (!contacts.held_by_slopes) return;
  contacts.gradient = flat(slide.vector) * (-1.0F / (1.0F + slide.vector.y));
  state.nearby = state.nearby == Nearby::moving_obstacles ? Nearby::moving_obstacles : Nearby::slanted_surfaces;
  // Just after a jump the surfaces still touch, but a second jump from them would climb.
  const float rise = motion.velocity.y - max_of(dot(contacts.gradient, flat(motion.velocity)), 0.0F);
  const bool leaving = rise > 2.0F * config.stuck_speed;
  state.supported =
      motion.parts.solver && !leaving &&
      (was_supported || is_resting_on_slopes(config, motion, contacts.list, fall, slide.binding_count > 2));
  const bool follows_crease = state.supported && motion.on_stairs && !config.is_dynamic();
  if (follows_crease) state.ground_height = 0.0F;
}

/// Brings the state up to date. Call it on every update, before asking whether a contact query is due.
inline void follow_ground(const Config& config, const Motion& motion, ContactState& state) {
  state.travelled = Fraction(state.travelled.get() + length(motion.moved) / config.radius);
  state.since_query.count_up(motion.tick);
  state.ground_height -= motion.moved.y;
  // A game that takes `supported` for ground calls it grounded, but it is no walkable ground.
  if ((motion.grounded && !state.supported) || !motion.falls) state.ground_height = 0.0F;
  if (motion.grounded || travelled(config, state) > config.slop) state.on_ground = motion.grounded;
}

/// The normal of the one wall that a rigid body touches; zero if there is none, or more.
inline Vec2 single_wall(const Config& config, const ContactList& contacts) {
  if (!config.is_dynamic() || count_touching_obstacles(config, contacts) != 1) return {};
  for (const LocalContact& contact : contacts) {
    if (is_obstacle(contact)) return contact.surface == Surface::wall ? horizontal_normal(contact) : Vec2{};
  }
  return {};
}

inline void query_contacts(const Config& config, const Motion& motion, Queries& queries, ContactState& state,
                           Contacts& contacts) {
  gather_contacts(config, motion, queries, state, contacts.list);
  // A search for a way out of an overlap needs the queries more, and treats steps and walls alike.
  const bool buried = is_deep(config, contacts.list);
  // A controller that lands short gets the bottom of its capsule onto an edge that is a little higher than a step.
  const bool lands = !config.is_dynamic() && motion.is_falling() && -state.ground_height < config.step_height;
  const float reach =
      config.step_height + max_of(config.touching, lands ? (1.0F - config.walkable_y) * config.radius : 0.0F);
  for (LocalContact& contact : contacts.list) contact.surface = surface_by_normal(config, contact.normal);
  const LocalContact* floor = floor_of(config, contacts.list);
  if (floor != nullptr) contacts.gradient = flat(floor->normal) * (-1.0F / floor->normal.y);
  for (LocalContact& contact : contacts.list) {
    if (contact.surface != Surface::wall || buried) continue;
    if (is_step(config, queries, contact.point, contact.normal, reach + climb_to(contacts, contact.point)))
      contact.surface = Surface::step;
  }
  contacts.queried = true;
  contacts.first_query = state.must_query_contacts;
  state.nearby = nearby_of(config, motion, contacts.list);
  state.sunk = solid_depth(contacts.list) > config.overlap_tolerance;
  read_ground(config, motion, state, contacts);
  state.since_query = {};
  state.travelled = {};
  state.wall = PackedAngle(motion.grounded && state.nearby == Nearby::upright_walls ? single_wall(config, contacts.list)
                                                                                    : Vec2{});
  state.must_query_contacts = false;
}

/// `doubted` says that something else has found an overlap, which the engine's own contacts may not show.
inline void sense_contacts(const Config& config, const Motion& motion, Queries& queries, bool due, bool doubted,
                           ContactState& state, Contacts& contacts) {
  state.must_query_contacts = state.must_query_contacts || doubted;
  if (due || state.must_query_contacts) query_contacts(config, motion, queries, state, contacts);
  const Vec2 remembered = state.wall.get();
  contacts.wall_is_remembered = !is_zero(remembered);
  if (!contacts.queried && contacts.wall_is_remembered) {
    LocalContact& wall = contacts.list.items[contacts.list.count++];
    wall.normal = with_height(remembered);
    wall.point = wall.normal * -config.radius;
  }
  state.knows_velocities = queries.knows_velocities;
  contacts.on_ground = state.on_ground;
  contacts.supported = state.supported;
  contacts.ground_height = state.ground_height;
}

}  // namespace unwedge::detail
