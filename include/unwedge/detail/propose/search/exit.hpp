// The search for the nearest place beside a moving obstacle's path.
#pragma once

#include <unwedge/detail/gate/ledge.hpp>
#include <unwedge/detail/math/radial_search.hpp>
#include <unwedge/detail/propose/state.hpp>
#include <unwedge/detail/sense/facts.hpp>

namespace unwedge::detail {

struct ExitSearch {
  static constexpr ManoeuvreKind kind = ManoeuvreKind::exit_search;
  float best_distance = unbounded;  ///< To the first place that is clear; `unbounded` for none.
  /// Along the present direction, the first clear place is between these distances. Both are zero until that is known.
  float too_little = 0.0F;
  float enough = 0.0F;
  RadialProgress progress;
  std::uint16_t padding = 0;  ///< Named, so that its bits are defined.
};

/// Whether the obstacle's path misses a character that stands at `place`. A backend may report no hit for a sweep that
/// starts in touch with the obstacle, so an overlap test has to agree.
inline bool is_out_of_the_way(const Config& config, Queries& queries, const MovingObstacle& mover, Vec2 place) {
  const float reach = max_of(mover.gap, 0.0F) + 2.0F * config.half_height + length(place);
  const Probe probe = config.probe_above_steps(with_height(place));
  const LocalHit met = queries.sweep(probe, -unit(mover.velocity), reach);
  if (met.hit) return met.trusted && dot(met.velocity, met.normal) <= least_obstacle_speed;
  ContactList touching;
  queries.overlap(probe, config.slop, touching);
  return !touching.incomplete && !nearest_moving_obstacle(config, touching);
}

/// Narrows down the distance to the first clear place along `direction`. Returns false if the queries ran out.
inline bool bisect_exit(const Config& config, Queries& queries, const MovingObstacle& mover, Vec2 direction,
                        float limit, ExitSearch& search) {
  constexpr std::uint32_t queries_for_a_place = 2;
  if (search.enough == 0.0F) {
    if (!queries.afford(1 + queries_for_a_place)) return false;
    const float room = queries.sweep(config.probe_above_steps(), with_height(direction), limit).distance;
    if (room >= config.skin && is_out_of_the_way(config, queries, mover, direction * room)) search.enough = room;
  }
  while (search.enough - search.too_little > config.radius / 8.0F) {
    if (!queries.afford(queries_for_a_place)) return false;
    const float middle = (search.too_little + search.enough) / 2.0F;
    (is_out_of_the_way(config, queries, mover, direction * middle) ? search.enough : search.too_little) = middle;
  }
  return true;
}

/// Whether there is ground at the place, and beyond it for as far as the character needs to stop.
inline bool is_safe_exit(const Facts& facts, Queries& queries, Vec2 place) {
  const Config& config = facts.config;
  const float distance = length(place);
  const float to_stop = min_of(config.braking_distance(escape_speed(config, facts.motion)), distance);
  return has_ground_at(facts, queries, unit(place), distance) &&
         has_ground_at(facts, queries, unit(place), distance + to_stop) && queries.can_stand(with_height(place));
}

/// Looks all round, no further than `reach`, and leaves the place in `best`. Returns false if the queries ran out.
inline bool search_exit(const Facts& facts, Queries& queries, const MovingObstacle& mover, float reach,
                        ExitSearch& search, Vec2& best) {
  constexpr std::uint16_t directions = 8;
  constexpr std::uint32_t queries_for_ground = 6;
  const Config& config = facts.config;
  Vec2 pushed = length(flat(mover.normal)) > upright_y ? unit(flat(mover.normal)) : Vec2{1.0F, 0.0F};
  if (!is_zero(config.locked)) pushed = config.locked;
  const bool bound_by_input = !config.is_agent() && !is_idle(config, facts.motion);
  return search_radially(search.progress, directions, [&](unsigned index, unsigned /*ring*/) {
    const Vec2 direction = turned(pushed, angle_sides_first(index, directions));
    const bool into_it = mover.gap <= config.touching && dot(with_height(direction), mover.normal) < -upright_y;
    const bool against_input = bound_by_input && dot(direction, facts.motion.direction) < -upright_y;
    if (!config.is_in_plane(direction) || into_it || against_input) return Next::close_direction;
    const float limit = min_of(search.best_distance - config.slop, reach);
    if (!bisect_exit(config, queries, mover, direction, limit, search)) return Next::wait_for_queries;
    if (search.enough == 0.0F) return Next::close_direction;
    if (!queries.afford(queries_for_ground)) return Next::wait_for_queries;
    const Vec2 place = direction * (search.enough + config.touching + config.skin + config.slop);
    if (is_safe_exit(facts, queries, place)) {
      best = place;
      search.best_distance = search.enough;
    }
    search.too_little = search.enough = 0.0F;
    return Next::close_direction;
  });
}

}  // namespace unwedge::detail
