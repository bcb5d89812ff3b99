// The corner analyzer alone: what shape an obstacle has, and which way leads out of it.
#pragma once

#include <optional>
#include <unwedge/corner_kind.hpp>
#include <unwedge/detail/context.hpp>
#include <unwedge/detail/world/backend_queries.hpp>
#include <unwedge/output.hpp>

namespace unwedge {

template <class T>
struct BasicCorner {
  CornerKind kind = CornerKind::none;
  std::uint32_t blocked_rays = 0;  ///< Rays that met something other than ground, a step or a layer that yields.
  BasicVec3<T> mean_normal{T(0)};  ///< The mean of those rays' normals, or zero.
  /// Where the centre comes to rest in a corner, a narrowing gap or under a low roof.
  std::optional<BasicVec3<T>> pinch;
  BasicVec3<T> open_side{T(0)};         ///< Horizontal, along the wall, away from the corner or past the edge.
  BasicVec3<T> escape_direction{T(0)};  ///< Horizontal. At a flat wall it is the wanted direction.
  T weight = T(0);                      ///< How far to turn towards the escape, 0 to 1, after smoothing.
  /// The wanted direction, slerped towards the escape by the weight. In a dead end it can point backwards: whether to
  /// follow it is the caller's policy, and the guard never does for a player.
  BasicVec3<T> direction{T(0)};
  std::uint32_t queries = 0;
  Outcome outcome = Outcome::ok;  ///< Or `invalid_input`.
  const char* cause = "";
};

/// Needs the backend's `cast_ray`, and uses `cast_rays` if it is there.
template <class T>
class BasicCornerAnalyzer {
 public:
  BasicSettings<T> settings;

  explicit BasicCornerAnalyzer(const BasicSettings<T>& chosen) : settings(chosen) {}

  /// `hit` comes from a sweep along the wanted velocity, such as the lookahead's. Call it on each step that has one:
  /// the weight builds up over `smoothing_time`, and a head-on approach keeps to the side chosen before. A hit that
  /// does not face the wanted velocity gives `CornerKind::none`.
  template <class Backend>
  BasicCorner<T> analyze(const Backend& backend, const BasicInput<T>& input, const BasicHit<T>& hit) {
    BasicCorner<T> corner;
    if constexpr (detail::require_cast_ray<Backend, T>()) {
      const char* fault = detail::step_fault(settings, input);
      if (fault == nullptr) fault = hit_fault(hit);
      if (fault != nullptr) {
        corner.outcome = Outcome::invalid_input;
        corner.cause = fault;
        return corner;
      }
      detail::BackendQueries<T, Backend> queries(backend);
      detail::Context<T> context(settings, input, queries, motion_);
      corner = read(context, hit);
    }
    return corner;
  }

  /// Drops the smoothing and the chosen side, as when the obstacle has been left behind.
  void forget() { state_ = {}; }

 private:
  BasicCorner<T> read(detail::Context<T>& context, const BasicHit<T>& hit) {
    const detail::Frame<T>& frame = context.frame;
    const detail::Config& config = context.config;
    const detail::Request& request = context.request;
    // Someone who stands still is taken to face the obstacle.
    const detail::Vec2 travel =
        request.wants_to_move() ? request.direction : -unit(flat(frame.local_direction(hit.normal)));
    BasicCorner<T> corner;
    // A lookahead also reports what comes from behind or from the side, which is nothing to steer round.
    if (dot(flat(frame.local_direction(hit.normal)), travel) > -detail::upright_y &&
        detail::abs_of(frame.local_direction(hit.normal).y) < detail::flat_ground_y) {
      corner.direction = frame.world_direction(with_height(request.direction));
      return corner;
    }
    const detail::LocalHit local =
        context.queries.read_hit(hit, config.collider(), with_height(travel), detail::unbounded);
    const detail::Impact met{with_height(travel * local.distance), local.point, local.normal, travel};
    const bool edge = is_outer_edge(config, context.queries, met, state_);
    const detail::CornerReading reading = read_corner(config, context.queries, met, edge, request.speed, state_);
    const float weight = smooth_weight(config, request.dt, local.distance, state_);

    corner.kind = reading.kind;
    corner.blocked_rays = reading.blocked_rays;
    corner.mean_normal = frame.world_direction(reading.mean_normal);
    if (!is_zero(reading.other_normal)) corner.pinch = frame.world_point(with_height(reading.pinch));
    corner.open_side = frame.world_direction(with_height(reading.open_side));
    corner.escape_direction = frame.world_direction(with_height(reading.escape));
    corner.weight = static_cast<T>(weight);
    if (request.wants_to_move())
      corner.direction = frame.world_direction(with_height(slerp(travel, reading.escape, weight)));
    corner.queries = context.queries.used();
    return corner;
  }

  const char* hit_fault(const BasicHit<T>& hit) const {
    const BasicVec3<T>& n = hit.normal;
    if (!detail::bounded(n, T(1e6)) || n.x * n.x + n.y * n.y + n.z * n.z < T(1e-6)) return "hit.normal";
    return detail::between(hit.distance, T(0), T(1e4) * settings.world.units_per_metre) ? nullptr : "hit.distance";
  }

  detail::MotionState motion_;
  detail::CornerState state_;
};

using Corner = BasicCorner<float>;
using CornerAnalyzer = BasicCornerAnalyzer<float>;

}  // namespace unwedge
