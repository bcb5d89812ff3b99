// The lookahead alone: what is in the way, and how soon.
#pragma once

#include <optional>
#include <unwedge/detail/context.hpp>
#include <unwedge/detail/trace_notes.hpp>
#include <unwedge/detail/world/backend_queries.hpp>
#include <unwedge/output.hpp>
#include <unwedge/state.hpp>

namespace unwedge {

template <class T>
struct BasicLookaheadResult {
  /// The obstacle that is met first, with its distance from where the character is now. Never ground that can be
  /// walked or stepped on.
  std::optional<BasicHit<T>> hit;
  T time_to_impact = T(0);  ///< Seconds, by the relative motion; only with a hit.
  T risk = T(0);            ///< 0 with a whole lookahead to go, 1 on touching.
  std::uint32_t queries = 0;
  Outcome outcome = Outcome::ok;  ///< Or `invalid_input`.
  const char* cause = "";
};

/// Needs the backend's `cast_capsule`. With `overlap_capsule` too, it sees doors and lifts come from any side.
template <class T>
class BasicLookahead {
 public:
  BasicSettings<T> settings;

  explicit BasicLookahead(const BasicSettings<T>& chosen) : settings(chosen) {}

  /// Call it on every step. A way that was found clear is remembered, and costs no query for a while.
  template <class Backend>
  BasicLookaheadResult<T> scan(const Backend& backend, const BasicInput<T>& input) {
    BasicLookaheadResult<T> result;
    if constexpr (detail::require_cast_capsule<Backend, T>()) {
      if (const char* fault = detail::step_fault(settings, input)) {
        result.outcome = Outcome::invalid_input;
        result.cause = fault;
        return result;
      }
      detail::BackendQueries<T, Backend> queries(backend);
      detail::Context<T> context(settings, input, queries, state_.memory.motion);
      const detail::Motion motion = detail::begin_update(context, input.center, state_);
      Nearest nearest;
      scan_way(context, motion, nearest);
      if constexpr (detail::has_overlap_capsule<Backend, T>) {
        const detail::ObstacleScan scan =
            scan_for_moving_obstacles(context.config, motion, context.queries, state_.memory.since_scan);
        if (scan.mover) nearest.offer(scan.met, length(scan.mover->velocity));
      }
      result.queries = context.queries.used();
      if (!nearest.hit.hit) return result;
      result.hit = detail::world_hit(context.frame, motion, nearest.hit);
      result.time_to_impact = static_cast<T>(nearest.time);
      result.risk = static_cast<T>(detail::risk_of(context.config, motion, nearest.time, 1.0F));
    }
    return result;
  }

  /// Drops the remembered clearance, as after the world changed.
  void forget() { state_ = {}; }

 private:
  struct Nearest {
    detail::LocalHit hit;
    float time = detail::unbounded;

    void offer(const detail::LocalHit& other, float closing_speed) {
      if (closing_speed <= detail::tiny || other.distance / closing_speed >= time) return;
      hit = other;
      time = other.distance / closing_speed;
    }
  };

  /// Along the wanted velocity, and along real momentum that leads elsewhere.
  void scan_way(detail::Context<T>& context, const detail::Motion& motion, Nearest& nearest) {
    const detail::Config& config = context.config;
    const auto offer = [&](const detail::Sweep& sweep, detail::Vec2 velocity) {
      if (is_obstacle(config, sweep.hit))
        nearest.offer(sweep.hit, dot(velocity - flat(sweep.hit.velocity), unit(velocity)));
      return is_obstacle(config, sweep.hit);
    };
    detail::ClearWay& way = state_.memory.way;
    follow_way(motion, way);
    detail::Contacts unknown;
    unknown.on_ground = motion.grounded;
    const detail::LookaheadFacts ahead = look_ahead(config, motion, unknown, context.queries, way);
    // The caller wants an obstacle on every step, so only a way without one is remembered.
    if (ahead.sweep && offer(*ahead.sweep, motion.wanted)) way = {};

    const detail::Vec2 momentum = flat(motion.velocity);
    const float speed = length(momentum);
    if (speed > config.stuck_wanted_speed && dot(momentum, motion.direction) < detail::sharp_turn * speed) {
      offer(sweep_along(config, motion, context.queries, {}, momentum), momentum);
    }
  }

  BasicState<T> state_;
};

using LookaheadResult = BasicLookaheadResult<float>;
using Lookahead = BasicLookahead<float>;

}  // namespace unwedge
