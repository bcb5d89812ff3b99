// A character controller for `Drive::displacement`: it does a move, and knows no gravity.
#pragma once

#include <memory>
#include <vector>

#include "host.hpp"

namespace loops {

class Controller {
 public:
  virtual ~Controller() = default;
  virtual const lab::Physics& physics() const = 0;
  virtual std::vector<lab::Pose> loose_poses() const = 0;
  virtual float contact_offset() const = 0;
  virtual glm::vec3 center() const = 0;
  virtual void set_center(glm::vec3 center) = 0;
  /// The world takes a step too.
  virtual void move(glm::vec3 by) = 0;
};

struct Habits {
  /// Without it, a fall ends at the first thing that it meets, however steep, as with Unity's controller.
  bool slides = true;
  float dt = 1.0F / 60;
};

/// Jolt's CharacterVirtual, which takes steps but does not stick to the floor.
std::unique_ptr<Controller> make_jolt_controller(const std::vector<lab::Shape>& shapes, lab::CharacterSize size,
                                                 glm::vec3 feet, Habits habits);

}  // namespace loops
