// Draws the stage, the character and the guard's trace, with the fixed pipeline that every OpenGL driver has.
#pragma once

#include <vector>

#include "window/app.hpp"

namespace testbed {

class Renderer {
 public:
  /// Needs a current OpenGL context, whose end also frees its texture.
  Renderer();

  /// `framebuffer` is the window's size in real pixels, and `density` the number of those in one of Dear ImGui's.
  void draw(const App& app, glm::vec2 framebuffer, float density);

 private:
  struct Vertex {
    glm::vec3 position;
    glm::vec3 color;
    glm::vec2 grid;
  };

  struct Batch {
    std::vector<Vertex> triangles;
    std::vector<glm::vec3> edges;

    void add(const lab::Shape& shape, bool moving);
    void draw() const;
  };

  void draw_stage(const App& app);

  unsigned grid_texture_ = 0;
  Batch still_;
  int stage_in_batch_ = 0;
};

}  // namespace testbed
