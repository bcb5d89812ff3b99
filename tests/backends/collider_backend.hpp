// bindings/csharp/ColliderBackend.cs in C++, so that it can play the scenes. tests/csharp holds the two to the same
// bits.
#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <unwedge/types.hpp>

namespace colliders {

/// `Engine` has the calls of IColliderQueries and IMeshColliders. It refers to the engine.
template <class Engine>
class Backend {
 public:
  explicit Backend(Engine& engine) : engine_(&engine) {}

  std::optional<unwedge::Hit> cast_ray(glm::vec3 origin, glm::vec3 direction, float distance,
                                       unwedge::LayerMask mask) const {
    return nearest(engine_->cast_ray(origin, direction, distance, mask));
  }

  std::optional<unwedge::Hit> cast_capsule(const unwedge::Capsule& capsule, glm::vec3 direction, float distance,
                                           unwedge::LayerMask mask) const {
    return nearest(engine_->cast_capsule(capsule, direction, distance, mask));
  }

  std::size_t overlap_capsule(const unwedge::Capsule& capsule, unwedge::LayerMask mask, unwedge::Contact* out,
                              std::size_t capacity) const {
    std::size_t count = 0;
    const std::size_t entries = engine_->overlap_capsule(capsule, mask);
    for (std::size_t entry = 0; entry < entries; ++entry) {
      unwedge::Contact contact;
      if (!engine_->blocks(entry)) continue;
      contact.merged = engine_->is_mesh(entry);
      if (!engine_->push_out(entry, contact.normal, contact.depth)) {
        if (!contact.merged) continue;
        contact.normal = glm::vec3(0);  // Its faces cancel.
        contact.depth = 0;
      }
      contact.point = deepest_point(capsule, contact.normal) + contact.normal * contact.depth;
      engine_->describe(entry, contact);
      count = keep_deepest(contact, out, count, capacity);
    }
    return count;
  }

 private:
  std::optional<unwedge::Hit> nearest(std::size_t entries) const {
    std::optional<unwedge::Hit> best;
    std::size_t chosen = 0;
    for (std::size_t entry = 0; entry < entries; ++entry) {
      const unwedge::Hit hit = engine_->hit_of(entry);
      if (!(hit.distance > 0) || (best && hit.distance >= best->distance) || !engine_->blocks(entry)) continue;
      best = hit;
      chosen = entry;
    }
    if (best) engine_->describe(chosen, *best);
    return best;
  }

  static glm::vec3 deepest_point(const unwedge::Capsule& capsule, glm::vec3 normal) {
    constexpr float flat = 0.01F;  // Radii.
    const glm::vec3 axis = capsule.b - capsule.a;
    const float lean = axis.x * normal.x + axis.y * normal.y + axis.z * normal.z;
    const float nearer_end = lean > 0 ? 0.0F : 1.0F;
    const float share = std::abs(lean) <= flat * capsule.radius ? 0.5F : nearer_end;
    return capsule.a + axis * share - normal * capsule.radius;
  }

  static std::size_t keep_deepest(const unwedge::Contact& contact, unwedge::Contact* out, std::size_t count,
                                  std::size_t capacity) {
    if (count < capacity) {
      out[count] = contact;
      return count + 1;
    }
    std::size_t shallowest = 0;
    for (std::size_t i = 1; i < count; ++i) {
      if (out[i].depth < out[shallowest].depth) shallowest = i;
    }
    if (count > 0 && contact.depth > out[shallowest].depth) out[shallowest] = contact;
    return count;
  }

  Engine* engine_;
};

}  // namespace colliders
