// The true faces of a mesh, for engines like Unity that give only one push-out for all of it. That push-out blends the
// faces, so a crevice reads as a floor, and opposite walls cancel.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <glm/geometric.hpp>
#include <initializer_list>
#include <optional>
#include <unwedge/backend.hpp>
#include <unwedge/backends/detail/contact_set.hpp>

namespace unwedge {
namespace detail {

/// Feels for one mesh's faces with a slimmer capsule, from inside the one that overlaps them.
template <class Backend, class T>
class FaceSearch {
 public:
  using Vec3 = BasicVec3<T>;

  FaceSearch(const Backend& backend, const BasicCapsule<T>& capsule, LayerMask mask, const BasicContact<T>& merged)
      : backend_(backend), capsule_(capsule), slim_(capsule), mask_(mask), merged_(merged) {}

  void run() {
    if (choose_slim_capsule()) feel_all_round();
    // Faces that cancel must not pass for free space, when they are too deep for a cast to start clear of them.
    const auto is_deep_enough = [&](const BasicContact<T>& face) { return face.depth >= least_depth_ * T(0.9); };
    if (least_depth_ == T(0) || std::any_of(begin(), end(), is_deep_enough)) return;
    BasicContact<T> unknown = merged_;
    if (!(merged_.depth > T(0))) unknown.normal = Vec3(T(0), T(1), T(0));
    unknown.depth = (std::max)(merged_.depth, least_depth_);
    const Vec3 cap = glm::dot(capsule_.b - capsule_.a, unknown.normal) > T(0) ? capsule_.a : capsule_.b;
    if (unknown.depth > merged_.depth) unknown.point = cap + unknown.normal * (unknown.depth - capsule_.radius);
    count_ = (std::min)(count_ + 1, faces_.size());
    faces_[count_ - 1] = unknown;
  }

  [[nodiscard]] const BasicContact<T>* begin() const { return faces_.data(); }
  [[nodiscard]] const BasicContact<T>* end() const { return faces_.data() + count_; }

 private:
  static constexpr T parallel = T(0.999);  // Cosine.
  static constexpr T rounding = T(0.002);  // Radii.

  void feel_all_round() {
    const Vec3 push = merged_.normal * merged_.depth;
    feel_along(-push);
    if (count_ == 1 && is_the_only_face(faces_[0], push)) return;
    // What the first face leaves of the push-out points at the next, unless two others cancel.
    if (count_ == 1) feel_along(faces_[0].normal * faces_[0].depth - push);
    for (const T sign : {T(1), T(-1)}) {
      for (glm::length_t axis = 0; axis < 3; ++axis) {
        Vec3 way(T(0));
        way[axis] = sign;
        feel_along(way);
      }
    }
    // A face at the end of a crease hides behind the two that make it.
    for (std::size_t known = count_, i = 1; i < known; ++i) {
      const Vec3 crease = glm::cross(faces_[i - 1].normal, faces_[i].normal);
      feel_along(crease * capsule_.radius);
      feel_along(crease * -capsule_.radius);
    }
  }

  [[nodiscard]] bool touches_the_mesh(const BasicCapsule<T>& capsule) const {
    std::array<BasicContact<T>, 16> contacts;
    const std::size_t count = backend_.overlap_capsule(capsule, mask_, contacts.data(), contacts.size());
    for (std::size_t i = 0; i < count && i < contacts.size(); ++i) {
      if (contacts[i].body == merged_.body) return true;
    }
    return false;
  }

  bool choose_slim_capsule() {
    for (const T share : {T(0.7), T(0.35), T(0.15)}) {
      slim_.radius = capsule_.radius * share;
      if (!touches_the_mesh(slim_)) return true;
      least_depth_ = capsule_.radius - slim_.radius;
    }
    return false;
  }

  [[nodiscard]] bool is_the_only_face(const BasicContact<T>& face, const Vec3& push) const {
    if (glm::distance(face.normal * face.depth, push) > rounding * capsule_.radius) return false;
    const Vec3 out = face.normal * (face.depth + T(2) * rounding * capsule_.radius);
    return !touches_the_mesh({capsule_.a + out, capsule_.b + out, capsule_.radius});
  }

  [[nodiscard]] std::optional<BasicHit<T>> cast(const Vec3& direction, T distance) const {
    const std::optional<BasicHit<T>> hit = backend_.cast_capsule(slim_, direction, distance, mask_);
    return hit && hit->body == merged_.body ? hit : std::nullopt;
  }

  [[nodiscard]] bool is_known(const Vec3& normal) const {
    for (const BasicContact<T>& face : *this) {
      if (glm::dot(face.normal, normal) > parallel) return true;
    }
    return false;
  }

  void feel_along(const Vec3& way) {
    if (count_ == faces_.size() || !(glm::length(way) > rounding * capsule_.radius / T(20))) return;
    const T inset = capsule_.radius - slim_.radius;
    Vec3 direction = glm::normalize(way);
    if (is_known(-direction)) return;
    std::optional<BasicHit<T>> hit = cast(direction, T(4) * inset);
    if (hit && !is_known(hit->normal) && glm::dot(hit->normal, direction) > -parallel) {
      // Only a cast straight at a face meets its nearest point, which matters at an edge.
      direction = -hit->normal;
      hit = cast(direction, inset);
    }
    if (!hit || is_known(hit->normal)) return;
    const T depth = inset + hit->distance * glm::dot(direction, hit->normal);
    if (depth > T(0))
      faces_[count_++] = {hit->point, hit->normal, depth, hit->velocity, hit->layer, hit->body, hit->loose};
  }

  const Backend& backend_;
  BasicCapsule<T> capsule_;
  BasicCapsule<T> slim_;
  LayerMask mask_;
  BasicContact<T> merged_;
  std::array<BasicContact<T>, 8> faces_;
  std::size_t count_ = 0;
  T least_depth_ = T(0);  // That the mesh is known to have.
};

inline constexpr std::size_t most_merged_contacts = 32;

/// `contacts` holds `count` of the backend's own, and gets the result.
template <class Backend, class T>
std::size_t split_merged_contacts(const Backend& backend, const BasicCapsule<T>& capsule, LayerMask mask,
                                  BasicContact<T>* contacts, std::size_t count, std::size_t capacity) {
  std::array<BasicContact<T>, most_merged_contacts> given;
  count = (std::min)({count, capacity, given.size()});
  std::copy_n(contacts, count, given.begin());
  adapter::ContactSet<T> split(contacts, capacity, capsule.radius);
  for (std::size_t i = 0; i < count; ++i) {
    FaceSearch<Backend, T> search(backend, capsule, mask, given[i]);
    if (given[i].merged) search.run();
    for (const BasicContact<T>& face : search) split.add(face);
    if (search.begin() == search.end() && given[i].depth > T(0)) split.add(given[i]);
  }
  return split.size();
}

}  // namespace detail

/// Answers `overlap_capsule` from a backend whose own gives `merged` contacts, by putting each mesh's faces in their
/// place. A floor alone costs one cast and two more overlaps, and a corner about a dozen casts.
///
/// The backend must set `body` on hits and contacts. It must also report a mesh whose faces cancel, as a `merged`
/// contact with no depth. Where no face is found, the push-out stays.
template <class Backend, class T>
std::size_t faces_from_casts(const Backend& backend, const BasicCapsule<T>& capsule, LayerMask mask,
                             BasicContact<T>* out, std::size_t capacity) {
  if constexpr (detail::require_backend<Backend, T>()) {
    const std::size_t count = backend.overlap_capsule(capsule, mask, out, capacity);
    return detail::split_merged_contacts(backend, capsule, mask, out, count, capacity);
  } else {
    return 0;
  }
}

}  // namespace unwedge
