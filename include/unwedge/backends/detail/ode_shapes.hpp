// Shows ODE's geoms to a probe.
#pragma once

#include <ode/ode.h>

#include <array>
#include <cstddef>
#include <unwedge/backends/detail/ode_geoms.hpp>
#include <unwedge/backends/detail/ode_height_field.hpp>
#include <unwedge/backends/detail/probes.hpp>

namespace unwedge::detail::adapter::ode {

template <class T>
void ask_ode(OverlapProbe<T>& probe, dGeomID capsule, dGeomID other) {
  constexpr int most_contacts = 64;
  std::array<dContactGeom, most_contacts> found;
  const int count = dCollide(capsule, other, most_contacts, found.data(), sizeof(dContactGeom));
  for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
    const dContactGeom& contact = found[i];
    if (contact.depth <= 0) continue;
    probe.record({BasicVec3<T>(point(contact.pos) - Point(probe.origin)), BasicVec3<T>(point(contact.normal)),
                  probe.radius - static_cast<T>(contact.depth)});
  }
}

/// ODE's own test skips each triangle that has the capsule's centre behind its plane, even where an end reaches it.
/// So this borrows the mesh's callback, which ODE offers every triangle near the capsule, and measures them there.
template <class T>
void show_triangles(OverlapProbe<T>& probe, dGeomID capsule, dGeomID mesh) {
  struct Search {
    OverlapProbe<T>& probe;
    dTriCallback* games_filter;

    static int on_triangle(dGeomID owner, dGeomID query, int index) {
      auto& search = *static_cast<Search*>(dGeomGetData(query));
      if (search.games_filter != nullptr) {
        dGeomSetData(query, nullptr);  // The game would take it for data of its own.
        const bool wanted = search.games_filter(owner, query, index) != 0;
        dGeomSetData(query, &search);
        if (!wanted) return 0;
      }
      dVector3 a;
      dVector3 b;
      dVector3 c;
      dGeomTriMeshGetTriangle(owner, index, &a, &b, &c);
      const auto local = [&](const dReal* v) { return BasicVec3<T>(point(v) - Point(search.probe.origin)); };
      search.probe.triangle({local(a), local(b), local(c)}, T(0));
      return 0;
    }
  } search{probe, dGeomTriMeshGetCallback(mesh)};
  dGeomSetData(capsule, &search);
  dGeomTriMeshSetCallback(mesh, &Search::on_triangle);
  ask_ode(probe, capsule, mesh);
  dGeomTriMeshSetCallback(mesh, search.games_filter);
  dGeomSetData(capsule, nullptr);
}

/// `capsule` is the probe as a geom.
template <class T>
void show_geom(OverlapProbe<T>& probe, dGeomID capsule, dGeomID geom) {
  const auto center = [&] { return BasicVec3<T>(point(dGeomGetPosition(geom)) - Point(probe.origin)); };
  std::array<dReal, 4> values{};
  switch (dGeomGetClass(geom)) {
    case dBoxClass:
      dGeomBoxGetLengths(geom, values.data());
      return probe.convex(Box<T>{center(),
                                 {column<T>(geom, 0), column<T>(geom, 1), column<T>(geom, 2)},
                                 BasicVec3<T>(point(values.data())) * T(0.5)},
                          T(0));
    case dSphereClass: return probe.convex(Segment<T>{center(), center()}, static_cast<T>(dGeomSphereGetRadius(geom)));
    case dCapsuleClass: {
      dReal radius = 0;
      dReal length = 0;
      dGeomCapsuleGetParams(geom, &radius, &length);
      const BasicVec3<T> half = column<T>(geom, 2) * static_cast<T>(length / 2);
      return probe.convex(Segment<T>{center() - half, center() + half}, static_cast<T>(radius));
    }
    case dPlaneClass: {
      dGeomPlaneGetParams(geom, values.data());
      const Point normal = point(values.data());
      const Point below = normal * (values[3] - glm::dot(normal, Point(probe.origin)));
      return probe.convex(HalfSpace<T>{BasicVec3<T>(below), BasicVec3<T>(normal)}, T(0));
    }
    case dTriMeshClass: return show_triangles(probe, capsule, geom);
    case dHeightfieldClass: return HeightFieldSearch<T>(probe, geom).run();
    default: return ask_ode(probe, capsule, geom);
  }
}

/// ODE's ray test for a convex geom ignores the geom's pose and the ray's slant. Its capsule test is right, so this
/// finds the shortest hair-thin capsule along the ray that touches. A ray from inside misses.
template <class T>
void cast_ray_at_convex(SweepProbe<T>& ray, dGeomID convex) {
  constexpr int halvings = 20;
  constexpr auto thinness = dReal(1e-6);  // The capsule's radius, as a share of the geom's size.
  constexpr auto feeler = dReal(0.01);    // The same for the ball that finds the normal.
  std::array<dReal, 6> bounds{};
  dGeomGetAABB(convex, bounds.data());
  const Point low(bounds[0], bounds[2], bounds[4]);
  const Point high(bounds[1], bounds[3], bounds[5]);
  const dReal size = glm::distance(low, high);
  const Point origin(ray.origin);
  const Point way(ray.direction);
  const OwnedGeom hair(dCreateCapsule(nullptr, 1, 1));
  std::array<dReal, 12> turn{};
  dRFromZAxis(turn.data(), way.x, way.y, way.z);
  dGeomSetRotation(hair.get(), turn.data());
  dContactGeom found{};
  const auto touches = [&](dReal from, dReal to, dReal radius) {
    const Point middle = origin + way * ((from + to) / 2);
    dGeomCapsuleSetParams(hair.get(), radius * size, to - from);
    dGeomSetPosition(hair.get(), middle.x, middle.y, middle.z);
    return dCollide(hair.get(), convex, 1, &found, sizeof(found)) > 0;
  };
  const dReal ahead = glm::dot((low + high) / dReal(2) - origin, way);
  dReal clear = (std::max)(ahead - size, dReal(0));
  dReal blocked = (std::min)(ahead + size, static_cast<dReal>(ray.reach));
  if (!(clear < blocked) || touches(0, 0, thinness) || !touches(clear, blocked, thinness)) return;
  for (int i = 0; i < halvings; ++i) {
    const dReal middle = (clear + blocked) / 2;
    (touches(clear, middle, thinness) ? blocked : clear) = middle;
  }
  const dReal before = blocked - feeler * size / 2;
  const Point normal = touches(before, before, feeler) ? glm::normalize(point(found.normal)) : -way;
  ray.record({BasicVec3<T>(way * blocked), BasicVec3<T>(normal), static_cast<T>(blocked)});
}

}  // namespace unwedge::detail::adapter::ode
