// What a game does for its loose shapes, whatever the engine.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "common.hpp"

namespace lab {

/// Between a loose shape and the scenery.
inline constexpr float loose_friction = 0.3F;
/// How hard a controller pushes, in newtons: the default of Jolt's `CharacterVirtual`.
inline constexpr float push_strength = 100.0F;

/// The moment of inertia about the hinge, in kg m^2.
inline float hinge_inertia(const Shape& shape, const Hinge& hinge) {
  const glm::vec3 arm = (shape.center - hinge.point) * glm::vec3(1, 0, 1);
  const glm::vec3 axis = glm::inverse(shape.rotation) * glm::vec3(0, 1, 0);
  const float own = shape.kind == Shape::Kind::sphere ? 0.4F * shape.radius * shape.radius
                                                      : glm::dot(shape.half * shape.half, 1.0F - axis * axis) / 3.0F;
  return shape.mass * (own + glm::dot(arm, arm));
}

/// The torque about the upright for the next step; zero without a hinge. `spin` is in radians a second about it.
inline float hinge_torque(const Shape& shape, const glm::quat& rotation, float spin, float dt) {
  if (!shape.hinge) return 0.0F;
  const Hinge& hinge = *shape.hinge;
  const glm::vec3 turned = rotation * (glm::inverse(shape.rotation) * glm::vec3(1, 0, 0));
  const float angle = std::atan2(-turned.z, turned.x);
  // Solved for the end of the step, so that no spring is too stiff for the step's length.
  const float drag = hinge.damping + hinge.spring * dt;
  return -(hinge.spring * angle + drag * spin) / (1.0F + drag * dt / hinge_inertia(shape, hinge));
}

/// For a controller that pushes nothing by itself. Calls `push(contact, force)` for each loose body that it walks into.
template <class Push>
void push_loose_bodies(const Host& host, CharacterSize size, glm::vec3 walk, float dt, const Push& push) {
  constexpr float margin = 0.05F;                       // Metres.
  const float reach = margin + glm::length(walk) * dt;  // A blocked controller may stop a whole step short.
  const glm::vec3 half(0, axis_length(size) / 2, 0);
  std::array<unwedge::Contact, 16> contacts;
  const std::size_t count =
      host.physics().overlap_capsule({host.center() - half, host.center() + half, size.radius + host.padding() + reach},
                                     unwedge::all_layers, contacts.data(), contacts.size());
  for (std::size_t i = 0; i < count; ++i) {
    const unwedge::Contact& contact = contacts[i];
    const glm::vec3 inward = contact.normal * glm::vec3(-1, 0, -1);
    if (contact.loose && glm::dot(walk, inward) > std::max(glm::dot(contact.velocity, inward), 0.0F)) {
      push(contact, inward * push_strength);
    }
  }
}

}  // namespace lab
