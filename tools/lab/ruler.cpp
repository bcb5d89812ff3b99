#include "ruler.hpp"

#include <algorithm>
#include <unwedge/testing/mock_world.hpp>

#include "plane.hpp"

namespace lab {

struct Ruler::World : unwedge::testing::MockWorld {
  void add_shape(const Shape& shape, const Pose& pose) {
    switch (shape.kind) {
      case Shape::Kind::box: add_box(pose.position, shape.half, pose.rotation); break;
      case Shape::Kind::sphere: add_sphere(pose.position, shape.radius); break;
      case Shape::Kind::mesh: {
        std::vector<glm::vec3> vertices = shape.vertices;
        for (glm::vec3& vertex : vertices) vertex = pose.position + pose.rotation * vertex;
        add_mesh(vertices, shape.triangles);
        break;
      }
    }
  }
};

unwedge::Capsule capsule_at(glm::vec3 center, CharacterSize size) {
  const glm::vec3 half_axis = upward(size.height / 2.0F - size.radius);
  return {center - half_axis, center + half_axis, size.radius};
}

void Ruler::set_time(float time) {
  const float earlier = std::min(time_, time);
  const auto has_moved = [&](const Shape& shape) { return moves(shape) && earlier < shape.seconds; };
  if (world_ && std::any_of(shapes_.begin(), shapes_.end(), has_moved)) world_.reset();
  time_ = time;
}

void Ruler::set_loose_poses(std::vector<Pose> poses) {
  if (!poses.empty() || !loose_poses_.empty()) world_.reset();
  loose_poses_ = std::move(poses);
}

float Ruler::depth(const unwedge::Capsule& capsule) const { return world().penetration(capsule); }

std::vector<unwedge::Contact> Ruler::contacts(unwedge::Capsule capsule, float margin) const {
  constexpr std::size_t most_contacts = 256;
  std::vector<unwedge::Contact> found(most_contacts);
  capsule.radius += margin;
  found.resize(world().overlap_capsule(capsule, unwedge::all_layers, found.data(), found.size()));
  for (unwedge::Contact& contact : found) contact.depth -= margin;
  return found;
}

std::optional<unwedge::Hit> Ruler::ray(glm::vec3 from, glm::vec3 direction, float distance) const {
  return world().cast_ray(from, direction, distance);
}

bool Ruler::crosses_surface(glm::vec3 from, glm::vec3 to) const {
  const float length = glm::distance(from, to);
  if (length == 0.0F) return false;
  const glm::vec3 direction = (to - from) / length;
  // A ray misses the solid that it starts in; the one that comes back does not.
  return world().cast_ray(from, direction, length) || world().cast_ray(to, -direction, length);
}

bool Ruler::fits(const unwedge::Capsule& capsule, glm::vec3 way) const {
  const float length = glm::length(way);
  return length == 0.0F || !world().cast_capsule(capsule, way / length, length);
}

const Ruler::World& Ruler::world() const {
  if (!world_) {
    auto world = std::make_shared<World>();
    auto loose_pose = loose_poses_.begin();
    for (const Shape& shape : shapes_) {
      if (!is_loose(shape)) {
        world->add_shape(shape, pose_at(shape, time_));
      } else if (loose_pose != loose_poses_.end()) {
        world->add_shape(shape, *loose_pose++);
      }
    }
    world_ = std::move(world);
  }
  return *world_;
}

}  // namespace lab
