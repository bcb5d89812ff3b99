// A backend with its type erased, so that the logic is compiled once for all backends.
#pragma once

#include <unwedge/backend.hpp>

namespace unwedge::detail {

/// Null for a call that the backend lacks. It refers to the backend.
template <class T>
struct BackendCalls {
  using MaybeHit = std::optional<BasicHit<T>>;
  const void* backend = nullptr;
  MaybeHit (*cast_ray)(const void*, const BasicRay<T>&, LayerMask) = nullptr;
  void (*cast_rays)(const void*, const BasicRay<T>*, std::size_t, LayerMask, MaybeHit*) = nullptr;
  MaybeHit (*cast_capsule)(const void*, const BasicCapsule<T>&, const BasicVec3<T>&, T, LayerMask) = nullptr;
  std::size_t (*overlap_capsule)(const void*, const BasicCapsule<T>&, LayerMask, BasicContact<T>*,
                                 std::size_t) = nullptr;
  bool (*can_stand)(const void*, const BasicVec3<T>&) = nullptr;
};

template <class T, class Backend>
BackendCalls<T> calls_of(const Backend& backend) {
  using MaybeHit = typename BackendCalls<T>::MaybeHit;
  BackendCalls<T> calls;
  calls.backend = &backend;
  if constexpr (has_cast_ray<Backend, T>) {
    calls.cast_ray = [](const void* self, const BasicRay<T>& ray, LayerMask mask) -> MaybeHit {
      return static_cast<const Backend*>(self)->cast_ray(ray.origin, ray.direction, ray.distance, mask);
    };
  }
  if constexpr (has_cast_rays<Backend, T>) {
    calls.cast_rays = [](const void* self, const BasicRay<T>* rays, std::size_t count, LayerMask mask, MaybeHit* out) {
      static_cast<const Backend*>(self)->cast_rays(rays, count, mask, out);
    };
  }
  if constexpr (has_cast_capsule<Backend, T>) {
    calls.cast_capsule = [](const void* self, const BasicCapsule<T>& capsule, const BasicVec3<T>& direction, T distance,
                            LayerMask mask) -> MaybeHit {
      return static_cast<const Backend*>(self)->cast_capsule(capsule, direction, distance, mask);
    };
  }
  if constexpr (has_overlap_capsule<Backend, T>) {
    calls.overlap_capsule = [](const void* self, const BasicCapsule<T>& capsule, LayerMask mask, BasicContact<T>* out,
                               std::size_t capacity) {
      return static_cast<std::size_t>(static_cast<const Backend*>(self)->overlap_capsule(capsule, mask, out, capacity));
    };
  }
  if constexpr (has_can_stand<Backend, T>) {
    calls.can_stand = [](const void* self, const BasicVec3<T>& center) -> bool {
      return static_cast<const Backend*>(self)->can_stand(center);
    };
  }
  return calls;
}

}  // namespace unwedge::detail
