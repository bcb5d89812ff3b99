// The moves that the mock character is made of: sweep, slide, step and push out.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <unwedge/testing/detail/geometry.hpp>
#include <unwedge/testing/detail/scene.hpp>

namespace unwedge::testing::detail {

/// The faces met in one move.
class Faces {
 public:
  static constexpr std::size_t capacity = 5;

  bool full() const { return count_ == capacity; }
  void add(const Vec& normal) { normals_[count_++] = normal; }

  /// What is left of `wanted` along the newest face, or along its crease with an older one.
  Vec clip(const Vec& wanted) const {
    const Vec& newest = normals_[count_ - 1];
    if (const Vec along = across(wanted, newest); allows(along)) return along;
    for (std::size_t i = 0; i + 1 < count_; ++i) {
      const Vec crease = unit(glm::cross(newest, normals_[i]));
      if (const Vec along = crease * glm::dot(wanted, crease); squared(crease) > 0 && allows(along)) return along;
    }
    return Vec(0);
  }

 private:
  bool allows(const Vec& motion) const {
    for (std::size_t i = 0; i < count_; ++i) {
      if (glm::dot(motion, normals_[i]) < -negligible * norm(motion)) return false;
    }
    return true;
  }

  std::array<Vec, capacity> normals_{};
  std::size_t count_ = 0;
};

struct Walker {
  const Scene* scene = nullptr;
  Filter filter;
  Vec up{0};
  double radius = 0;
  double height = 0;
  double step_height = 0;
  double min_ground_cosine = 0;
  Vec center{0};

  /// The gap that it keeps from what it runs into.
  double skin() const { return radius * 0.01; }

  Rounded capsule(double margin = 0) const {
    const Vec half = up * max_of(height / 2 - radius, 0);
    return {{center - half, center + half}, radius + margin};
  }

  /// A walkable face, or the edge of a walkable face no higher than a step.
  bool is_ground(const Touch& touch) const {
    const double cosine = glm::dot(touch.normal, up);
    if (cosine >= min_ground_cosine) return true;
    if (cosine <= 0 || glm::dot(touch.point - center, up) + height / 2 > step_height + skin()) return false;
    const Vec over_tread = touch.point + (up * 2.0 - unit(across(touch.normal, up))) * skin();
    const std::optional<Touch> tread = scene->cast_ray(over_tread, -up, 4 * skin(), filter);
    return tread && glm::dot(tread->normal, up) >= min_ground_cosine;
  }

  std::optional<Touch> find_ground() const {
    std::optional<Touch> ground;
    scene->overlap(capsule(8 * skin()), filter, [&](const Touch& touch) {
      if ((!ground || touch.amount > ground->amount) && is_ground(touch)) ground = touch;
    });
    return ground;
  }

  /// Goes straight until something is in the way, and leaves in `motion` what was not travelled.
  std::optional<Touch> advance(Vec& motion) {
    const double distance = norm(motion);
    if (distance <= negligible * radius) return std::nullopt;
    const Vec direction = motion / distance;
    const std::optional<Touch> hit = scene->cast_capsule(capsule(), direction, distance + skin(), filter);
    const double travel =
        hit ? clamped(hit->amount + skin() / glm::dot(hit->normal, direction), 0, distance) : distance;
    center += direction * travel;
    motion -= direction * travel;
    return hit;
  }

  std::optional<Touch> go(Vec motion) { return advance(motion); }

  /// A controller's walk: faces too steep to stand on count as upright walls.
  void walk(Vec motion) {
    for (Faces faces; !faces.full();) {
      const std::optional<Touch> hit = advance(motion);
      if (!hit) return;
      const double cosine = glm::dot(hit->normal, up);
      const Vec upright = unit(across(hit->normal, up));
      const bool wall = cosine > 0 && cosine < min_ground_cosine && glm::dot(upright, motion) < 0;
      faces.add(wall ? upright : hit->normal);
      motion = faces.clip(motion);
    }
  }

  /// Walks, or goes up, along and down if that gets further and ends on ground.
  void walk_with_steps(const Vec& motion) {
    const auto progress = [&](const Walker& walker) { return glm::dot(walker.center, unit(motion)); };
    const Walker start = *this;
    walk(motion);
    if (progress(*this) - progress(start) > norm(motion) * 0.99 || step_height <= 0) return;
    Walker stepped = start;
    stepped.go(up * step_height);
    const double lift = glm::dot(stepped.center - start.center, up);
    stepped.walk(motion);
    const std::optional<Touch> landing = stepped.go(up * -lift);
    if (!landing || !stepped.is_ground(*landing)) return;
    const double rise = glm::dot(landing->point - start.center, up) + height / 2;
    if (rise <= step_height + skin() && progress(stepped) > progress(*this)) center = stepped.center;
  }

  /// A controller's rise or fall. True if ground or a ceiling ended it.
  bool fall(Vec motion) {
    const bool rising = glm::dot(motion, up) > 0;
    for (Faces faces; !faces.full();) {
      const std::optional<Touch> hit = advance(motion);
      if (!hit) break;
      if (rising ? glm::dot(hit->normal, up) < -min_ground_cosine : is_ground(*hit)) return true;
      faces.add(hit->normal);
      motion = faces.clip(motion);
    }
    return false;
  }

  void snap_to_ground() {
    Walker lowered = *this;
    const std::optional<Touch> hit = lowered.go(up * -step_height);
    if (hit && lowered.is_ground(*hit)) center = lowered.center;
  }

  /// A rigid body's move: friction takes speed along a face in proportion to the speed lost against it.
  Vec coast(Vec velocity, double dt, double friction) {
    for (Faces faces; !faces.full();) {
      Vec motion = velocity * dt;
      const std::optional<Touch> hit = advance(motion);
      if (!hit) break;
      dt = norm(motion) / norm(velocity);
      faces.add(hit->normal);
      const Vec along = faces.clip(velocity);
      velocity = unit(along) * max_of(norm(along) - friction * norm(velocity - along), 0);
    }
    return velocity;
  }

  /// Leaves the deepest overlap a few times over, going no further than `allowance` in all.
  void push_out(double allowance) {
    for (std::size_t i = 0; i < Faces::capacity && allowance > 0; ++i) {
      const std::optional<Touch> deepest = scene->deepest_overlap(capsule(), filter);
      if (!deepest) return;
      Vec motion = deepest->normal * min_of(deepest->amount + skin(), allowance);
      allowance -= norm(motion);
      // Swept, so that a mover squeezes the character against a wall and does not press it through.
      for (Faces faces; !faces.full();) {
        const std::optional<Touch> hit = advance(motion);
        if (!hit) break;
        faces.add(hit->normal);
        motion = faces.clip(motion);
      }
    }
  }
};

}  // namespace unwedge::testing::detail
