// The corner analyzer: reads the shape of an obstacle with a ring of rays, and finds the way out of it.
#pragma once

#include <unwedge/detail/sense/surfaces.hpp>
#include <unwedge/detail/world/ray_ring.hpp>

namespace unwedge::detail {

struct CornerReading {
  RayRing ring;
  CornerKind kind = CornerKind::none;
  std::uint32_t blocked_rays = 0;
  Vec3 mean_normal;
  Vec2 pinch;         ///< Where the centre comes to rest, for a corner, a gap or a roof.
  Vec3 other_normal;  ///< Of the second face there; zero if there is no pinch.
  Vec2 open_side;     ///< Along the hit surface.
  Vec2 escape;
};

/// Where the capsule meets an obstacle.
struct Impact {
  Vec3 center;
  Vec3 point;
  Vec3 normal;
  Vec2 travel;
};

/// The unit tangent along which the capsule would slide. Head-on it is the side chosen before, so as not to flicker.
inline Vec3 slide_direction(const Impact& met, const CornerState& state) {
  constexpr float clear_lean = 0.02F;  // Sine.
  const Vec3 tangent = tangent_of(met.normal);
  const float lean = dot(flat(tangent), met.travel);
  const bool to_the_left = abs_of(lean) > clear_lean ? lean > 0.0F : state.open_left;
  return to_the_left ? tangent : -tangent;
}

/// A sweep's normal looks the same on an outer edge as on a wall, and rays along the surface see neither. So one short
/// ray asks whether the surface bends away beside the point.
inline bool is_outer_edge(const Config& config, Queries& queries, const Impact& met, const CornerState& state) {
  constexpr float spacing = 0.08F;      // Radii.
  constexpr float reach = 1.6F;         // Radii.
  constexpr float least_bend = 0.015F;  // Sine.
  if (is_zero(unit(flat(met.normal)))) return false;
  const float radius = max_of(config.radius, config.probe_radius());
  const Vec3 side = -slide_direction(met, state);
  const Vec3 from = config.collider(met.center).axis_near(met.point) + side * (spacing * radius);
  const LocalHit face = queries.ray(from, -met.normal, reach * radius);
  // Beside a thin post or a shallow lip, the ray passes the plane of the hit. Over a horizontal edge it may do so
  // anywhere.
  const bool passes = face.distance > dot(met.normal, from - met.point) + config.slop;
  if (passes && abs_of(met.normal.y) < upright_y) return true;
  return face.trusted && dot(unit(flat(face.normal)), flat(side)) > least_bend;
}

/// How far the capsule at `center` is from a plane.
inline float gap_to_plane(const Config& config, Vec3 center, Vec3 point, Vec3 normal) {
  return dot(normal, center - point) - abs_of(normal.y) * config.half_axis - config.radius;
}

/// Whether a ray found something that could stop the character, as floors, steps and things that give way cannot.
inline bool blocks(const Config& config, Vec3 center, const LocalHit& hit) {
  return hit.trusted && hit.normal.y < config.walkable_y && !config.pushes(hit) &&
         hit.point.y - center.y > config.feet + config.step_height;
}

/// How far the capsule slides from `center` until it is a skin from the plane that a ray hit; `unbounded` for never.
inline float slide_to_wedge(const Config& config, Vec3 center, Vec2 slide, const LocalHit& hit) {
  const float closing = -dot(flat(hit.normal), slide);
  if (closing < upright_y || hit.point.y - center.y > config.half_height) return unbounded;
  return (gap_to_plane(config, center, hit.point, hit.normal) - config.skin) / closing;
}

/// From an edge, the ring runs on through the opening. So there it has one more ray, straight across.
inline LocalHit far_side_of_opening(const Config& config, Queries& queries, const Impact& met, Vec2 slide) {
  const Vec3 across = with_height(dot(slide, left_of(met.travel)) > 0.0F ? left_of(met.travel) : -left_of(met.travel));
  const Vec3 from = met.point + (with_height(met.travel) + across * 2.0F) * config.slop;
  LocalHit far_side;
  queries.rays(from, &across, 1, 2.0F * (config.radius - config.slop), &far_side);
  return dot(far_side.normal, across) < -sharp_turn ? far_side : LocalHit{};
}

/// Judges each blocked ray by the wedge that its plane makes with the hit surface, however far off the ray hit, and
/// keeps the nearest.
inline void find_pinch(const Config& config, Queries& queries, const Impact& met, bool edge, CornerReading& reading) {
  const Vec2 slide = flat(reading.ring.directions[0]);
  const float to_skin = config.skin - gap_to_plane(config, met.center, met.point, met.normal);
  const Vec3 standing_off = met.center + unit(with_height(flat(met.normal))) * to_skin;
  const float ray_length = config.ray_reach * config.radius;
  float least_slide = ray_length;
  const auto judge = [&](const LocalHit& hit) {
    const float distance = slide_to_wedge(config, standing_off, slide, hit);
    if (distance >= least_slide || distance < -ray_length) return;
    least_slide = distance;
    reading.other_normal = hit.normal;
    reading.pinch = flat(standing_off) + slide * distance;
  };
  for (std::uint32_t i = 0; i < reading.ring.count; ++i) {
    const LocalHit& hit = reading.ring.hits[i];
    if (!blocks(config, met.center, hit)) continue;
    ++reading.blocked_rays;
    reading.mean_normal = reading.mean_normal + hit.normal;
    // From an edge, the rays run on to the wall beyond the opening, which says nothing of its width.
    const float room = dot(hit.normal, met.point - hit.point);
    const bool too_near = i == 0 && length(flat(hit.point - met.point)) < 2.0F * (config.radius - config.slop);
    if (!edge || too_near || (room > config.skin && room < 2.0F * config.radius)) judge(hit);
  }
  reading.mean_normal = unit(reading.mean_normal);
  if (!edge) return;
  const LocalHit far_side = far_side_of_opening(config, queries, met, slide);
  if (blocks(config, met.center, far_side)) judge(far_side);
}

inline CornerKind kind_of_wedge(Vec3 normal, Vec3 other_normal, bool edge) {
  constexpr float narrow = -0.75F;  // Surfaces that meet at less than about 40 degrees.
  if (other_normal.y < roof_y) return CornerKind::low_roof;
  return edge || dot(normal, other_normal) < narrow ? CornerKind::narrowing_gap : CornerKind::corner;
}

inline void classify_corner(const Config& config, const Impact& met, bool edge, CornerReading& reading) {
  const Vec2 face = unit(flat(met.normal));
  const Vec2 slide = flat(reading.ring.directions[0]);
  reading.open_side = slide;
  if (met.normal.y < roof_y) {
    reading.kind = CornerKind::low_roof;
    reading.pinch = flat(met.center);
    reading.other_normal = upward;
    reading.escape = is_zero(face) ? -met.travel : face;
  } else if (!is_zero(reading.other_normal) && (edge || reading.blocked_rays >= config.corner_rays)) {
    reading.kind = kind_of_wedge(met.normal, reading.other_normal, edge);
    reading.open_side = -slide;
    reading.escape = unit(face + unit(flat(reading.other_normal)));
  } else {
    reading.kind = edge ? CornerKind::outer_edge : CornerKind::flat_wall;
    reading.other_normal = {};
    reading.escape = edge ? slide : met.travel;
  }
}

/// The open side, if the ray that way has seen room to move.
inline Vec2 way_out_of(const Config& config, const CornerReading& reading) {
  const RayRing& ring = reading.ring;
  const bool first_side = dot(flat(ring.directions[0]), reading.open_side) > 0.0F;
  const LocalHit& hit = ring.hits[first_side ? 0 : ring.count / 2];
  return !hit.hit || hit.distance >= config.radius || config.is_walkable(hit) ? reading.open_side : Vec2{};
}

/// More blocked rays, more speed and a more head-on approach each ask for a firmer turn.
inline float blend_weight(const Config& config, const Impact& met, const CornerReading& reading, float speed) {
  constexpr float half_weight_speed = 1.0F;  // Metres a second.
  constexpr float least_enclosure = 0.5F;
  constexpr float enclosure_for_each_ray = 0.125F;
  if (reading.kind == CornerKind::flat_wall) return 0.0F;
  const float enclosure = saturate(least_enclosure + enclosure_for_each_ray * static_cast<float>(reading.blocked_rays));
  const float into_wedge = reading.kind == CornerKind::outer_edge ? 0.0F : -dot(reading.escape, met.travel);
  const float head_on = saturate(max_of(-dot(unit(flat(met.normal)), met.travel), into_wedge));
  return saturate(config.blend_strength * enclosure * head_on * speed / (speed + half_weight_speed));
}

/// The rays start on the capsule's axis: a start near the hit point can lie inside the other wall. Costs the ring, and
/// one more query at an edge.
inline CornerReading read_corner(const Config& config, Queries& queries, const Impact& met, bool edge, float speed,
                                 CornerState& state) {
  const Vec3 slide = slide_direction(met, state);
  CornerReading reading{cast_ring(config, queries, config.collider(met.center).axis_near(met.point), met.normal, slide),
                        CornerKind::none,
                        0,
                        {},
                        {},
                        {},
                        {},
                        {}};
  find_pinch(config, queries, met, edge, reading);
  classify_corner(config, met, edge, reading);
  state.kind = reading.kind;
  state.open_left = dot(slide, tangent_of(met.normal)) > 0.0F;
  state.way_out = PackedHeading(way_out_of(config, reading));
  state.full_weight = Fraction(blend_weight(config, met, reading, speed));
  return reading;
}

/// Moves the weight on by one update. Within the last radius before the obstacle it grows to the full blend strength.
inline float smooth_weight(const Config& config, float elapsed, float clearance, CornerState& state) {
  const float nearness = state.kind == CornerKind::flat_wall ? 0.0F : saturate(1.0F - clearance / config.radius);
  const float target = max_of(state.full_weight.get(), saturate(config.blend_strength * nearness));
  const float weight = state.weight.get();
  state.weight = Fraction(weight + (target - weight) * elapsed / (elapsed + config.smoothing_time));
  return state.weight.get();
}

/// Drops the reading and its weight, but not the chosen side.
inline void leave_corner(CornerState& state) { state = {{}, {}, {}, CornerKind::none, state.open_left}; }

}  // namespace unwedge::detail
