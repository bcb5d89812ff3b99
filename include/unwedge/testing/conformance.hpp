// Checks a backend against the contract, with no test framework. Supply a fixture round an empty world:
//
//   void add_box(vec3 center, vec3 half);  // static, along the world's axes
//   void add_mesh(const std::vector<vec3>& vertices, const std::vector<std::array<std::uint32_t, 3>>& triangles);
//   MyBackend backend();                   // called once, after everything was added; may return a reference
//
// Each of these, if the fixture has it, turns on one more check:
//
//   void add_character(const Capsule&);  // the body that the backend must leave out
//   void add_trigger(vec3 center, vec3 half);
//   void add_box_on_layer(vec3 center, vec3 half, std::uint32_t layer);
//   void add_moving_box(vec3 center, vec3 half, vec3 velocity);  // the world is not stepped
//   void add_turned_box(vec3 center, vec3 half, glm::quat rotation);
#pragma once

#include <type_traits>
#include <unwedge/backend.hpp>
#include <unwedge/testing/conformance_report.hpp>
#include <unwedge/testing/detail/conformance_checks.hpp>

namespace unwedge::testing {

/// Fills the fixture's world and lists what its backend does wrong. `T` is the backend's scalar.
template <class T = float, class Fixture>
ConformanceReport check_backend(Fixture& fixture, const ConformanceOptions& options = {}) {
  namespace checks = detail::conformance;
  ConformanceReport report;
  const auto metre = static_cast<T>(options.units_per_metre);
  const checks::Extras extras = checks::build_course(fixture, metre, report);
  const auto& backend = fixture.backend();
  using Backend = std::decay_t<decltype(backend)>;
  if constexpr (unwedge::detail::require_backend<Backend, T>()) {
    checks::Examiner<Backend, T> examiner(backend, options, report);
    checks::check_casts(examiner);
    checks::check_capsule_convention(examiner);
    checks::check_overlaps(examiner);
    checks::check_full_buffer(examiner);
    checks::check_extras(examiner, extras);
    if (report.passed()) {  // These would report a plainer fault again, under another name.
      checks::check_near_neighbours(examiner);
      checks::check_deep_overlaps(examiner);
      checks::check_points_beside_a_step(examiner);
      checks::check_slanted_faces(examiner, extras);
      checks::check_mesh_corner(examiner);
    }
    if constexpr (unwedge::detail::has_cast_rays<Backend, T>) checks::check_batch(examiner);
  }
  return report;
}

}  // namespace unwedge::testing
