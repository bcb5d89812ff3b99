// The one kind of solid in these levels. Metres, Y up.
#pragma once

#include <glm/glm.hpp>

namespace navigation {

struct Box {
  glm::vec3 low{0.0F};
  glm::vec3 high{0.0F};

  glm::vec3 center() const { return (low + high) / 2.0F; }
  glm::vec3 half() const { return (high - low) / 2.0F; }
};

}  // namespace navigation
