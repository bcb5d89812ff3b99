// What the guard saw and why it decided as it did, for logs and for `debug_draw.hpp`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unwedge/corner_kind.hpp>
#include <unwedge/output.hpp>
#include <unwedge/types.hpp>

namespace unwedge {

/// Pass the same one to every step of a character. The guard does not look on every step, so the probe, the rays and
/// the contacts each stay until they are replaced, or for half a second after the guard last acted. A trace never
/// changes a result.
template <class T>
struct BasicTrace {
  struct SampleRay {
    BasicVec3<T> from{T(0)};
    BasicVec3<T> to{T(0)};  ///< Where it hit or ended.
    bool hit = false;
  };
  static constexpr std::size_t capacity = 12;

  // This step.
  BasicVec3<T> center{T(0)};
  BasicVec3<T> up{T(0), T(1), T(0)};
  BasicCapsule<T> collider;
  BasicVec3<T> desired_velocity{T(0)};
  BasicOutput<T> output;
  BasicVec3<T> escape_direction{T(0)};  ///< Unit length, or zero.
  T blend_weight = T(0);
  T stuck_frames = T(0);    ///< As if at 60 Hz.
  const char* reason = "";  ///< A few words, such as "sliding free". For people: the wording may change.

  // The lookahead's last sweep.
  std::optional<BasicCapsule<T>> probe;  ///< Where it stopped.
  std::optional<BasicHit<T>> hit;
  T probe_age = T(0);

  // The last reading of a corner.
  SampleRay rays[capacity];
  std::size_t ray_count = 0;
  CornerKind corner = CornerKind::none;
  std::uint32_t blocked_rays = 0;
  BasicVec3<T> mean_normal{T(0)};
  T rays_age = T(0);

  // The last look at the contacts. Depths are against the collider: negative for a gap.
  BasicContact<T> contacts[capacity];
  std::size_t contact_count = 0;
  T contacts_age = T(0);
};

using Trace = BasicTrace<float>;

}  // namespace unwedge
