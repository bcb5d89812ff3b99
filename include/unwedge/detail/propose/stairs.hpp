// Stair stepping and ground snapping: follows the ground up and down steps, in the update that meets them.
#pragma once

#include <unwedge/detail/gate/step_move.hpp>
#include <unwedge/detail/propose/search/step_edge.hpp>

namespace unwedge::detail {

/// The nearest low contact that the heading leads into by the next update, or null. A rigid body is thrown up even by
/// an edge that is low enough to count as floor. A controller that takes steps never misses such a one.
inline const LocalContact* step_ahead(const Facts& facts, Vec2 heading) {
  const Config& config = facts.config;
  const float reach = config.touching + step_reach(config, facts.motion);
  const bool minds_low_edges = !config.engine_steps() || facts.motion.on_stairs;
  for (const LocalContact& contact : facts.contacts.list) {
    const bool low_edge = minds_low_edges && contact.surface == Surface::floor && contact.normal.y < flat_ground_y;
    const bool in_the_way = dot(horizontal_normal(contact), heading) < -upright_y && contact.gap <= reach;
    if (in_the_way && (contact.surface == Surface::step || low_edge) && !config.pushes(contact)) return &contact;
  }
  return nullptr;
}

/// Whether the controller was sent at the step in the last update, and came no nearer. One with momentum that is only
/// turning towards it gains speed.
inline bool has_missed(const Motion& motion, const LocalContact& step) {
  constexpr float poor_progress = 0.35F;
  const Vec2 inward = -horizontal_normal(step);
  const float asked = dot(motion.asked, inward);
  const float made = dot(flat(motion.velocity), inward);
  return asked > 0.0F && made < poor_progress * asked && made < dot(flat(motion.last_velocity), inward) + standstill;
}

/// Whether the character is on the ground or has only just left it, and neither a jump nor a blow takes it up.
inline bool keeps_to_the_ground(const Facts& facts, const LocalContact* step) {
  const Motion& motion = facts.motion;
  const bool rests_on_step = step != nullptr && step->gap <= facts.config.touching && motion.velocity.y > -least_launch;
  const bool footed = facts.contacts.on_ground || !motion.was_in_the_air() || motion.on_stairs || rests_on_step;
  return footed && !is_launched(facts);
}

/// Where this update's move ends, as far as the walls let it.
inline Vec2 end_of_move(const Facts& facts, Vec2 velocity) {
  const float dt = facts.motion.dt;
  const auto closing_speed = [&](const LocalContact& contact) {
    return contact.surface == Surface::step ? unbounded : max_of(contact.gap - facts.config.padding, 0.0F) / dt;
  };
  return clip_to_surfaces(facts.config, facts.contacts, velocity, closing_speed) * dt;
}

/// How many moves ahead the step-up is worked out for. Engines slow a character that comes close to an edge, so it is
/// two, but not to beyond the edge, where the next stair begins.
inline float moves_ahead(const Facts& facts, Vec2 velocity, const LocalContact& step) {
  const float closing = -dot(horizontal_normal(step), velocity) * facts.motion.dt;
  return clamp(length(flat(step.point)) / max_of(closing, tiny), 1.0F, 2.0F);
}

/// A solver takes an edge for the plane that touches the capsule there, and slows a body whose move ends behind that.
inline float height_to_clear(const LocalContact& step, Vec2 end) {
  return (-dot(flat(step.normal), end) - step.gap) / max_of(step.normal.y, upright_y);
}

/// An edge is examined when it is first met, and known by its height from then on.
inline GroundShape shape_under(const Facts& facts, Queries& queries, const Footing& footing, bool going_up) {
  constexpr float flat_y = 0.999F;
  const Config& config = facts.config;
  if (footing.normal.y > flat_y) return GroundShape::face;
  const float known_edge = facts.last.edge_height.get() * config.height;
  if (facts.last.on_step && abs_of(footing.point.y - known_edge) < config.slop) return GroundShape::step;
  return shape_at(config, queries, footing, going_up, config.feet + facts.contacts.ground_height);
}

/// Ramps and crests are the engine's. A floor is followed where a fast move clears the whole edge.
inline std::optional<StepMove> follow_floor(const Facts& facts, const Footing& footing, const LocalContact* step) {
  const Config& config = facts.config;
  const Motion& motion = facts.motion;
  const bool going_up = step != nullptr;
  const float ledge =
      abs_of(footing.point.y - config.feet) - (going_up ? climb_to(facts.contacts, footing.point) : 0.0F);
  const bool follows =
      footing.normal.y >= flat_ground_y || (going_up ? step->surface == Surface::step : motion.on_stairs);
  const float height = going_up ? max_of(footing.height, 0.0F) : footing.height;
  const float least_height =
      (motion.on_stairs || (!motion.grounded && !config.is_dynamic()) ? 1.0F : 2.0F) * config.touching;
  const bool between_edges = going_up && facts.last.on_step && footing.normal.y >= flat_ground_y;
  if (!follows || (abs_of(height) < least_height && !between_edges) || ledge > config.step_height + config.touching)
    return std::nullopt;
  return StepMove{height, std::nullopt};
}

inline std::optional<StepMove> follow_step(const Facts& facts, Queries& queries, Vec2 velocity,
                                           const LocalContact* step) {
  const Config& config = facts.config;
  const Motion& motion = facts.motion;
  const bool going_up = step != nullptr;
  // A controller is put down before it moves, so it has to fit where it is.
  const Vec2 downhill_end = config.is_dynamic() ? end_of_move(facts, flat(motion.velocity)) : Vec2{};
  const Vec2 end = going_up ? end_of_move(facts, velocity * moves_ahead(facts, velocity, *step)) : downhill_end;
  const float reach =
      config.step_height + config.slop + length(end) + (going_up ? climb_to(facts.contacts, step->point) : 0.0F);
  const std::optional<Footing> footing =
      find_footing(config, queries, end, going_up ? -horizontal_normal(*step) : Vec2{},
                   going_up ? min_of(reach, config.half_height) : 0.0F, reach);
  if (!footing) return std::nullopt;
  const GroundShape shape = shape_under(facts, queries, *footing, going_up);
  if (shape == GroundShape::barrier) return std::nullopt;
  if (shape == GroundShape::step) {
    const float onto_top = footing->point.y - config.feet;
    const float clears = going_up && config.is_dynamic() ? min_of(height_to_clear(*step, end), onto_top) : -unbounded;
    const float height = max_of(footing->height, clears);
    if (going_up && height <= 0.0F && !facts.last.on_step) return std::nullopt;  // Not there yet.
    return StepMove{going_up ? max_of(height, 0.0F) : height, footing->point.y};
  }
  return follow_floor(facts, *footing, step);
}

/// Some controllers take the steep banks of a gently rising crease for walls. One that has stalled there is lifted by
/// what the crease rises in each move.
inline std::optional<StepMove> follow_crease(const Facts& facts, Vec2 velocity) {
  constexpr float to_spare = 1.3F;  // Gravity takes some of the lift back.
  const Config& config = facts.config;
  const Contacts& contacts = facts.contacts;
  const Vec2 along = unblocked_velocity(config, contacts, velocity);
  const float rise = dot(contacts.gradient, along) * facts.motion.dt;
  const bool stalled = facts.trouble.stuck || facts.motion.on_stairs;
  const bool heads_up_it = rise > 0.0F && length(along) > sharp_turn * length(velocity);
  if (config.is_dynamic() || !contacts.supported || !stalled || !heads_up_it || is_launched(facts)) return std::nullopt;
  return StepMove{to_spare * rise, std::nullopt};
}

inline bool touches_roof(const Config& config, const ContactList& contacts) {
  for (const LocalContact& contact : contacts) {
    if (contact.surface == Surface::roof && !contact.pushable && contact.gap <= config.touching) return true;
  }
  return false;
}

/// A controller that takes steps by itself is helped only once it has missed one, and then for the flight.
inline void add_step(const Facts& facts, Queries& queries, Proposal& proposal) {
  constexpr std::uint32_t step_queries = 8;
  const Config& config = facts.config;
  const Motion& motion = facts.motion;
  const bool allowed = config.allow_steering && motion.parts.monitor && motion.falls && config.max_hop_height > 0.0F;
  if (!allowed || facts.trouble.hold == Hold::buried || proposal.hop_height > 0.0F || proposal.shift) return;

  const Vec2 velocity = full_velocity(facts, proposal);
  if (facts.contacts.held_by_slopes) {
    proposal.step = follow_crease(facts, velocity);
    return;
  }
  const LocalContact* step = length(velocity) < config.stuck_speed ? nullptr : step_ahead(facts, unit(velocity));
  if (step != nullptr && config.engine_steps() && !motion.on_stairs && !has_missed(motion, *step)) return;
  if (step != nullptr && touches_roof(config, facts.contacts.list)) return;  // A step up would drive it in.
  const bool moves = length(flat(motion.velocity)) > config.stuck_speed;
  const bool left_the_ground = moves && (facts.last.on_step || !motion.grounded);
  if ((step == nullptr && !left_the_ground) || !keeps_to_the_ground(facts, step) || !queries.afford(step_queries))
    return;
  proposal.step = follow_step(facts, queries, velocity, step);
}

}  // namespace unwedge::detail
