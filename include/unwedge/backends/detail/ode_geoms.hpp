// Makes, finds and reads ODE's geoms.
#pragma once

#include <ode/ode.h>

#include <array>
#include <memory>
#include <unwedge/backends/detail/probes.hpp>

namespace unwedge::detail::adapter::ode {

using Point = BasicVec3<dReal>;

inline Point point(const dReal* v) { return {v[0], v[1], v[2]}; }

struct DestroyGeom {
  void operator()(dGeomID geom) const { dGeomDestroy(geom); }
};
using OwnedGeom = std::unique_ptr<dxGeom, DestroyGeom>;

template <class T>
OwnedGeom make_geom(const CapsuleProbe<T>& probe) {
  const Point along(probe.axis.b - probe.axis.a);
  const dReal length = glm::length(along);
  OwnedGeom geom(dCreateCapsule(nullptr, static_cast<dReal>(probe.radius), length));
  const Point center(probe.origin);
  dGeomSetPosition(geom.get(), center.x, center.y, center.z);
  if (length > 0) {
    std::array<dReal, 12> turn{};
    dRFromZAxis(turn.data(), along.x / length, along.y / length, along.z / length);
    dGeomSetRotation(geom.get(), turn.data());
  }
  return geom;
}

/// Calls `visit(geom)` for each enabled geom whose bounds meet those of `query`, in nested spaces too.
template <class Visit>
void for_each_near(dGeomID query, dGeomID space, Visit visit) {
  struct Search {
    dGeomID query;
    Visit& visit;
    static void on_pair(void* data, dGeomID first, dGeomID second) {
      const auto& search = *static_cast<const Search*>(data);
      dGeomID other = first == search.query ? second : first;
      if (dGeomIsSpace(other) != 0) return dSpaceCollide2(search.query, other, data, &on_pair);
      search.visit(other);
    }
  } search{query, visit};
  dSpaceCollide2(query, space, &search, &Search::on_pair);
}

template <class T>
BasicVec3<T> column(dGeomID geom, int index) {
  const dReal* turn = dGeomGetRotation(geom);
  return BasicVec3<T>(Point(turn[index], turn[4 + index], turn[8 + index]));
}

}  // namespace unwedge::detail::adapter::ode
