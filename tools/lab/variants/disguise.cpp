#include "variants/disguise.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

#include "variants/draft.hpp"

namespace lab::variants {
namespace {

class Mover {
 public:
  explicit Mover(const Placement& placement) : placement_(placement), turn_(yaw(placement.turn)) {}

  glm::vec3 vector(glm::vec3 v) const { return turn_ * glm::vec3(v.x, v.y, placement_.mirrored ? -v.z : v.z); }
  glm::vec3 point(glm::vec3 p) const { return vector(p) + placement_.offset; }

  void move(Shape& shape) const {
    shape.velocity = vector(shape.velocity);
    shape.spin = placement_.mirrored ? -vector(shape.spin) : vector(shape.spin);
    if (shape.spin != glm::vec3(0.0F)) shape.pivot = point(shape.pivot);
    if (shape.hinge) shape.hinge->point = point(shape.hinge->point);
    if (shape.kind != Shape::Kind::mesh) shape.center = point(shape.center);
    if (shape.kind == Shape::Kind::box) {
      const glm::quat& q = shape.rotation;
      shape.rotation = glm::normalize(turn_ * (placement_.mirrored ? glm::quat(q.w, -q.x, -q.y, q.z) : q));
    }
    for (glm::vec3& vertex : shape.vertices) vertex = point(vertex);
    if (!placement_.mirrored) return;
    for (auto& triangle : shape.triangles) std::swap(triangle[1], triangle[2]);
  }

  void move(Phase& phase) const {
    if (phase.move) phase.move = on_plane(vector(in_world(*phase.move)));
    if (phase.toward) phase.toward = on_plane(point(in_world(*phase.toward)));
    if (phase.expect.reach) phase.expect.reach = point(*phase.expect.reach);
    if (phase.expect.avoid) phase.expect.avoid = point(*phase.expect.avoid);
    if (phase.expect.below) *phase.expect.below += placement_.offset.y;
  }

 private:
  Placement placement_;
  glm::quat turn_;
};

std::uint32_t cells_along(float half, float cell_size) {
  return static_cast<std::uint32_t>(std::clamp(std::round(2.0F * half / cell_size), 1.0F, 12.0F));
}

/// The face of the box on this side (1 or -1) of this axis.
void add_face(Shape& mesh, const Shape& box, int axis, float side, float cell_size) {
  int u = (axis + 1) % 3;
  int v = (axis + 2) % 3;
  if (side < 0.0F) std::swap(u, v);
  const std::uint32_t rows = cells_along(box.half[u], cell_size);
  const std::uint32_t columns = cells_along(box.half[v], cell_size);
  for (std::uint32_t row = 0; row <= rows; ++row) {
    for (std::uint32_t column = 0; column <= columns; ++column) {
      glm::vec3 corner(side);
      corner[u] = 2.0F * static_cast<float>(row) / static_cast<float>(rows) - 1.0F;
      corner[v] = 2.0F * static_cast<float>(column) / static_cast<float>(columns) - 1.0F;
      const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
      mesh.vertices.push_back(box.center + box.rotation * (corner * box.half));
      if (row == rows || column == columns) continue;
      const std::uint32_t next_row = here + columns + 1;
      mesh.triangles.push_back({here, next_row, next_row + 1});
      mesh.triangles.push_back({here, next_row + 1, here + 1});
    }
  }
}

}  // namespace

Placement random_placement(Random& random) {
  Placement placement;
  placement.mirrored = random.chance(0.5F);
  // Some stay square to the axes, where ties and exact zeros occur.
  placement.turn = random.chance(0.2F) ? 90.0F * static_cast<float>(random.whole(0, 3)) : random.between(0, 360);
  if (random.chance(0.6F)) {
    placement.offset.x = random.spread(60);
    placement.offset.y = random.spread(15);
    placement.offset.z = random.spread(60);
  }
  return placement;
}

void place_in_world(Scene& scene, const Placement& placement) {
  const Mover mover(placement);
  for (Shape& shape : scene.shapes) mover.move(shape);
  for (Phase& phase : scene.script) mover.move(phase);
  scene.character.start = mover.point(scene.character.start);
  scene.bounds.bottom += placement.offset.y;
  scene.bounds.top += placement.offset.y;
}

void boxes_to_meshes(Scene& scene, float cell_size) {
  for (Shape& shape : scene.shapes) {
    if (shape.kind != Shape::Kind::box || moves(shape) || is_loose(shape)) continue;
    Shape mesh;
    mesh.kind = Shape::Kind::mesh;
    for (int axis = 0; axis < 3; ++axis) {
      for (const float side : {1.0F, -1.0F}) add_face(mesh, shape, axis, side, cell_size);
    }
    shape = std::move(mesh);
  }
}

void merge_meshes(Scene& scene) {
  Shape merged;
  merged.kind = Shape::Kind::mesh;
  std::vector<Shape> others;
  for (Shape& shape : scene.shapes) {
    if (shape.kind != Shape::Kind::mesh || moves(shape)) {
      others.push_back(std::move(shape));
      continue;
    }
    const auto first = static_cast<std::uint32_t>(merged.vertices.size());
    merged.vertices.insert(merged.vertices.end(), shape.vertices.begin(), shape.vertices.end());
    for (const auto& [a, b, c] : shape.triangles) merged.triangles.push_back({first + a, first + b, first + c});
  }
  scene.shapes = std::move(others);
  if (!merged.triangles.empty()) scene.shapes.push_back(std::move(merged));
}

Scene as_one_mesh(Scene scene) {
  boxes_to_meshes(scene, std::numeric_limits<float>::infinity());
  merge_meshes(scene);
  return scene;
}

}  // namespace lab::variants
