// The plain data that passes between unwedge and a physics backend.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>

namespace unwedge {

template <class T>
using BasicVec3 = glm::vec<3, T, glm::defaultp>;

/// Bit i selects layer i.
using LayerMask = std::uint32_t;
inline constexpr LayerMask all_layers = 0xFFFFFFFFU;
inline constexpr std::uint32_t layer_count = 32;

/// The mask that selects one layer; empty for a layer that does not exist.
constexpr LayerMask layer_bit(std::uint32_t layer) { return layer < layer_count ? LayerMask{1} << layer : 0; }

/// All points within `radius` of the segment from `a` to `b`. With `a == b` it is a sphere.
template <class T>
struct BasicCapsule {
  BasicVec3<T> a{T(0)};
  BasicVec3<T> b{T(0)};
  T radius = T(0);
};

template <class T>
struct BasicRay {
  BasicVec3<T> origin{T(0)};
  BasicVec3<T> direction{T(0)};  ///< Unit length.
  T distance = T(0);
};

/// Where a ray or a swept capsule first meets an obstacle.
template <class T>
struct BasicHit {
  BasicVec3<T> point{T(0)};     ///< On the obstacle.
  BasicVec3<T> normal{T(0)};    ///< Unit length, out of the obstacle.
  T distance = T(0);            ///< Travelled, in world units: not a fraction.
  BasicVec3<T> velocity{T(0)};  ///< Of the obstacle at `point`; zero when unknown.
  std::uint32_t layer = 0;      ///< 0 to 31; zero when unknown.
  std::uint64_t body = 0;       ///< Opaque; zero when unknown.
  /// Gives way or moves by itself when pushed: a dynamic prop, a sprung door, another character. False when unknown.
  bool loose = false;
};

/// Where a capsule overlaps an obstacle.
template <class T>
struct BasicContact {
  BasicVec3<T> point{T(0)};     ///< On the obstacle.
  BasicVec3<T> normal{T(0)};    ///< Unit length, out of the obstacle.
  T depth = T(0);               ///< Positive inside the queried capsule.
  BasicVec3<T> velocity{T(0)};  ///< Of the obstacle at `point`; zero when unknown.
  std::uint32_t layer = 0;      ///< 0 to 31; zero when unknown.
  std::uint64_t body = 0;       ///< Opaque; zero when unknown.
  /// Gives way or moves by itself when pushed: a dynamic prop, a sprung door, another character. False when unknown.
  bool loose = false;
  /// It is the one push-out for a whole mesh or terrain. Only `faces_from_casts` reads this.
  bool merged = false;
};

using Capsule = BasicCapsule<float>;
using Ray = BasicRay<float>;
using Hit = BasicHit<float>;
using Contact = BasicContact<float>;

}  // namespace unwedge
