// The conformance kit for C. It has a file of its own, so that a game that does not call it links no heap or strings.
#include <unwedge/c/unwedge.h>

#include <algorithm>
#include <array>
#include <string>
#include <unwedge/c/detail/callbacks.hpp>
#include <unwedge/detail/world/validate.hpp>
#include <unwedge/testing/conformance.hpp>
#include <vector>

namespace unwedge::detail::c {
namespace {

using Point = BasicVec3<float>;

/// Lends a C struct to the call in which it stands.
template <class Struct>
const Struct* lent(const Struct& value) {
  return &value;
}

/// The kit learns at compile time which calls a fixture has. What must not be seen can simply be left out, though.
template <bool has_layers, bool has_movers, bool has_turns>
struct Fixture {
  const unwedge_fixture& calls;
  const CallbackBackend& queries;
  void* context;

  void add_box(Point center, Point half) const { calls.add_box(context, lent(to_c(center)), lent(to_c(half))); }

  void add_mesh(const std::vector<Point>& vertices, const std::vector<std::array<std::uint32_t, 3>>& triangles) const {
    std::vector<unwedge_vec3> corners(vertices.size());
    std::transform(vertices.begin(), vertices.end(), corners.begin(), [](Point corner) { return to_c(corner); });
    std::vector<std::uint32_t> indices;
    for (const auto& triangle : triangles) indices.insert(indices.end(), triangle.begin(), triangle.end());
    calls.add_mesh(context, corners.data(), static_cast<std::uint32_t>(corners.size()), indices.data(),
                   static_cast<std::uint32_t>(triangles.size()));
  }

  void add_character(const Capsule& capsule) const {
    if (calls.add_character != nullptr) calls.add_character(context, lent(to_c(capsule)));
  }

  void add_trigger(Point center, Point half) const {
    if (calls.add_trigger != nullptr) calls.add_trigger(context, lent(to_c(center)), lent(to_c(half)));
  }

  template <bool offered = has_layers>
  std::enable_if_t<offered> add_box_on_layer(Point center, Point half, std::uint32_t layer) const {
    calls.add_box_on_layer(context, lent(to_c(center)), lent(to_c(half)), layer);
  }

  template <bool offered = has_movers>
  std::enable_if_t<offered> add_moving_box(Point center, Point half, Point velocity) const {
    calls.add_moving_box(context, lent(to_c(center)), lent(to_c(half)), lent(to_c(velocity)));
  }

  template <class Quaternion, bool offered = has_turns>
  std::enable_if_t<offered> add_turned_box(Point center, Point half, const Quaternion& turn) const {
    const float rotation[] = {turn.x, turn.y, turn.z, turn.w};
    calls.add_turned_box(context, lent(to_c(center)), lent(to_c(half)), rotation);
  }

  const CallbackBackend& backend() const {
    if (calls.finish != nullptr) calls.finish(context);
    return queries;
  }
};

/// Returns `use` of the condition as a constant.
template <class Use>
testing::ConformanceReport either(bool condition, const Use& use) {
  return condition ? use(std::true_type()) : use(std::false_type());
}

testing::ConformanceReport examine(const unwedge_fixture& calls, const CallbackBackend& queries, void* context) {
  testing::ConformanceOptions options;
  if (calls.units_per_metre != 0.0F) options.units_per_metre = calls.units_per_metre;
  if (calls.tolerance != 0.0F) options.tolerance = calls.tolerance;
  auto report = either(calls.add_box_on_layer != nullptr, [&](auto layers) {
    return either(calls.add_moving_box != nullptr, [&](auto movers) {
      return either(calls.add_turned_box != nullptr, [&](auto turns) {
        Fixture<decltype(layers)::value, decltype(movers)::value, decltype(turns)::value> fixture{calls, queries,
                                                                                                  context};
        return testing::check_backend(fixture, options);
      });
    });
  });
  if (calls.add_character == nullptr) report.skipped.emplace_back("add_character");
  if (calls.add_trigger == nullptr) report.skipped.emplace_back("add_trigger");
  return report;
}

unwedge_result check_fixture(const unwedge_fixture* fixture) {
  constexpr float most = 1e6F;
  if (const unwedge_result error = check_struct(fixture, "fixture"); error != UNWEDGE_OK) return error;
  if (fixture->add_box == nullptr) return fail_null("fixture.add_box");
  if (fixture->add_mesh == nullptr) return fail_null("fixture.add_mesh");
  if (!between(fixture->units_per_metre, 0.0F, most)) return fail_range("fixture.", "units_per_metre");
  return between(fixture->tolerance, 0.0F, most) ? UNWEDGE_OK : fail_range("fixture.", "tolerance");
}

}  // namespace
}  // namespace unwedge::detail::c

unwedge_result UNWEDGE_CALL unwedge_check_backend(const unwedge_fixture* fixture, const unwedge_backend* backend,
                                                  uint32_t* problems, char* report, uint32_t capacity) {
  namespace c = unwedge::detail::c;
  if (problems == nullptr) return c::fail_null("problems");
  if (report == nullptr && capacity > 0) return c::fail_null("report");
  unwedge_result error = c::check_fixture(fixture);
  if (error == UNWEDGE_OK) error = c::check_backend(backend);
  if (error != UNWEDGE_OK) return error;

  const c::CallbackBackend queries(*backend);
  const auto found = c::examine(*fixture, queries, backend->context);
  error = queries.result();
  if (error != UNWEDGE_OK) return error;
  *problems = static_cast<uint32_t>(found.problems.size());
  if (capacity > 0) report[found.text().copy(report, capacity - 1)] = '\0';
  return UNWEDGE_OK;
}
