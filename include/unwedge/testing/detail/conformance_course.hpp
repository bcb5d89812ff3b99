// The obstacles of the conformance checks, in metres. Each has a site of its own, out of the others' reach.
#pragma once

#include <array>
#include <cstdint>
#include <glm/gtc/quaternion.hpp>
#include <type_traits>
#include <unwedge/testing/detail/conformance_examiner.hpp>
#include <utility>
#include <vector>

namespace unwedge::testing::detail::conformance {

enum class Site : std::uint8_t { box, mesh, row, crowd, character, trigger, layered, moving, corner, turned };

/// Off every axis, so that a point in a body's own frame is not right by chance.
inline Point at(Site site) { return {20.0 * static_cast<int>(site) - 70.0, 3.0, -7.0}; }

/// Every lone box, and the mesh, is a cube of this half size.
inline constexpr double half_size = 1.0;
/// The row is three cubes along Z, this far apart.
inline constexpr double row_spacing = 3.0;
/// The crowd is six cubes round its site, which leave these gaps to it along +X, -X, +Y, -Y, +Z and -Z.
inline constexpr std::array<double, 6> crowd_gaps{1.4, 1.3, 1.05, 1.45, 1.25, 1.35};
inline constexpr std::uint32_t marked_layer = 5;
inline Point marked_velocity() { return {1.0, -2.0, 3.0}; }

/// The corner is two upright walls that meet at its site, at 74 degrees, and face each other across +X.
inline std::array<Point, 2> corner_normals() { return {Point(0.6, 0, 0.8), Point(0.6, 0, -0.8)}; }

/// Of the turned box and of the strip, about no axis of the world.
inline glm::dquat turn() { return glm::angleAxis(0.6, glm::normalize(Point(1, 2, 3))); }

/// The strip is two triangles, 2 m wide and 60 m long, so most of their bounds is empty. This is a place on it.
inline Point on_strip(double across, double along) { return Point(9, 3, 60) + turn() * Point(across, 0, along); }
inline constexpr double strip_half_length = 30.0;

/// +X, -X, +Y, -Y, +Z, -Z.
inline Point side(std::size_t index) {
  Point direction(0.0);
  direction[static_cast<glm::length_t>(index / 2)] = index % 2 == 0 ? 1.0 : -1.0;
  return direction;
}

/// Which of the optional sites were built.
struct Extras {
  bool character = false;
  bool trigger = false;
  bool layered = false;
  bool moving = false;
  bool turned = false;
};

/// Calls `add(fixture)` if that compiles; else notes the call as skipped.
template <class Fixture, class Add>
bool add_if_offered(Fixture& fixture, const char* name, ConformanceReport& report, const Add& add) {
  if constexpr (std::is_invocable_v<Add, Fixture&>) {
    add(fixture);
  } else {
    report.skipped.emplace_back(name);
  }
  return std::is_invocable_v<Add, Fixture&>;
}

template <class Fixture, class T>
Extras build_course(Fixture& fixture, T metre, ConformanceReport& report) {
  using Vec3 = BasicVec3<T>;
  const auto scaled = [&](Point point) { return Vec3(point) * metre; };
  const Vec3 half = scaled(Point(half_size));
  fixture.add_box(scaled(at(Site::box)), half);

  std::vector<Vec3> corners;
  for (unsigned i = 0; i < 8; ++i) {
    const Point bits((i >> 2U) & 1U, (i >> 1U) & 1U, i & 1U);
    corners.push_back(scaled(at(Site::mesh) + (bits * 2.0 - 1.0) * half_size));
  }
  std::vector<std::array<std::uint32_t, 3>> faces{{0, 1, 3}, {0, 3, 2}, {4, 6, 7}, {4, 7, 5}, {0, 4, 5}, {0, 5, 1},
                                                  {2, 3, 7}, {2, 7, 6}, {0, 2, 6}, {0, 6, 4}, {1, 5, 7}, {1, 7, 3}};
  // The corner and the strip are in the same mesh, because a fixture need not hold more than one.
  for (const Point offset : {Point(0, -3, 0), Point(0, 3, 0), Point(4, 0, -3), Point(4, 0, 3)}) {
    corners.push_back(scaled(at(Site::corner) + offset));
  }
  for (const double along : {-strip_half_length, strip_half_length}) {
    for (const double across : {-1.0, 1.0}) corners.push_back(scaled(on_strip(across, along)));
  }
  faces.insert(faces.end(), {{8, 10, 9}, {8, 9, 11}, {12, 14, 15}, {12, 15, 13}});
  fixture.add_mesh(corners, faces);

  // The middle one first: neither the first added nor the last is the nearest from both ends.
  for (const double place : {0.0, -1.0, 1.0})
    fixture.add_box(scaled(at(Site::row) + Point(0, 0, place * row_spacing)), half);
  for (std::size_t i = 0; i < crowd_gaps.size(); ++i) {
    fixture.add_box(scaled(at(Site::crowd) + side(i) * (crowd_gaps[i] + half_size)), half);
  }

  const BasicCapsule<T> character{scaled(at(Site::character) - Point(0, 0.5, 0)),
                                  scaled(at(Site::character) + Point(0, 0.5, 0)), metre / 2};
  Extras extras;
  extras.character = add_if_offered(
      fixture, "add_character", report,
      [&](auto& world) -> decltype(void(world.add_character(character))) { world.add_character(character); });
  extras.trigger =
      add_if_offered(fixture, "add_trigger", report, [&](auto& world) -> decltype(void(world.add_trigger(half, half))) {
        world.add_trigger(scaled(at(Site::trigger)), half);
      });
  extras.layered = add_if_offered(fixture, "add_box_on_layer", report,
                                  [&](auto& world) -> decltype(void(world.add_box_on_layer(half, half, marked_layer))) {
                                    world.add_box_on_layer(scaled(at(Site::layered)), half, marked_layer);
                                    world.add_box_on_layer(scaled(at(Site::layered) + Point(0, 0, -row_spacing)), half,
                                                           marked_layer + 1);
                                  });
  extras.moving = add_if_offered(fixture, "add_moving_box", report,
                                 [&](auto& world) -> decltype(void(world.add_moving_box(half, half, half))) {
                                   world.add_moving_box(scaled(at(Site::moving)), half, scaled(marked_velocity()));
                                 });
  const glm::qua<T> rotation(turn());
  extras.turned = add_if_offered(fixture, "add_turned_box", report,
                                 [&](auto& world) -> decltype(void(world.add_turned_box(half, half, rotation))) {
                                   world.add_turned_box(scaled(at(Site::turned)), half, rotation);
                                 });
  return extras;
}

}  // namespace unwedge::testing::detail::conformance
