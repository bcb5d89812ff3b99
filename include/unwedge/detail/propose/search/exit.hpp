// The search for the nearest place beside a mover's path.
#pragma once

#include <unwedge/detail/propose/state.hpp>
#include <unwedge/detail/sense/facts.hpp>

namespace unwedge::detail {

struct ExitSearch {
  static constexpr ManoeuvreKind kind = ManoeuvreKind::exit_search;
  float best_distance = endless;  ///< To the first place that is clear; `endless` for none.
  std::uint32_t direction = 0;
};

/// Whether the mover's path misses a character that stands at `place`.
inline bool is_out_of_the_way(const Config& config, Queries& queries, const Mover& mover, Vec2 place) {
  const float reach = greater(mover.gap, 0.0F) + 2.0F * config.half_height + length(place);
  const LocalHit met = queries.sweep(config.probe_above_steps(raised(place)), -unit(mover.velocity), reach);
  return !met.hit || (met.trusted && dot(met.velocity, met.normal) <= least_mover_speed);
}

/// Looks all round, no further than `reach`, and leaves the place in `best`. Returns false if the queries ran out.
inline bool search_exit(const Facts& facts, Queries& queries, const Mover& mover, float reach, ExitSearch& search,
                        Vec2& best) {
  constexpr unsigned directions = 8;
  constexpr unsigned halvings = 5;
  constexpr float eighths[directions] = {2, -2, 0, 4, 1, -1, 3, -3};
  const Config& config = facts.config;
  Vec2 pushed = length(flat(mover.normal)) > upright_y ? unit(flat(mover.normal)) : Vec2{1.0F, 0.0F};
  if (!is_zero(config.locked)) pushed = config.locked;
  const bool bound_by_input = !config.is_agent() && !is_idle(config, facts.motion);
  for (; search.direction < directions; ++search.direction) {
    const Vec2 direction = turned(pushed, eighths[search.direction] * full_turn / directions);
    if (!config.is_in_plane(direction) || (bound_by_input && dot(direction, facts.motion.direction) < -upright_y)) {
      continue;
    }
    if (!queries.afford(halvings + 3)) return false;
    const float limit = lesser(search.best_distance - config.slack, reach);
    float enough = queries.sweep(config.probe_above_steps(), raised(direction), limit).distance;
    if (enough < config.skin || !is_out_of_the_way(config, queries, mover, direction * enough)) continue;
    float too_little = 0.0F;
    for (unsigned i = 0; i < halvings; ++i) {
      const float middle = (too_little + enough) / 2.0F;
      (is_out_of_the_way(config, queries, mover, direction * middle) ? enough : too_little) = middle;
    }
    const Vec2 place = direction * (enough + config.touching + config.skin + config.slack);
    if (!ground_under(config, queries, raised(place), config.step_height + enough / 2.0F).trusted) continue;
    if (!queries.can_stand(raised(place))) continue;
    best = place;
    search.best_distance = enough;
  }
  return true;
}

}  // namespace unwedge::detail
