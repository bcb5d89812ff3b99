// What the hosts of all engines share.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <unwedge/backends/contact_buffer.hpp>
#include <vector>

#include "host.hpp"
#include "out_of_memory.hpp"

namespace lab {

inline constexpr float character_mass = 80.0F;

using HostMaker = std::unique_ptr<Host>(const std::vector<Shape>& shapes, CharacterSize size, glm::vec3 feet);
HostMaker make_jolt_virtual, make_jolt_rigid, make_bullet_kinematic, make_bullet_rigid, make_ode_rigid,
    make_physx_controller, make_physx_rigid;

template <class Backend>
class PhysicsOf final : public Physics {
 public:
  explicit PhysicsOf(const Backend& wrapped) : backend(wrapped) {}

  std::optional<unwedge::Hit> cast_ray(glm::vec3 origin, glm::vec3 direction, float distance,
                                       unwedge::LayerMask mask) const override {
    return backend.cast_ray(origin, direction, distance, mask);
  }
  std::optional<unwedge::Hit> cast_capsule(const unwedge::Capsule& capsule, glm::vec3 direction, float distance,
                                           unwedge::LayerMask mask) const override {
    return backend.cast_capsule(capsule, direction, distance, mask);
  }
  std::size_t overlap_capsule(const unwedge::Capsule& capsule, unwedge::LayerMask mask, unwedge::Contact* out,
                              std::size_t capacity) const override {
    return backend.overlap_capsule(capsule, mask, out, capacity);
  }

  Backend backend;
};

inline glm::vec3 center_above(glm::vec3 feet, CharacterSize size) { return feet + glm::vec3(0, size.height / 2, 0); }

/// The distance between the centres of the caps.
inline float axis_length(CharacterSize size) { return std::max(size.height - 2 * size.radius, 0.0F); }

/// Nothing if they do not all fit.
inline std::optional<std::size_t> copy_contacts(const unwedge::ContactBuffer& contacts, unwedge::Contact* out,
                                                std::size_t capacity) {
  if (contacts.size() > capacity) return std::nullopt;
  std::copy_n(contacts.data(), contacts.size(), out);
  return contacts.size();
}

struct Ground {
  bool found = false;
  glm::vec3 velocity{0.0F};
};

/// The nearest walkable face within 4 cm of the capsule and its padding.
inline Ground find_ground(const Physics& physics, glm::vec3 center, CharacterSize size, const Abilities& abilities,
                          float padding = 0.0F) {
  constexpr float reach = 0.04F;
  const glm::vec3 half(0, axis_length(size) / 2, 0);
  std::array<unwedge::Contact, 16> contacts;
  const std::size_t count = physics.overlap_capsule({center - half, center + half, size.radius + padding + reach},
                                                    unwedge::all_layers, contacts.data(), contacts.size());
  const float least_rise = std::cos(glm::radians(abilities.slope_limit_degrees));
  Ground ground;
  float deepest = 0.0F;
  for (std::size_t i = 0; i < count; ++i) {
    if (contacts[i].normal.y < least_rise || contacts[i].depth < deepest) continue;
    deepest = contacts[i].depth;
    ground = {true, contacts[i].velocity};
  }
  return ground;
}

/// A rigid character's velocity for the next step: the horizontal part is set, the vertical part kept.
inline glm::vec3 rigid_velocity(const Command& command, const Ground& ground, float vertical,
                                const Abilities& abilities) {
  if (command.velocity) return *command.velocity;
  glm::vec3 velocity(command.walk.x + ground.velocity.x, vertical, command.walk.z + ground.velocity.z);
  velocity += command.impulse;
  if (command.jump && (ground.found || command.supported)) velocity.y = ground.velocity.y + abilities.jump_speed;
  return velocity;
}

}  // namespace lab
