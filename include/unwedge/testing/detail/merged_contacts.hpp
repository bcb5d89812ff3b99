// One push-out for a whole mesh, which is all that PhysX's `computePenetration` and Unity's give.
#pragma once

#include <cmath>
#include <unwedge/testing/detail/geometry.hpp>
#include <unwedge/testing/detail/scene.hpp>
#include <variant>

namespace unwedge::testing::detail {

/// As `Scene::overlap`, but with at most one `Touch` for each mesh. Along each of the world's axes the push-out is
/// the furthest that any triangle asks for, or midway between two opposite ones. Where they cancel there is none.
template <class Report>
void overlap_merged(const Scene& scene, const Rounded& capsule, Filter filter, const Report& report) {
  constexpr double rounding = 1e-6;  // Of a normal that comes from float corners.
  const SceneBody* mesh = nullptr;
  Vec least(0);
  Vec most(0);
  const auto finish_mesh = [&] {
    Vec push = least + most;
    for (glm::length_t i = 0; i < 3; ++i) {
      if (least[i] < 0 && most[i] > 0) push[i] /= 2;
    }
    least = most = Vec(0);
    const double depth = norm(push);
    if (depth <= negligible * capsule.radius) return;
    // Those engines give no point either, so their backends take the capsule's furthest one, pushed out.
    const Vec normal = push / depth;
    const Segment& axis = capsule.axis;
    const Vec end = glm::dot(axis.b - axis.a, normal) < 0 ? axis.b : axis.a;
    report(Touch{end + normal * (depth - capsule.radius), normal, depth, mesh});
  };
  scene.overlap(capsule, filter, [&](const Touch& touch) {
    if (!std::holds_alternative<Mesh>(touch.body->shape)) return report(touch);
    if (touch.body != mesh) finish_mesh();
    mesh = touch.body;
    for (glm::length_t i = 0; i < 3; ++i) {
      // Rounding across a face's normal must not count as a push the other way.
      const double along = std::abs(touch.normal[i]) > rounding ? touch.normal[i] * touch.amount : 0;
      least[i] = min_of(least[i], along);
      most[i] = max_of(most[i], along);
    }
  });
  finish_mesh();
}

}  // namespace unwedge::testing::detail
