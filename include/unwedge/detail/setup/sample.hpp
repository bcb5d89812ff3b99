// What the setup check knows of one step, in metres with Y up and the origin at the centre that the game gave.
#pragma once

#include <unwedge/detail/world/config.hpp>
#include <unwedge/detail/world/queries.hpp>

namespace unwedge::detail::setup {

/// The up component of a normal above which a floor is level, and below which a wall is upright.
inline constexpr float flat_ground_y = 0.98F;
inline constexpr float upright_y = 0.05F;
/// The cosine between two normals of one surface.
inline constexpr float same_face = 0.995F;
/// Metres a second. Anything slower is at rest.
inline constexpr float resting_speed = 0.05F;
/// Metres a second. Anything faster is more than noise.
inline constexpr float clear_speed = 0.5F;

/// What passed between the game and the guard.
struct Exchange {
  Vec3 wanted;
  Vec3 answered;  ///< `Output::velocity`.
  Vec3 displacement;
  float dt = 0.0F;
  float impulse = 0.0F;  ///< Upwards.
  bool grounded = false;
  bool supported = false;  ///< As over the edge of a step, which the guard keeps the character a little above.
};

struct Sample {
  Exchange now;
  Exchange last;
  Vec3 travel;             ///< Of the centre since the last step, in the world.
  Vec3 reported_velocity;  ///< `Input::velocity`.
  Vec3 ground_velocity;
  float last_rise = 0.0F;  ///< What `velocity().y` was a step ago.
  ContactList contacts;    ///< Within `reach_of` the capsule.
  LocalHit below;          ///< What lies straight under the centre.

  /// Measured, over the ground and without the displacement.
  [[nodiscard]] Vec3 velocity() const { return (travel - last.displacement) * (1.0F / last.dt) - ground_velocity; }
  [[nodiscard]] bool walks() const { return length(flat(velocity())) > clear_speed; }
};

/// Far enough to see the floor and the walls from a capsule that is set too small.
inline float reach_of(const Config& config) { return config.touching + config.radius; }

/// The widest gap at which the character may stand or be stopped. Some controllers that keep a padding, such as
/// Havok's, come to rest anywhere within a wider band.
inline float stand_off(const Config& config) {
  constexpr float widest_band = 0.15F;  // Metres.
  return max_of(config.touching, config.padding > config.skin ? widest_band + config.slop : 0.0F);
}

/// Neither loose nor moving, so that it says something about the character and nothing about itself.
template <class HitOrContact>
bool is_fixed(const HitOrContact& found) {
  return !found.pushable && length(found.velocity) < resting_speed;
}

inline bool has_floor_below(const Sample& sample, float least_y) {
  return sample.below.trusted && is_fixed(sample.below) && sample.below.normal.y >= least_y;
}

/// From the capsule to the plane of what is below; negative inside it.
inline float gap_below(const Config& config, const Sample& sample) {
  return (-sample.below.point.y - config.half_axis) * sample.below.normal.y - config.radius;
}

/// How many contacts within `gap` are not level floor.
inline std::size_t obstacles_within(const Sample& sample, float gap) {
  std::size_t count = 0;
  for (const LocalContact& contact : sample.contacts)
    count += contact.gap <= gap && contact.normal.y < flat_ground_y ? 1 : 0;
  return count;
}

/// Whether a ray from this point of the axis meets the plane of the contact. At an edge or on a boulder it does not.
inline bool is_flat_face(const Config& config, Queries& queries, Vec3 from, const LocalContact& contact) {
  const LocalHit hit = queries.ray(from, -contact.normal, config.radius + contact.gap + config.skin);
  return hit.trusted && dot(hit.normal, contact.normal) >= same_face;
}

inline void look_around(const Config& config, Queries& queries, Sample& sample) {
  constexpr float longest_drop = 200.0F;  // Half heights: enough for metres that were taken for centimetres.
  queries.overlap(config.collider(), reach_of(config), sample.contacts);
  // From above the centre, which may be at the feet and a little under the floor.
  sample.below = queries.ray(upward * (config.radius / 2.0F), downward, longest_drop * config.half_height);
}

}  // namespace unwedge::detail::setup
