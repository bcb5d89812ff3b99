// A host is a physics engine with one character, driven as an ordinary game would drive it. Metres, Y up.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <unwedge/move.hpp>
#include <unwedge/types.hpp>
#include <vector>

#include "shape.hpp"

namespace lab {

inline constexpr float gravity = 9.81F;
inline constexpr float jump_speed = 4.0F;
inline constexpr float slope_limit_degrees = 45.0F;
inline constexpr float step_height = 0.3F;
inline constexpr float contact_friction = 0.6F;

/// An engine's unwedge backend behind virtual calls, so that no file includes both an engine and the guard.
class Physics {
 public:
  virtual ~Physics() = default;
  virtual std::optional<unwedge::Hit> cast_ray(glm::vec3 origin, glm::vec3 direction, float distance,
                                               unwedge::LayerMask mask) const = 0;
  virtual std::optional<unwedge::Hit> cast_capsule(const unwedge::Capsule& capsule, glm::vec3 direction, float distance,
                                                   unwedge::LayerMask mask) const = 0;
  virtual std::size_t overlap_capsule(const unwedge::Capsule& capsule, unwedge::LayerMask mask, unwedge::Contact* out,
                                      std::size_t capacity) const = 0;
};

struct CharacterSize {
  float radius = 0.5F;
  float height = 2.0F;  ///< With both caps.
};

/// What a character can do, besides walking.
struct Abilities {
  float jump_speed = lab::jump_speed;
  float step_height = lab::step_height;
  float slope_limit_degrees = lab::slope_limit_degrees;

  float jump_height() const { return jump_speed * jump_speed / (2.0F * gravity); }
};

/// What the game does with its character in one step.
struct Command {
  glm::vec3 displacement{0.0F};  ///< Applied first, unswept.
  glm::vec3 walk{0.0F};          ///< Horizontal velocity, relative to the ground.
  glm::vec3 impulse{0.0F};
  bool supported = false;
  bool jump = false;  ///< Jumps if grounded or supported.
  /// A motor's whole velocity. With it, the host's own loop is left out, and only `displacement` counts besides.
  std::optional<glm::vec3> velocity{};
};

class Host {
 public:
  virtual ~Host() = default;
  /// True for a rigid body, false for a kinematic controller.
  virtual bool is_dynamic() const = 0;
  /// How a motor moves it; nothing if the engine owns its gravity.
  virtual std::optional<unwedge::Drive> drive() const {
    return is_dynamic() ? std::optional(unwedge::Drive::rigid_body) : std::nullopt;
  }
  /// A rigid body's linear velocity.
  virtual std::optional<glm::vec3> body_velocity() const { return std::nullopt; }
  /// What a controller that keeps to the ground by itself stands on.
  virtual std::optional<unwedge::Ground> engine_ground() const { return std::nullopt; }
  virtual const Physics& physics() const = 0;
  virtual glm::vec3 center() const = 0;
  virtual bool grounded() const = 0;
  virtual glm::vec3 ground_velocity() const = 0;
  /// The contacts that the engine kept from its last step, for `Input::contacts`; nothing if it keeps none.
  virtual std::optional<std::size_t> engine_contacts(unwedge::Contact* out, std::size_t capacity) const = 0;
  /// The gap that the controller keeps from everything, in metres.
  virtual float padding() const { return 0.0F; }
  /// Where the engine has the loose shapes, in the scene's order. Empty if the host does not simulate them.
  virtual std::vector<Pose> loose_poses() const { return {}; }
  /// Of a rigid body, against everything. A controller has none to set.
  virtual void set_friction(float /*coefficient*/) {}
  /// Call it before the first step.
  virtual void set_abilities(const Abilities& abilities) { abilities_ = abilities; }
  /// A controller no longer climbs steps by itself. A rigid body never did.
  virtual void stop_stepping() {}
  /// Puts the feet here and clears the velocity.
  virtual void respawn(glm::vec3 feet) = 0;
  /// Moves the shapes and the character by one step.
  virtual void advance(const Command& command, float dt) = 0;

 protected:
  const Abilities& abilities() const { return abilities_; }

 private:
  Abilities abilities_;
};

/// The hosts in this build, such as "bullet-rigid".
std::vector<std::string> host_names();

/// Throws std::invalid_argument for a name that is not in `host_names()`.
std::unique_ptr<Host> make_host(const std::string& name, const std::vector<Shape>& shapes, CharacterSize size,
                                glm::vec3 feet);

}  // namespace lab
