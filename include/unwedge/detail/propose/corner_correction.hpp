// Corner correction (a slip): steers past an edge that is only just in the way, such as a door frame or a post.
#pragma once

#include <unwedge/detail/gate/ledge.hpp>
#include <unwedge/detail/gate/proposal.hpp>
#include <unwedge/detail/propose/state.hpp>

namespace unwedge::detail {

/// Its target is the edge.
struct CornerCorrection {
  static constexpr ManoeuvreKind kind = ManoeuvreKind::slip;
  PackedHeading travel;
  PackedHeading start;  ///< Of the sweep that met the edge, from the line of the centre, in radii.
  std::uint16_t confirmed = 0;
};

/// The side of the way on which the rays found the opening.
inline Vec2 open_side_of(Vec2 travel, Vec2 way_out) {
  return dot(way_out, left_of(travel)) > 0.0F ? left_of(travel) : -left_of(travel);
}

/// A correction that is broken off half way can leave a body rolling round the edge, so none starts towards a drop.
inline bool has_ground_beside(const Facts& facts, Queries& queries, Vec2 edge, Vec2 away) {
  constexpr float radii_beside = 1.5F;
  const Vec2 place = edge + away * (radii_beside * facts.config.radius + facts.config.touching);
  return has_ground_at(facts, queries, unit(place), length(place));
}

/// The edge, if the capsule really gets past it when moved aside by no more than is forgiven. Rays only suggest that.
inline std::optional<Vec2> confirm_correction(const Facts& facts, Queries& queries, Vec2 travel, Vec3 origin,
                                              Vec2 edge) {
  constexpr std::uint32_t most_sweeps = 3;
  const Config& config = facts.config;
  const Vec2 away = open_side_of(travel, facts.corner.way_out);
  // A round or bevelled obstacle stands out further than where it was first hit.
  for (std::uint32_t sweep = 0; sweep < most_sweeps; ++sweep) {
    const float shift = config.radius + dot(edge - flat(origin), away);
    if (shift > config.edge_forgiveness * config.radius || shift <= 0.0F) break;
    const Vec3 start = origin + with_height(away * (shift + config.slop / 2.0F));
    const float past_edge = dot(edge - flat(origin), travel) + 1.5F * config.radius;
    const LocalHit pass = queries.sweep(config.probe_above_steps(start), with_height(travel), past_edge);
    const bool same_side = pass.trusted && dot(flat(pass.normal), away) > 0.0F;
    if (!pass.hit || config.is_walkable(pass) || (same_side && -dot(flat(pass.normal), travel) < glancing)) {
      return has_ground_beside(facts, queries, edge, away) ? std::optional(edge) : std::nullopt;
    }
    if (!same_side) break;
    edge = flat(pass.point);
  }
  return std::nullopt;
}

/// Turns towards the way out by the analyzer's weight, but no further than just clears the edge.
inline std::optional<Proposal> follow_correction(const Facts& facts, Vec2 travel, Vec2 edge) {
  const Config& config = facts.config;
  const Vec2 wanted = facts.motion.direction;
  const Vec2 way_out = facts.corner.way_out;
  const bool abreast = dot(edge, travel) < config.skin;
  if (abreast || is_zero(way_out) || dot(wanted, travel) < glancing) return std::nullopt;
  // Along the tangent of the circle that the centre keeps around the edge.
  const float sense = dot(open_side_of(travel, way_out), left_of(travel));
  const float sine_off = saturate((config.radius + config.padding + config.skin) / max_of(length(edge), tiny));
  const Vec2 clearing = unit(edge) * safe_sqrt(1.0F - square(sine_off)) + left_of(unit(edge)) * (sense * sine_off);
  const float needed = sense * angle_between(wanted, clearing);
  const float most = sense * angle_between(wanted, way_out);
  if (needed <= 0.0F || most <= 0.0F || facts.corner.weight <= 0.0F) return std::nullopt;
  Proposal proposal =
      blend_towards(Reason::slip, facts.motion, way_out, min_of(facts.corner.weight, needed / most), length(edge));
  proposal.blend_weight = facts.corner.weight;
  return proposal;
}

/// A player may mean to stop at the edge, as behind cover, and so is only turned in the step that would touch it.
inline bool is_time_to_correct(const Facts& facts, Vec2 travel, Vec2 edge) {
  const Config& config = facts.config;
  const float to_touch =
      dot(edge, travel) - safe_sqrt(square(config.radius + config.padding) - square(dot(edge, left_of(travel))));
  return config.is_agent() || to_touch <= step_reach(config, facts.motion) + config.skin;
}

inline std::optional<Proposal> propose_corner_correction(const Facts& facts, Queries& queries, Manoeuvre& manoeuvre) {
  constexpr float leeway = 2.0F;
  constexpr std::uint32_t confirming_queries = 6;
  const Config& config = facts.config;
  const std::optional<Impact>& met = facts.corner.ahead;
  const bool new_edge = met && facts.corner.kind == CornerKind::outer_edge && may_catch_on_edge(facts, *met);
  if (new_edge && (manoeuvre.is_idle() || manoeuvre.as<CornerCorrection>() != nullptr) && is_zero(config.locked)) {
    const float seconds = leeway * (length(flat(met->point)) + 2.0F * config.radius) / facts.motion.speed;
    manoeuvre.start(
        CornerCorrection{PackedHeading(met->travel), PackedHeading(flat(facts.ahead.start) * (1.0F / config.radius))},
        flat(met->point), seconds);
  }
  auto* slip = manoeuvre.as<CornerCorrection>();
  if (slip == nullptr) return std::nullopt;
  // A jump at an edge may be meant to land on it.
  if (!facts.contacts.on_ground || facts.motion.jump || facts.motion.velocity.y > 2.0F * least_launch) {
    manoeuvre.end();
    return std::nullopt;
  }
  const Vec2 travel = unit(slip->travel.get());
  if (slip->confirmed == 0 && facts.corner.kind == CornerKind::outer_edge) {
    if (!is_time_to_correct(facts, travel, manoeuvre.target) || !queries.afford(confirming_queries))
      return std::nullopt;
    const bool has_room = length(unblocked_velocity(config, facts.contacts, facts.corner.way_out)) > sharp_turn;
    const Vec3 origin = with_height(slip->start.get() * config.radius);
    const std::optional<Vec2> edge =
        has_room ? confirm_correction(facts, queries, travel, origin, manoeuvre.target) : std::nullopt;
    slip->confirmed = edge ? 1 : 0;
    manoeuvre.target = edge.value_or(Vec2{});
  }
  std::optional<Proposal> proposal =
      slip->confirmed != 0 ? follow_correction(facts, travel, manoeuvre.target) : std::nullopt;
  if (!proposal) manoeuvre.end();
  return proposal;
}

}  // namespace unwedge::detail
