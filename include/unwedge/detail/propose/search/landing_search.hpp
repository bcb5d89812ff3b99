// The search for a direction in which a hop leads out of a crevice or a pit.
#pragma once

#include <optional>
#include <unwedge/detail/propose/search/landing.hpp>
#include <unwedge/detail/propose/state.hpp>

namespace unwedge::detail {

struct LandingSearch {
  static constexpr ManoeuvreKind kind = ManoeuvreKind::landing_search;
  std::uint32_t tried = 0;
};

struct Landing {
  bool finished = true;   ///< False if the queries ran out. The search then goes on in the next step.
  Vec2 by_hop;            ///< The direction of a hop that lands; zero for none.
  bool is_aside = false;  ///< That is not the wanted direction.
  bool by_jump = false;   ///< No hop lands, but the game's own jump might.
};

/// Tries the wanted direction. With `all_round` it goes on to the others, and then tries them again at the height of a
/// generous jump.
inline Landing search_landing(const Facts& facts, Queries& queries, bool all_round, Manoeuvre& manoeuvre) {
  constexpr unsigned directions = 8;
  constexpr float eighths[directions] = {0, 1, -1, 2, -2, 3, -3, 4};
  const Config& config = facts.config;
  const float jump_height = max_of(2.0F * config.max_hop_height, config.half_height);
  const LandingSearch* under_way = manoeuvre.as<LandingSearch>();
  Landing landing;
  for (unsigned index = under_way != nullptr ? under_way->tried : 0; index < (all_round ? 2 * directions : 1U);
       ++index) {
    if (!queries.afford(landing_queries)) {
      manoeuvre.resume<LandingSearch>(facts.motion.horizon).tried = index;
      landing.finished = false;
      return landing;
    }
    const bool hops = index < directions;
    const Vec2 direction = turned(facts.motion.direction, eighths[index % directions] * full_turn / directions);
    if (!config.is_in_plane(direction) || (hops && !may_hop(facts))) continue;
    if (!(hops ? has_landing(config, queries, direction, highest_hop(facts))
               : may_jump_out(config, queries, direction, jump_height)))
      continue;
    landing = {true, hops ? direction : Vec2{}, index > 0, !hops};
    break;
  }
  if (manoeuvre.as<LandingSearch>() != nullptr) manoeuvre.end();
  return landing;
}

}  // namespace unwedge::detail
