// Slipping past an edge that is only just in the way: door frames, pilasters, posts.
#pragma once

#include <unwedge/detail/gate/proposal.hpp>
#include <unwedge/detail/propose/state.hpp>

namespace unwedge::detail {

/// Its target is the edge.
struct Slip {
  static constexpr ManoeuvreKind kind = ManoeuvreKind::slip;
  Bearing travel;
};

/// The side of the way on which the rays found the opening.
inline Vec2 open_side_of(Vec2 travel, Vec2 way_out) {
  return dot(way_out, left_of(travel)) > 0.0F ? left_of(travel) : -left_of(travel);
}

/// A slip that is broken off half way can leave a body rolling round the edge, so none starts towards a drop.
inline bool has_ground_beside(const Config& config, Queries& queries, Vec2 edge, Vec2 away) {
  constexpr float radii_beside = 1.5F;
  const Vec2 place = edge + away * (radii_beside * config.radius + config.touching);
  return ground_under(config, queries, raised(place), config.step_height + length(place) / 2.0F).hit;
}

/// The edge, if the capsule really gets past it when moved aside by no more than is forgiven. Rays only suggest that.
inline std::optional<Vec2> confirm_slip(const Facts& facts, Queries& queries) {
  constexpr std::uint32_t most_sweeps = 3;
  const Config& config = facts.config;
  const Vec2 travel = flat(facts.ahead.sweep->direction);
  const Vec2 away = open_side_of(travel, facts.corner.way_out);
  const Vec3 origin = facts.ahead.start;
  Vec2 edge = flat(facts.ahead.sweep->hit.point);
  // A round or bevelled obstacle stands out further than where it was first hit.
  for (std::uint32_t sweep = 0; sweep < most_sweeps && queries.afford(2); ++sweep) {
    const float shift = config.radius + dot(edge - flat(origin), away);
    if (shift > config.edge_forgiveness * config.radius || shift <= 0.0F) break;
    const Vec3 start = origin + raised(away * (shift + config.slack / 2.0F));
    const float past_edge = dot(edge - flat(origin), travel) + config.radius;
    const LocalHit pass = queries.sweep(config.probe_above_steps(start), raised(travel), past_edge);
    const bool same_side = pass.trusted && dot(flat(pass.normal), away) > 0.0F;
    if (!is_obstacle(config, pass) || (same_side && -dot(flat(pass.normal), travel) < glancing)) {
      return has_ground_beside(config, queries, edge, away) ? std::optional(edge) : std::nullopt;
    }
    if (!same_side) break;
    edge = flat(pass.point);
  }
  return std::nullopt;
}

/// Turns towards the way out by the analyzer's weight, but no further than just clears the edge.
inline std::optional<Proposal> follow_slip(const Facts& facts, Vec2 travel, Vec2 edge) {
  const Config& config = facts.config;
  const Vec2 wanted = facts.motion.direction;
  const Vec2 way_out = facts.corner.way_out;
  const bool abreast = dot(edge, travel) < config.skin;
  if (abreast || is_zero(way_out) || dot(wanted, travel) < glancing) return std::nullopt;
  // Along the tangent of the circle that the centre keeps around the edge.
  const float sense = dot(open_side_of(travel, way_out), left_of(travel));
  const float sine_off = saturate((config.radius + config.padding + config.skin) / greater(length(edge), tiny));
  const Vec2 clearing = unit(edge) * root(1.0F - square(sine_off)) + left_of(unit(edge)) * (sense * sine_off);
  const float needed = sense * angle_between(wanted, clearing);
  const float most = sense * angle_between(wanted, way_out);
  if (needed <= 0.0F || most <= 0.0F || facts.corner.weight <= 0.0F) return std::nullopt;
  Proposal proposal =
      blend_towards(Reason::slip, facts.motion, way_out, lesser(facts.corner.weight, needed / most), length(edge));
  proposal.blend_weight = facts.corner.weight;
  return proposal;
}

inline std::optional<Proposal> propose_slip(const Facts& facts, Queries& queries, Manoeuvre& manoeuvre) {
  constexpr float leeway = 2.0F;
  const Config& config = facts.config;
  const bool new_edge = facts.corner.reading && facts.corner.kind == CornerKind::outer_edge && facts.ahead.is_near;
  if (new_edge && manoeuvre.is_idle() && length(free_play(config, facts.contacts, facts.corner.way_out)) > sharp_turn &&
      is_zero(config.locked)) {
    if (const std::optional<Vec2> edge = confirm_slip(facts, queries)) {
      const float seconds = leeway * (length(*edge) + 2.0F * config.radius) / facts.motion.speed;
      manoeuvre.start(Slip{Bearing(flat(facts.ahead.sweep->direction))}, *edge, seconds);
    }
  }
  const Slip* slip = manoeuvre.as<Slip>();
  if (slip == nullptr) return std::nullopt;
  std::optional<Proposal> proposal = follow_slip(facts, unit(slip->travel.get()), manoeuvre.target);
  if (!proposal) manoeuvre.end();
  return proposal;
}

}  // namespace unwedge::detail
