// The tests' worlds are in metres, Y up, near the origin. A frame shows one to the guard in other terms.
#pragma once

#include <array>
#include <cstddef>
#include <glm/vec3.hpp>
#include <optional>
#include <unwedge/input.hpp>
#include <unwedge/output.hpp>

#include "backend.hpp"

namespace properties {

struct Frame {
  const char* name = "metres";
  bool z_up = false;
  double units_per_metre = 1;
  double metres_out = 0;
  bool in_double = false;
};

inline constexpr std::array<Frame, 5> all_frames{Frame{}, Frame{"Z up", true}, Frame{"centimetres", false, 100},
                                                 Frame{"5 km out", false, 1, 5000},
                                                 Frame{"double, Z up, centimetres, 5 km out", true, 100, 5000, true}};

/// Everything passes through the scalar T in the frame's terms, so the guard meets the rounding that it would there.
template <class T>
class Framed {
 public:
  using Vec3 = unwedge::BasicVec3<T>;

  explicit Framed(const Frame& frame, const Backend* backend = nullptr) : frame_(frame), backend_(backend) {}

  T length_in(float metres) const { return static_cast<T>(double{metres} * frame_.units_per_metre); }
  Vec3 direction_in(glm::vec3 v) const { return Vec3(turned(glm::dvec3(v))); }

  /// Without `Input::contacts`.
  unwedge::BasicInput<T> input_in(const unwedge::Input& input) const {
    unwedge::BasicInput<T> in;
    in.center = point_in(input.center);
    in.desired_velocity = vector_in(input.desired_velocity);
    in.velocity = vector_in(input.velocity);
    in.ground_velocity = vector_in(input.ground_velocity);
    in.grounded = input.grounded;
    in.dt = T{input.dt};
    in.distance_to_goal = length_in(input.distance_to_goal);
    in.detail_level = input.detail_level;
    in.jump = input.jump;
    return in;
  }

  /// A velocity that came back bit for bit does so here too.
  unwedge::Output output_out(const unwedge::BasicOutput<T>& output, const unwedge::Input& input) const {
    unwedge::Output out;
    const bool untouched = output.velocity == vector_in(input.desired_velocity);
    out.velocity = untouched ? input.desired_velocity : vector_out(output.velocity);
    out.impulse = vector_out(output.impulse);
    out.displacement = vector_out(output.displacement);
    out.supported = output.supported;
    out.outcome = output.outcome;
    out.flags = output.flags;
    out.cause = output.cause;
    out.wanted_direction = direction_out(output.wanted_direction);
    out.corrected_direction = direction_out(output.corrected_direction);
    out.correction_angle = static_cast<float>(output.correction_angle);
    out.risk = static_cast<float>(output.risk);
    out.queries = output.queries;
    return out;
  }

  std::optional<unwedge::BasicHit<T>> cast_ray(Vec3 origin, Vec3 direction, T distance, unwedge::LayerMask mask) const {
    return hit_in(backend_->cast_ray(point_out(origin), direction_out(direction), length_out(distance), mask));
  }

  std::optional<unwedge::BasicHit<T>> cast_capsule(const unwedge::BasicCapsule<T>& capsule, Vec3 direction, T distance,
                                                   unwedge::LayerMask mask) const {
    return hit_in(backend_->cast_capsule(capsule_out(capsule), direction_out(direction), length_out(distance), mask));
  }

  std::size_t overlap_capsule(const unwedge::BasicCapsule<T>& capsule, unwedge::LayerMask mask,
                              unwedge::BasicContact<T>* out, std::size_t capacity) const {
    std::array<unwedge::Contact, 64> found;
    const std::size_t room = capacity < found.size() ? capacity : found.size();
    const std::size_t count = backend_->overlap_capsule(capsule_out(capsule), mask, found.data(), room);
    for (std::size_t i = 0; i < count; ++i) out[i] = touch_in<unwedge::BasicContact<T>>(found[i], found[i].depth);
    return count;
  }

  bool can_stand(Vec3 center) const { return backend_->can_stand(point_out(center)); }

 private:
  glm::dvec3 origin() const { return {frame_.metres_out, frame_.metres_out / 16, -frame_.metres_out}; }
  glm::dvec3 turned(glm::dvec3 v) const { return frame_.z_up ? glm::dvec3(v.x, -v.z, v.y) : v; }
  glm::dvec3 turned_back(glm::dvec3 v) const { return frame_.z_up ? glm::dvec3(v.x, v.z, -v.y) : v; }
  glm::dvec3 in_metres(Vec3 v) const { return turned_back(glm::dvec3(v)) / frame_.units_per_metre; }

  Vec3 vector_in(glm::vec3 v) const { return Vec3(turned(glm::dvec3(v)) * frame_.units_per_metre); }
  Vec3 point_in(glm::vec3 p) const { return Vec3(turned(glm::dvec3(p) + origin()) * frame_.units_per_metre); }
  float length_out(T length) const { return static_cast<float>(double{length} / frame_.units_per_metre); }
  glm::vec3 direction_out(Vec3 v) const { return glm::vec3(turned_back(glm::dvec3(v))); }
  glm::vec3 vector_out(Vec3 v) const { return glm::vec3(in_metres(v)); }
  glm::vec3 point_out(Vec3 p) const { return glm::vec3(in_metres(p) - origin()); }

  unwedge::Capsule capsule_out(const unwedge::BasicCapsule<T>& capsule) const {
    return {point_out(capsule.a), point_out(capsule.b), length_out(capsule.radius)};
  }

  template <class To, class From>
  To touch_in(const From& from, float length) const {
    return {point_in(from.point),
            direction_in(from.normal),
            length_in(length),
            vector_in(from.velocity),
            from.layer,
            from.body,
            from.loose};
  }

  std::optional<unwedge::BasicHit<T>> hit_in(const std::optional<unwedge::Hit>& hit) const {
    if (!hit) return std::nullopt;
    return touch_in<unwedge::BasicHit<T>>(*hit, hit->distance);
  }

  Frame frame_;
  const Backend* backend_;
};

}  // namespace properties
