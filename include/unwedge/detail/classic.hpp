// The recipe that circulates among game developers, kept as it is told. It is exempt from the guard's promises.
#pragma once

#include <cstdint>
#include <optional>
#include <unwedge/corner_kind.hpp>
#include <unwedge/detail/world/answer.hpp>
#include <unwedge/detail/world/ray_ring.hpp>

namespace unwedge::detail::classic {

// Metres and seconds.
inline constexpr float least_speed = 0.1F;
inline constexpr float longest_sweep = 1.0F;
inline constexpr float ray_offset = 0.1F;
inline constexpr float hits_for_full_blend = 4.0F;
inline constexpr float hop_speed = 2.0F;
inline constexpr float hop_scatter = 0.3F;

struct State {
  float stuck_time = 0.0F;
  float coasting_time = 0.0F;
  std::uint32_t seed = 0;
};

struct Result {
  Answer answer;

  // For the trace.
  std::optional<Sweep> sweep;
  std::optional<RayRing> ring;
  CornerKind kind = CornerKind::none;
  std::uint32_t hits = 0;
  Vec3 mean_normal;
};

/// From 0 to 1: a linear congruential generator's top 24 bits.
inline float next_random(std::uint32_t& seed) {
  seed = seed * 1664525U + 1013904223U;
  return static_cast<float>(seed >> 8U) / 16777216.0F;
}

inline Vec3 random_vector(std::uint32_t& seed, float longest) {
  const float height = next_random(seed) * 2.0F - 1.0F;
  const float angle = next_random(seed) * full_turn;
  const float size = next_random(seed) * longest;
  return with_height(turned({safe_sqrt(1.0F - height * height), 0.0F}, angle), height) * size;
}

/// The recipe keeps only the horizontal part of a velocity.
inline void set_velocity(Answer& answer, Vec3 velocity, Flags why, const char* description) {
  answer.velocity = with_height(flat(velocity));
  answer.flags |= why;
  answer.description = description;
}

inline void avoid(const Config& config, const Request& request, Queries& queries, Result& result) {
  const Vec3 desired = with_height(request.wanted, request.wanted_vertical);
  const float speed = length(desired);
  if (speed <= least_speed) return;
  const Vec3 direction = unit(desired);
  const Probe probe{{}, config.half_axis, config.radius - config.skin};
  const LocalHit ahead = queries.sweep(probe, direction, min_of(speed * request.dt, longest_sweep));
  result.sweep = Sweep{probe, direction, ahead};
  if (!ahead.hit || !request.parts.rays || !queries.afford(config.ray_count)) return;

  result.ring =
      cast_ring(config, queries, ahead.point + ahead.normal * ray_offset, ahead.normal, tangent_of(ahead.normal));
  Vec3 normal;
  for (const LocalHit& hit : result.ring->hits) {
    if (!hit.hit) continue;
    ++result.hits;
    normal = normal + hit.normal;
  }
  result.mean_normal = normal = unit(normal);
  result.kind = result.hits >= config.corner_rays ? CornerKind::corner : CornerKind::flat_wall;
  if (result.kind != CornerKind::corner) return;

  const float into = dot(direction, normal);
  const Vec3 reflected = direction - normal * (2.0F * into);
  Answer& answer = result.answer;
  answer.escape_direction = unit(dot(reflected, normal) < 0.0F ? direction - normal * into : reflected);
  answer.blend_weight = saturate(config.blend_strength * static_cast<float>(result.hits) / hits_for_full_blend);
  answer.risk = answer.blend_weight;
  set_velocity(answer, slerp(direction, answer.escape_direction, answer.blend_weight) * speed, flag::steered, "corner");
}

inline void hop_if_stuck(const Config& config, const Request& request, State& state, Answer& answer) {
  constexpr float just_under_half = 0.49F;
  const bool stuck_frame = request.speed > config.stuck_wanted_speed && length(request.velocity) < config.stuck_speed;
  state.stuck_time = max_of(state.stuck_time + (stuck_frame ? request.dt : -request.dt), 0.0F);
  if (state.stuck_time == 0.0F || state.stuck_time + request.dt * just_under_half < config.stuck_time) return;
  state.stuck_time = 0.0F;
  state.coasting_time = config.input_lock_time;
  answer.impulse = upward * hop_speed + random_vector(state.seed, hop_scatter);
  answer.risk = 1.0F;
  // Walking on, friction would eat the hop.
  set_velocity(answer, request.velocity, flag::input_locked | flag::hopped, "stuck");
}

inline Result step(const Config& config, const Request& request, Queries& queries, State& state) {
  Result result;
  if (state.coasting_time > request.dt / 2.0F) {
    state.coasting_time -= request.dt;
    set_velocity(result.answer, request.velocity, flag::input_locked, "coasting");
    return result;
  }
  if (request.parts.lookahead) avoid(config, request, queries, result);
  if (request.parts.monitor) hop_if_stuck(config, request, state, result.answer);
  return result;
}

}  // namespace unwedge::detail::classic
