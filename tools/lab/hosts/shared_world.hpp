// One physics world for many characters that collide with each other.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "host.hpp"

namespace lab {

class SharedWorld {
 public:
  virtual ~SharedWorld() = default;
  /// Its `advance` moves that character alone. It must live until the last `finish_step`.
  virtual std::unique_ptr<Host> add_character(CharacterSize size, glm::vec3 feet, bool rigid) = 0;
  /// Once a step, after all characters have moved.
  virtual void finish_step(float dt) = 0;
};

/// A character that is not rigid is a `CharacterVirtual` with an inner body, by which the others and the guard find it.
/// Jolt does not mark inner bodies, so the guard is told that they are loose only if `loose` is set.
std::unique_ptr<SharedWorld> make_jolt_shared_world(const std::vector<Shape>& shapes, std::size_t characters,
                                                    bool loose);

}  // namespace lab
