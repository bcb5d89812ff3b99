// Exact physics without an engine: a backend for unit tests of movement code.
//
// - A ray that starts inside a solid misses that solid.
// - A sweep that starts in overlap hits at distance zero, with the true normal, unless it is moving out.
// - An overlap gives one contact for each shape or triangle, so the inner edges of a mesh give ghost contacts, as they
//   do in real engines. A full buffer keeps the deepest.
// - Queries do not allocate, give the same bits on every platform, and may run on several threads at once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <glm/gtc/quaternion.hpp>
#include <optional>
#include <unwedge/testing/detail/counter.hpp>
#include <unwedge/testing/detail/merged_contacts.hpp>
#include <unwedge/testing/detail/scene.hpp>
#include <unwedge/types.hpp>
#include <utility>
#include <vector>

namespace unwedge::testing {

/// What `Hit::body` and `Contact::body` hold. The first body of a world is 1.
using BodyId = std::uint64_t;
/// What adding a shape returns when the shape makes no sense, and nothing was added.
inline constexpr BodyId no_body = 0;

/// The front of a triangle is the side from which its corners run anticlockwise.
enum class Sides : std::uint8_t { both, front };

struct QueryCounts {
  std::size_t rays = 0;
  std::size_t sweeps = 0;
  std::size_t overlaps = 0;

  std::size_t total() const { return rays + sweeps + overlaps; }
};

template <class T>
class BasicMockCharacter;

template <class T>
class BasicMockWorld {
 public:
  using Vec3 = BasicVec3<T>;

  /// The world as one of its bodies sees it: a backend that leaves that body out. It refers to the world.
  class View {
   public:
    View(const BasicMockWorld& world, BodyId ignored) : world_(&world), ignored_(ignored) {}

    std::optional<BasicHit<T>> cast_ray(Vec3 origin, Vec3 direction, T distance, LayerMask mask = all_layers) const {
      world_->rays_.raise();
      return hit_from(world_->scene_.cast_ray(Vec(origin), Vec(direction), double{distance}, {mask, ignored_}));
    }

    std::optional<BasicHit<T>> cast_capsule(const BasicCapsule<T>& capsule, Vec3 direction, T distance,
                                            LayerMask mask = all_layers) const {
      world_->sweeps_.raise();
      return hit_from(
          world_->scene_.cast_capsule(shape_of(capsule), Vec(direction), double{distance}, {mask, ignored_}));
    }

    std::size_t overlap_capsule(const BasicCapsule<T>& capsule, LayerMask mask, BasicContact<T>* out,
                                std::size_t capacity) const {
      world_->overlaps_.raise();
      std::size_t count = 0;
      const auto keep = [&](const detail::Touch& touch) {
        auto contact = described<BasicContact<T>>(touch);
        contact.depth = static_cast<T>(touch.amount);
        // An insertion sort, deepest first, that drops what falls off the end.
        std::size_t slot = count;
        for (; slot > 0 && out[slot - 1].depth < contact.depth; --slot) {
          if (slot < capacity) out[slot] = out[slot - 1];
        }
        if (slot < capacity) out[slot] = contact;
        if (count < capacity) ++count;
      };
      if (world_->merge_mesh_contacts_) {
        detail::overlap_merged(world_->scene_, shape_of(capsule), {mask, ignored_}, keep);
      } else {
        world_->scene_.overlap(shape_of(capsule), {mask, ignored_}, keep);
      }
      return count;
    }

    bool can_stand(Vec3 center) const { return world_->can_stand(center); }

   private:
    const BasicMockWorld* world_;
    BodyId ignored_;
  };

  /// Solid on the side away from `normal`.
  BodyId add_plane(Vec3 point, Vec3 normal) {
    const Vec out = detail::unit(Vec(normal));
    return detail::squared(out) > 0 ? add(point, detail::Plane{out}, std::nullopt) : no_body;
  }

  /// `half` is half its size along each of its own axes.
  BodyId add_box(Vec3 center, Vec3 half) { return add_box(center, half, glm::identity<glm::qua<T, glm::defaultp>>()); }

  BodyId add_box(Vec3 center, Vec3 half, const glm::qua<T, glm::defaultp>& rotation) {
    if (!(half.x > 0 && half.y > 0 && half.z > 0)) return no_body;
    return add_bounded(center, detail::Box(Vec(half), Vec(rotation.x, rotation.y, rotation.z), double{rotation.w}));
  }

  BodyId add_sphere(Vec3 center, T radius) { return add_capsule({center, center, radius}); }

  /// Such as another character. Its position is the middle of its axis.
  BodyId add_capsule(const BasicCapsule<T>& capsule) {
    if (!(capsule.radius > 0)) return no_body;
    const Vec3 center = (capsule.a + capsule.b) / T(2);
    return add_bounded(center, detail::Rounded{shape_of(capsule).axis.moved(-Vec(center)), double{capsule.radius}});
  }

  BodyId add_triangle(Vec3 a, Vec3 b, Vec3 c, Sides sides = Sides::both) {
    return add_mesh({a, b, c}, {{0, 1, 2}}, sides);
  }

  /// Hollow, like an engine's. Triangles without area are left out. Its position starts at zero.
  BodyId add_mesh(const std::vector<Vec3>& vertices, const std::vector<std::array<std::uint32_t, 3>>& triangles,
                  Sides sides = Sides::both) {
    std::vector<detail::Triangle> faces;
    for (const auto& corners : triangles) {
      for (const std::uint32_t index : corners) {
        if (index >= vertices.size() || !detail::is_finite(Vec(vertices[index]))) return no_body;
      }
      const auto corner = [&](std::size_t i) { return Vec(vertices[corners[i]]); };
      const detail::Triangle face(corner(0), corner(1), corner(2), sides == Sides::front);
      if (face.has_area()) faces.push_back(face);
    }
    return faces.empty() ? no_body : add_bounded(Vec3(T(0)), detail::Mesh(std::move(faces)));
  }

  // These return false, and change nothing, for a body that is not in the world or a value out of range.

  bool set_layer(BodyId id, std::uint32_t layer) {
    return layer < layer_count && change(id, [&](detail::SceneBody& body) { body.layer = layer; });
  }
  /// Sets only what hits and contacts report: nothing in this world is moved by a push.
  bool set_loose(BodyId id, bool loose) {
    return change(id, [&](detail::SceneBody& body) { body.loose = loose; });
  }
  bool set_velocity(BodyId id, Vec3 velocity) {
    const Vec value(velocity);
    return detail::is_finite(value) && change(id, [&](detail::SceneBody& body) { body.velocity = value; });
  }
  bool set_position(BodyId id, Vec3 position) {
    const Vec value(position);
    return detail::is_finite(value) && change(id, [&](detail::SceneBody& body) { body.position = value; });
  }
  bool remove(BodyId id) {
    auto& bodies = scene_.bodies;
    return change(id, [&](detail::SceneBody& body) { bodies.erase(bodies.begin() + (&body - bodies.data())); });
  }

  std::optional<Vec3> position(BodyId id) const {
    for (const detail::SceneBody& body : scene_.bodies) {
      if (body.id == id) return Vec3(body.position);
    }
    return std::nullopt;
  }

  /// Moves each body by its velocity. Nothing stops it.
  void advance(T dt) {
    for (detail::SceneBody& body : scene_.bodies) body.position += body.velocity * double{dt};
  }

  /// Makes `overlap_capsule` give one push-out for a whole mesh, as PhysX's `computePenetration` and Unity's do. The
  /// walls of a corner then merge, and facing walls can cancel. `penetration` and the mock character stay exact.
  void set_merge_mesh_contacts(bool merge) { merge_mesh_contacts_ = merge; }

  /// What `can_stand` answers. Without a rule it allows every place.
  void set_can_stand(std::function<bool(Vec3)> rule) { can_stand_ = std::move(rule); }

  View without(BodyId id) const { return View(*this, id); }

  std::optional<BasicHit<T>> cast_ray(Vec3 origin, Vec3 direction, T distance, LayerMask mask = all_layers) const {
    return without(no_body).cast_ray(origin, direction, distance, mask);
  }
  std::optional<BasicHit<T>> cast_capsule(const BasicCapsule<T>& capsule, Vec3 direction, T distance,
                                          LayerMask mask = all_layers) const {
    return without(no_body).cast_capsule(capsule, direction, distance, mask);
  }
  std::size_t overlap_capsule(const BasicCapsule<T>& capsule, LayerMask mask, BasicContact<T>* out,
                              std::size_t capacity) const {
    return without(no_body).overlap_capsule(capsule, mask, out, capacity);
  }
  bool can_stand(Vec3 center) const { return !can_stand_ || can_stand_(center); }

  /// The depth of the deepest overlap, or zero. For assertions: it is not counted as a query.
  T penetration(const BasicCapsule<T>& capsule, LayerMask mask = all_layers) const {
    const std::optional<detail::Touch> deepest = scene_.deepest_overlap(shape_of(capsule), {mask, no_body});
    return deepest ? static_cast<T>(deepest->amount) : T(0);
  }

  QueryCounts queries() const { return {rays_.value(), sweeps_.value(), overlaps_.value()}; }
  void reset_queries() { rays_ = sweeps_ = overlaps_ = detail::Counter(); }

 private:
  friend class BasicMockCharacter<T>;
  using Vec = detail::Vec;

  static detail::Rounded shape_of(const BasicCapsule<T>& capsule) {
    return {{Vec(capsule.a), Vec(capsule.b)}, double{capsule.radius}};
  }

  template <class HitOrContact>
  static HitOrContact described(const detail::Touch& touch) {
    HitOrContact result;
    // Adding zero drops the sign of a zero, which negating a vector sets differently in GLM 0.9.9 and 1.0.
    result.point = Vec3(touch.point + 0.0);
    result.normal = Vec3(touch.normal + 0.0);
    result.velocity = Vec3(touch.body->velocity);
    result.layer = touch.body->layer;
    result.body = touch.body->id;
    result.loose = touch.body->loose;
    return result;
  }

  static std::optional<BasicHit<T>> hit_from(const std::optional<detail::Touch>& touch) {
    if (!touch) return std::nullopt;
    auto hit = described<BasicHit<T>>(*touch);
    hit.distance = static_cast<T>(touch->amount);
    return hit;
  }

  BodyId add(Vec3 position, detail::Shape shape, const std::optional<detail::Bounds>& bounds) {
    if (!detail::is_finite(Vec(position))) return no_body;
    scene_.bodies.push_back({std::move(shape), bounds, Vec(position), Vec(0), 0, ++last_id_});
    return last_id_;
  }

  template <class Shape>
  BodyId add_bounded(Vec3 position, Shape shape) {
    const detail::Bounds bounds = shape.bounds();
    return detail::is_finite(bounds.high - bounds.low) ? add(position, std::move(shape), bounds) : no_body;
  }

  template <class Change>
  bool change(BodyId id, const Change& apply) {
    for (detail::SceneBody& body : scene_.bodies) {
      if (body.id != id) continue;
      apply(body);
      return true;
    }
    return false;
  }

  detail::Scene scene_;
  BodyId last_id_ = no_body;
  bool merge_mesh_contacts_ = false;
  std::function<bool(Vec3)> can_stand_;
  detail::Counter rays_;
  detail::Counter sweeps_;
  detail::Counter overlaps_;
};

using MockWorld = BasicMockWorld<float>;

}  // namespace unwedge::testing
