// The backend for the Open Dynamics Engine.
#pragma once

#include <ode/ode.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unwedge/backends/detail/ode_shapes.hpp>
#include <unwedge/sweep_from_overlaps.hpp>
#include <unwedge/types.hpp>

namespace unwedge {

/// Cheap to make and to copy; the space and the character must outlive it. ODE updates a space while it searches it,
/// so query a space from one thread at a time, and not from inside `dSpaceCollide`.
template <class T>
class BasicOdeBackend {
 public:
  /// `self` is the character's geom. It is left out, and so are the other geoms of its body, disabled geoms, and
  /// those that its category and collide bits let it pass through.
  explicit BasicOdeBackend(dSpaceID space, dGeomID self = nullptr)
      : back_faces(self == nullptr || dGeomGetBody(self) == nullptr), space_(space), self_(self) {}

  /// The lowest of the geom's category bits.
  static std::uint32_t lowest_category_bit(dGeomID geom) {
    return detail::adapter::lowest_layer(static_cast<LayerMask>(dGeomGetCategoryBits(geom)));
  }

  static std::uint64_t address(dGeomID geom) { return reinterpret_cast<std::uintptr_t>(geom); }

  /// Gives a geom's layer. One above 31 is left out of every query.
  std::uint32_t (*layer_of)(dGeomID) = &lowest_category_bit;
  /// Gives what hits and contacts report as `body`. Addresses differ between runs: replays need the game's own ids.
  std::uint64_t (*body_id)(dGeomID) = &address;
  /// ODE has no triggers of its own: a geom is one if the game makes no contact joints for it. Null means none is.
  bool (*is_trigger)(dGeomID) = nullptr;
  /// Whether the backs of triangles block. ODE lets a capsule through them, so it starts off for a geom on a body.
  bool back_faces = true;

  std::optional<BasicHit<T>> cast_ray(BasicVec3<T> origin, BasicVec3<T> direction, T distance, LayerMask mask) const {
    namespace ode = detail::adapter::ode;
    const ode::Point start(origin);
    const ode::Point way(direction);
    // ODE aborts on a direction that it cannot normalise.
    if (!(glm::dot(way, way) > 0 && distance >= T(0))) return std::nullopt;
    const ode::OwnedGeom ray(dCreateRay(nullptr, static_cast<dReal>(distance)));
    dGeomRaySet(ray.get(), start.x, start.y, start.z, way.x, way.y, way.z);
    dGeomRaySetClosestHit(ray.get(), 1);
    dGeomRaySetBackfaceCull(ray.get(), back_faces ? 0 : 1);
    detail::adapter::SweepProbe<T> probe({origin, origin, T(0)}, direction, distance);
    for_each_obstacle(ray.get(), probe, mask, [&](dGeomID geom) {
      if (dGeomGetClass(geom) == dConvexClass) return ode::cast_ray_at_convex(probe, geom);
      dContactGeom found{};
      if (dCollide(ray.get(), geom, 1, &found, sizeof(found)) == 0) return;
      const BasicVec3<T> normal(glm::normalize(ode::point(found.normal)));
      const auto travelled = static_cast<T>(found.depth);
      probe.record({direction * travelled, glm::dot(normal, direction) > T(0) ? -normal : normal, travelled});
    });
    return probe.hit;
  }

  std::optional<BasicHit<T>> cast_capsule(const BasicCapsule<T>& capsule, BasicVec3<T> direction, T distance,
                                          LayerMask mask) const {
    return sweep_from_overlaps(*this, capsule, direction, distance, mask);
  }

  std::size_t overlap_capsule(const BasicCapsule<T>& capsule, LayerMask mask, BasicContact<T>* out,
                              std::size_t capacity) const {
    namespace ode = detail::adapter::ode;
    if (!(capsule.radius >= T(0))) return 0;
    detail::adapter::OverlapProbe<T> probe(capsule, out, capacity);
    probe.back_faces = back_faces;
    const ode::OwnedGeom query = ode::make_geom(probe);
    for_each_obstacle(query.get(), probe, mask, [&](dGeomID geom) { ode::show_geom(probe, query.get(), geom); });
    return probe.contacts.size();
  }

  /// The character's side of a contact from `dCollide`, for a `ContactBuffer`; nothing if the pair is another, or the
  /// other geom is no obstacle. Call it from the game's near callback.
  std::optional<BasicContact<T>> geom_contact(const dContactGeom& found) const {
    namespace ode = detail::adapter::ode;
    const bool self_first = found.g1 == self_;
    if (!self_first && found.g2 != self_) return std::nullopt;
    const BasicVec3<T> point(ode::point(found.pos));
    const auto obstacle = obstacle_from(self_first ? found.g2 : found.g1, point, all_layers);
    if (!obstacle) return std::nullopt;
    const BasicVec3<T> normal(ode::point(found.normal));
    auto contact =
        obstacle->template describe<BasicContact<T>>(point, {BasicVec3<T>(T(0)), self_first ? normal : -normal, T(0)});
    contact.depth = static_cast<T>(found.depth);
    return contact;
  }

 private:
  bool blocks_self(dGeomID geom) const {
    if (geom == self_ || dGeomGetClass(geom) == dRayClass || (is_trigger != nullptr && is_trigger(geom))) return false;
    if (self_ == nullptr) return true;
    if (dGeomGetBody(geom) != nullptr && dGeomGetBody(geom) == dGeomGetBody(self_)) return false;
    return (dGeomGetCategoryBits(self_) & dGeomGetCollideBits(geom)) != 0 ||
           (dGeomGetCategoryBits(geom) & dGeomGetCollideBits(self_)) != 0;
  }

  std::optional<detail::adapter::Obstacle<T>> obstacle_from(dGeomID geom, BasicVec3<T> origin, LayerMask mask) const {
    namespace ode = detail::adapter::ode;
    if (!blocks_self(geom)) return std::nullopt;
    detail::adapter::Obstacle<T> obstacle;
    obstacle.layer = layer_of(geom);
    if ((layer_bit(obstacle.layer) & mask) == 0) return std::nullopt;
    obstacle.body = body_id(geom);
    if (dBodyID body = dGeomGetBody(geom)) {
      obstacle.loose = dBodyIsKinematic(body) == 0;
      obstacle.center_of_mass = BasicVec3<T>(ode::point(dBodyGetPosition(body)) - ode::Point(origin));
      obstacle.velocity = BasicVec3<T>(ode::point(dBodyGetLinearVel(body)));
      obstacle.spin = BasicVec3<T>(ode::point(dBodyGetAngularVel(body)));
    }
    return obstacle;
  }

  template <class Visit>
  void for_each_obstacle(dGeomID query, detail::adapter::CapsuleProbe<T>& probe, LayerMask mask,
                         const Visit& visit) const {
    // A space is a geom, and ODE's C interface has no other way to say so.
    detail::adapter::ode::for_each_near(query, reinterpret_cast<dGeomID>(space_), [&](dGeomID geom) {
      const auto obstacle = obstacle_from(geom, probe.origin, mask);
      if (!obstacle) return;
      probe.obstacle = *obstacle;
      visit(geom);
    });
  }

  dSpaceID space_;
  dGeomID self_;
};

using OdeBackend = BasicOdeBackend<float>;

}  // namespace unwedge
