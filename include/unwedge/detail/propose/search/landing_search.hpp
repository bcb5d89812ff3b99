// The search for a direction in which a hop leads out of a crevice or a pit.
#pragma once

#include <optional>
#include <unwedge/detail/math/radial_search.hpp>
#include <unwedge/detail/propose/search/landing.hpp>
#include <unwedge/detail/propose/state.hpp>

namespace unwedge::detail {

struct LandingSearch {
  static constexpr ManoeuvreKind kind = ManoeuvreKind::landing_search;
  RadialProgress progress;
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
  // Fewer would miss a gap between two trunks, and call the character trapped.
  constexpr std::uint16_t directions = 16;
  const Config& config = facts.config;
  const float jump_height = max_of(2.0F * config.max_hop_height, config.half_height);
  const LandingSearch* under_way = manoeuvre.as<LandingSearch>();
  RadialProgress progress = under_way != nullptr ? under_way->progress : RadialProgress{};
  const std::uint16_t count = all_round ? directions : std::uint16_t{1};
  Landing landing;
  landing.finished = search_radially(progress, count, [&](unsigned index, unsigned ring) {
    if (!queries.afford(landing_queries)) return Next::wait_for_queries;
    const Vec2 direction = turned(facts.motion.direction, angle_ahead_first(index, directions));
    if (!config.is_in_plane(direction)) return Next::close_direction;
    if (ring > 0) {
      landing.by_jump = may_jump_out(config, queries, direction, jump_height);
      return landing.by_jump ? Next::finish : Next::close_direction;
    }
    if (!may_hop(facts) || !has_landing(config, queries, direction, highest_hop(facts)))
      return all_round ? Next::go_further : Next::close_direction;
    landing.by_hop = direction;
    landing.is_aside = index > 0;
    return Next::finish;
  });
  if (!landing.finished) manoeuvre.resume<LandingSearch>(facts.motion.horizon).progress = progress;
  if (landing.finished && under_way != nullptr) manoeuvre.end();
  return landing;
}

}  // namespace unwedge::detail
