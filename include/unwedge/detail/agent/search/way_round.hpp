// The search for a way round: one leg aside, chosen by how close the next leg would get to the goal. The side that the
// rays found open is tried first.
#pragma once

#include <unwedge/detail/agent/search/leg.hpp>
#include <unwedge/detail/math/radial_search.hpp>
#include <unwedge/detail/propose/state.hpp>
#include <unwedge/detail/sense/facts.hpp>

namespace unwedge::detail {

struct WayRoundProgress {
  static constexpr ManoeuvreKind kind = ManoeuvreKind::way_round_search;
  bool early = false;      ///< Nothing blocks the character yet, so only a clear way on the open side will do.
  bool in_pocket = false;  ///< Rather than at one flat wall.
  bool open_left = true;   ///< Seen from the surface.
  std::uint8_t heading = 0;
  bool through_props = false;  ///< It is not a prop that blocks the character, so the way on may lead through one.
  std::uint8_t stop = 0;       ///< Along that heading's leg; zero before it is measured.
  Fraction leg_slope{};
  PackedHeading failed_direction{};  ///< Of a leg that the sweeps found open and the character did not.
  float best_cost = unbounded;       ///< Metres of walking.
  float leg_length = 0.0F;
};

inline Vec2 goal_of(const Facts& facts, float most_ranges = 4.0F) {
  return facts.motion.direction * min_of(facts.motion.goal_distance, most_ranges * facts.config.detour_range);
}

inline float furthest_dead_end(const Config& config) { return 8.0F * (config.detour_range + config.radius); }

inline Vec2 dead_end(const Config& config, const DetourState& state, unsigned slot) {
  return state.goal + state.dead_ends[slot].get() * furthest_dead_end(config);
}

/// From 1 on a remembered dead end to 0 well away from all of them.
inline float nearness_to_dead_ends(const Config& config, const DetourState& state, Vec2 place) {
  constexpr float well_away = 4.0F;  // Radii.
  float nearness = 0.0F;
  for (unsigned i = 0; i < min_count(state.dead_end_count, dead_end_slots); ++i) {
    nearness = max_of(nearness, 1.0F - length(dead_end(config, state, i) - place) / (well_away * config.radius));
  }
  return nearness;
}

/// From this cost up, a leg leads to no way on, and only to another view.
inline float exploring_cost(const Config& config) {
  constexpr float ranges = 20.0F;
  return ranges * config.detour_range;
}

class WayRoundSearch {
 public:
  /// It leaves the end of the best leg in `best`.
  WayRoundSearch(const Facts& facts, Queries& queries, const DetourState& detour, WayRoundProgress& progress,
                 Vec2& best)
      : facts_(facts),
        config_(facts.config),
        queries_(queries),
        detour_(detour),
        progress_(progress),
        best_(best),
        origin_(clear_start(config_, facts.contacts.list, config_.touching)),
        goal_(progress.early ? goal_of(facts, 1.0F) : goal_of(facts)),
        face_(-facts.motion.direction) {
    if (progress.early) return;
    for (const LocalContact& contact : facts.contacts.list) {
      if (contact.surface == Surface::floor || dot(horizontal_normal(contact), facts.motion.direction) >= 0.0F)
        continue;
      face_ = horizontal_normal(contact);
      break;
    }
    progress_.open_left = dot(facts.corner.way_out, left_of(face_)) >= 0.0F;
    progress_.in_pocket =
        progress_.in_pocket || detour.at_a_drop || count_touching_obstacles(config_, facts.contacts.list) > 1;
  }

  [[nodiscard]] Vec2 origin() const { return flat(origin_); }

  /// Returns false if the queries ran out.
  bool run() {
    constexpr std::uint32_t stop_queries = 2 * leg_queries + ground_queries;
    constexpr std::uint32_t spent_before = 3;
    while (progress_.heading < (progress_.early ? early_heading_count : heading_count)) {
      if (!queries_.afford(min_count(stop_queries, queries_.cap() - spent_before))) return false;
      const bool go_on = progress_.stop == 0 ? measure_leg() : try_turning_at(progress_.stop);
      if (go_on && ++progress_.stop < stop_count) continue;
      if (progress_.early && progress_.best_cost < unbounded) break;
      ++progress_.heading;
      progress_.stop = 0;
    }
    return true;
  }

 private:
  static constexpr unsigned heading_count = 16;
  static constexpr unsigned early_heading_count = 7;
  static constexpr unsigned stop_count = 11;

  /// Along the blocking surface first, the open side before the other. Early, ever more sharply to the open side.
  [[nodiscard]] Vec2 heading() const {
    constexpr float off_the_face = 0.995F;
    const float sense = progress_.open_left ? 1.0F : -1.0F;
    if (progress_.early)
      return turned(face_,
                    sense * static_cast<float>(early_heading_count - progress_.heading) * full_turn / heading_count);
    return turned(face_, sense * off_the_face * angle_sides_first(progress_.heading, heading_count));
  }

  bool measure_leg() {
    constexpr float same_way = 0.94F;  // Cosine.
    if (dot(heading(), progress_.failed_direction.get()) > same_way || !config_.is_in_plane(heading())) return false;
    const TriedLeg leg =
        try_leg(config_, queries_, origin_, heading(), config_.detour_range, config_.radius - config_.slop);
    const bool along_face = progress_.heading < 2;
    if (along_face && leg.blocked && leg.length < config_.detour_range / 2.0F) progress_.in_pocket = true;
    progress_.leg_length = leg.length;
    progress_.leg_slope = Fraction(leg.end.y / max_of(leg.length, tiny));
    return leg.length > config_.radius;
  }

  /// A block further on costs another search. One that is no further, or at a known dead end, gains nothing, and then
  /// the best leg is one that gets well away from all of them.
  [[nodiscard]] float cost_if_blocked(Vec2 turn, float distance, const TriedLeg& onward) const {
    constexpr float known = 0.4F;  // Nearness.
    const float range = config_.detour_range;
    const float left = length(goal_ - flat(onward.end));
    if (nearness_to_dead_ends(config_, detour_, flat(onward.end)) <= known && left < length(goal_) - config_.radius) {
      return range + distance + onward.length + 2.0F * left;
    }
    const float getting_away = min_of(distance, range / 2.0F) / 2.0F;
    return exploring_cost(config_) + range * (1.0F + 2.0F * nearness_to_dead_ends(config_, detour_, turn)) -
           getting_away + length(goal_ - turn) / 3.0F;
  }

  [[nodiscard]] float cost_of(Vec2 turn, float distance, const TriedLeg& onward) const {
    const bool falls_short = onward.blocked && length(goal_ - flat(onward.end)) > config_.radius;
    return falls_short ? cost_if_blocked(turn, distance, onward) : distance + length(goal_ - turn);
  }

  /// Along the leg, and as far past the turn as momentum carries the character, unless a wall ends that within `room`.
  bool has_ground_to(Vec3 turn, float room) {
    const float arrival_speed = facts_.motion.speed / (progress_.early ? 1.0F : 2.0F);
    const float overshoot = min_of(config_.radius / 2.0F + config_.braking_distance(arrival_speed), room);
    const Vec3 end = turn + with_height(heading() * overshoot);
    TriedLeg leg{end, length(flat(end - origin_)), false, {}};
    return !stop_before_drop(config_, queries_, origin_, leg);
  }

  [[nodiscard]] float longest_way() const {
    return progress_.early ? length(goal_) + config_.detour_range / 2.0F : unbounded;
  }

  TriedLeg try_way_on(Vec3 from, float radius) {
    const Vec2 to_goal = goal_ - flat(from);
    TriedLeg leg =
        try_leg(config_, queries_, from, unit(to_goal), min_of(length(to_goal), 2.0F * config_.detour_range), radius);
    leg.blocked = leg.blocked && !(leg.gives_way && progress_.through_props);
    return leg;
  }

  /// The places tried are further apart than a doorway is forgiving. Where the way on only clips an edge, this moves
  /// the turn aside by as much.
  void aim_past_edge(Vec3& turn, TriedLeg& onward) {
    constexpr float clipped = 0.45F;  // Sine.
    const Vec2 direction = unit(goal_ - flat(turn));
    const float off_centre = dot(onward.face, left_of(direction));
    const bool an_edge = dot(onward.face, face_) < slight_turn && abs_of(off_centre) > clipped;
    if (!an_edge || queries_.left() < leg_queries + ground_queries) return;
    const Vec3 away = with_height(left_of(direction) * (off_centre > 0.0F ? 1.0F : -1.0F));
    // An angle at the goal moves the line less at the edge than at the turn.
    const float lever = 1.0F / max_of(1.0F - onward.length / length(goal_ - flat(turn)), 0.5F);
    const float shift =
        lever * (config_.radius + config_.padding + config_.skin) * (1.0F - abs_of(off_centre)) + config_.slop;
    if (queries_.sweep(config_.probe_above_steps(turn), away, shift).hit) return;
    const TriedLeg again = try_way_on(turn + away * shift, config_.radius + config_.padding);
    if (again.blocked) return;
    turn = turn + away * shift;
    onward = again;
  }

  /// One flat wall is left to the engine's own sliding, unless a way is seen to lead past it.
  [[nodiscard]] bool only_meets_the_flat_wall(const TriedLeg& onward) const {
    const float before_the_wall = dot(flat(onward.end - origin_), face_);
    const bool same_wall = dot(onward.face, face_) > slight_turn && before_the_wall > -config_.radius;
    return !progress_.in_pocket && onward.blocked && (same_wall || before_the_wall > config_.touching);
  }

  /// Returns whether places further along the leg are worth trying.
  bool try_turning_at(unsigned stop) {
    constexpr float radii[stop_count] = {0, 1.5F, 3, 4.5F, 6.5F, 9, 12, 15, 19, 24, unbounded};
    const float leg_length = progress_.leg_length;
    const float distance = min_of(radii[stop] * config_.radius, leg_length);
    Vec3 turn = origin_ + with_height(heading() * distance, progress_.leg_slope.get() * distance);
    const float way = distance + length(goal_ - flat(turn));
    if (way >= min_of(progress_.best_cost, longest_way())) return false;

    // With a skin to spare: a way that only just clears an edge is lost by the least error.
    TriedLeg onward = try_way_on(turn, config_.radius + config_.padding + config_.skin);
    if (onward.blocked) aim_past_edge(turn, onward);
    if ((progress_.early && onward.blocked) || only_meets_the_flat_wall(onward)) return distance < leg_length;
    float cost = cost_of(flat(turn), distance, onward);
    if (cost < progress_.best_cost) {
      if (!has_ground_to(turn, leg_length - distance)) return false;
      // A way on that leads over a drop ends there, as it would at a wall.
      if (stop_before_drop(config_, queries_, turn, onward))
        cost = progress_.early ? unbounded : cost_of(flat(turn), distance, onward);
    }
    if (cost < min_of(progress_.best_cost, longest_way())) {
      best_ = flat(turn);
      progress_.best_cost = cost;
    }
    return distance < leg_length;
  }

  const Facts& facts_;
  const Config& config_;
  Queries& queries_;
  const DetourState& detour_;
  WayRoundProgress& progress_;
  Vec2& best_;
  Vec3 origin_;
  Vec2 goal_;
  Vec2 face_;
};

}  // namespace unwedge::detail
