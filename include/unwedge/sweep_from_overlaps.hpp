// A capsule sweep for engines that have only an overlap test.
#pragma once

#include <array>
#include <cstddef>
#include <glm/geometric.hpp>
#include <optional>
#include <unwedge/backend.hpp>
#include <unwedge/types.hpp>

namespace unwedge {
namespace detail {

template <class Backend, class T>
class OverlapSweep {
 public:
  OverlapSweep(const Backend& backend, const BasicCapsule<T>& capsule, BasicVec3<T> direction, LayerMask mask)
      : backend_(backend), capsule_(capsule), direction_(direction), mask_(mask) {}

  std::optional<BasicHit<T>> run(T distance) {
    constexpr int most_steps = 1000 * steps_a_radius;
    if (const auto blocker = blocker_at(T(0))) return hit_of(*blocker, T(0));
    started_clear_ = count_ == 0;
    T clear = T(0);
    for (int step = 1; clear < distance; ++step) {
      if (step > most_steps || !(capsule_.radius > T(0))) return unchecked_beyond(clear);
      const T stride = capsule_.radius * static_cast<T>(step) / T(steps_a_radius);
      const T next = stride < distance ? stride : distance;
      if (const auto blocker = blocker_at(next)) return close_in(*blocker, clear, next);
      clear = next;
    }
    return std::nullopt;
  }

 private:
  static constexpr int steps_a_radius = 4;

  std::optional<BasicContact<T>> blocker_at(T travelled) {
    // From a clear start, a corner that was grazed since the last step counts too. What faces further along the way
    // is a one-way wall that the capsule has passed. From a start in overlap, sliding along a surface does not count.
    const T most_along = started_clear_ ? T(1) / T(steps_a_radius) : T(-0.001);
    const BasicVec3<T> moved = direction_ * travelled;
    count_ = backend_.overlap_capsule(BasicCapsule<T>{capsule_.a + moved, capsule_.b + moved, capsule_.radius}, mask_,
                                      contacts_.data(), contacts_.size());
    std::optional<BasicContact<T>> deepest;
    for (std::size_t i = 0; i < count_ && i < contacts_.size(); ++i) {
      const BasicContact<T>& contact = contacts_[i];
      const bool blocks = glm::dot(contact.normal, direction_) < most_along;
      if (blocks && contact.depth > (deepest ? deepest->depth : T(0))) deepest = contact;
    }
    return deepest;
  }

  BasicHit<T> close_in(BasicContact<T> blocker, T clear, T blocked) {
    constexpr int halvings = 10;
    for (int i = 0; i < halvings; ++i) {
      const T middle = (clear + blocked) * T(0.5);
      const std::optional<BasicContact<T>> nearer = blocker_at(middle);
      (nearer ? blocked : clear) = middle;
      if (nearer) blocker = *nearer;
    }
    return hit_of(blocker, clear);
  }

  BasicHit<T> unchecked_beyond(T clear) const {
    BasicContact<T> unknown;
    unknown.point = capsule_.a + direction_ * clear;
    unknown.normal = -direction_;
    return hit_of(unknown, clear);
  }

  static BasicHit<T> hit_of(const BasicContact<T>& contact, T distance) {
    return {contact.point, contact.normal, distance, contact.velocity, contact.layer, contact.body, contact.loose};
  }

  const Backend& backend_;
  BasicCapsule<T> capsule_;
  BasicVec3<T> direction_;
  LayerMask mask_;
  std::array<BasicContact<T>, 16> contacts_;
  std::size_t count_ = 0;
  bool started_clear_ = false;
};

}  // namespace detail

/// Answers `cast_capsule` with the backend's `overlap_capsule`: four overlaps for each radius travelled, and ten more
/// to close in on a hit. No wall is too thin for it; a corner that reaches less than 1% of the radius into the path
/// can be missed. What the capsule starts in is hit, at distance 0, only when moving further in.
///
/// It never calls a way clear that it has not checked: after 1,000 radii, and at once for a capsule without a radius,
/// it reports a hit whose normal is minus the direction.
template <class Backend, class T>
std::optional<BasicHit<T>> sweep_from_overlaps(const Backend& backend, const BasicCapsule<T>& capsule,
                                               BasicVec3<T> direction, T distance, LayerMask mask) {
  if constexpr (detail::require_overlap_capsule<Backend, T>()) {
    return detail::OverlapSweep<Backend, T>(backend, capsule, direction, mask).run(distance);
  } else {
    return std::nullopt;
  }
}

}  // namespace unwedge
