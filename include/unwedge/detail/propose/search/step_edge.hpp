// Where the ground is under a place, and whether an edge there is a step.
#pragma once

#include <optional>
#include <unwedge/detail/propose/search/landing.hpp>

namespace unwedge::detail {

/// What a character would come to rest on.
struct Footing {
  Vec3 point;
  Vec3 normal;
  Vec2 outward;         ///< From the point towards the character.
  float height = 0.0F;  ///< Of the centre when it rests there, above where it is now.
};

/// The room that following the ground leaves. With none, a slow body would meet the edge before it is lifted. A
/// controller may keep up to a skin from everything without having said so.
inline float step_clearance(const Config& config) {
  return config.padding + (config.is_dynamic() ? config.slop / 2.0F : config.skin);
}

/// Sweeps the bottom of the capsule down at `place`, from `above` over its present height to `below` under it. The
/// probe is slim, so as to pass the walls beside a stair. It leans `towards` an edge to make up for that.
inline std::optional<Footing> find_footing(const Config& config, Queries& queries, Vec2 place, Vec2 towards,
                                           float above, float below) {
  const float slim = config.radius - max_of(config.skin, config.slop);
  const float full = config.radius + step_clearance(config);
  const Probe foot{with_height(place + towards * (full - slim), above - config.half_axis), 0.0F, slim};
  const LocalHit hit = queries.sweep(foot, downward, above + below + full - slim);
  if (!hit.trusted || config.pushes(hit)) return std::nullopt;
  // Where a sphere lands on a surface, engines report any point of it.
  const Vec3 point = foot.center + downward * hit.distance - hit.normal * slim;
  const Vec2 from_point = place - flat(point);
  const float height = point.y + safe_sqrt(square(full) - dot(from_point, from_point)) + config.half_axis;
  const float to_spare = config.is_dynamic() ? (full - config.radius - config.padding) * hit.normal.y : 0.0F;
  return Footing{point, hit.normal, unit(flat(hit.normal)), height - to_spare};
}

/// Whether there is walkable ground at the foot of the edge, at most a step lower. So the top of a wall is no step,
/// however high a jump has come.
inline bool has_low_riser(const Config& config, Queries& queries, const Footing& edge) {
  const Vec3 in_front = edge.point + with_height(edge.outward * edge_inset(config), config.slop);
  return config.is_walkable(queries.ray(in_front, downward, config.step_height + 2.0F * config.slop));
}

/// Whether the whole character fits on top of the step, with half a radius of tread under it.
inline bool has_room_on(const Config& config, Queries& queries, const Footing& edge) {
  constexpr float least_tread = 0.5F;  // Radii.
  const float height = max_of(edge.point.y - config.feet, 0.0F) + config.slop;
  const float distance =
      max_of(-dot(flat(edge.point), edge.outward) - (1.0F - least_tread) * config.radius, config.skin);
  const Vec3 reached = up_and_across(config, queries, -edge.outward, height, distance);
  return reached.y >= height - 2.0F * config.slop && length(flat(reached)) >= distance - config.slop &&
         queries.can_stand(reached);
}

enum class GroundShape : std::uint8_t { face, step, barrier };

/// Tells a floor or a ramp from the edge of a step, and that from a rib, a fence or a ledge. `last_ground` is the
/// height of the ground that the character came from.
inline GroundShape shape_at(const Config& config, Queries& queries, const Footing& footing, bool going_up,
                            float last_ground) {
  const LocalHit top = ground_behind_contact(config, queries, footing.point, footing.normal);
  if (!config.is_walkable(top)) return GroundShape::barrier;
  if (is_same_surface(top.normal, footing.normal)) return GroundShape::face;
  const bool near_last_ground = going_up && top.point.y - last_ground <= config.step_height + config.slop;
  if (!near_last_ground && !has_low_riser(config, queries, footing)) return GroundShape::barrier;
  Footing edge = footing;
  edge.point.y = max_of(edge.point.y, top.point.y);  // Engines round the edges of boxes.
  const bool fits =
      has_tread(config, queries, edge.point, edge.outward) && (!going_up || has_room_on(config, queries, edge));
  return fits ? GroundShape::step : GroundShape::barrier;
}

}  // namespace unwedge::detail
