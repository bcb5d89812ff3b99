// What the tests of the adapters share.
#pragma once

#include <array>
#include <cstdint>
#include <thread>
#include <unwedge/testing/conformance.hpp>
#include <vector>

#include "support/catch.hpp"
#include "support/vectors.hpp"

using Triangles = std::vector<std::array<std::uint32_t, 3>>;

/// Its side is at x = 0.5.
inline unwedge::Capsule upright() { return {{0, -0.5F, 0}, {0, 0.5F, 0}, 0.5F}; }

template <class Backend>
std::size_t count_overlaps(const Backend& backend, unwedge::LayerMask mask = unwedge::all_layers) {
  std::array<unwedge::Contact, 16> contacts;
  return backend.overlap_capsule(upright(), mask, contacts.data(), contacts.size());
}

/// All three calls must find a surface that faces the origin at x = 2.
template <class Backend>
void check_surface_at_two(const Backend& backend, double margin = 0.005) {
  const unwedge::Hit ray = backend.cast_ray({0, 0, 0}, {1, 0, 0}, 5, unwedge::all_layers).value();
  CHECK(ray.distance == Approx(2).margin(margin));
  CHECK(ray.normal == About(-1, 0, 0, 0.1));
  const unwedge::Hit sweep = backend.cast_capsule(upright(), {1, 0, 0}, 5, unwedge::all_layers).value();
  CHECK(sweep.distance == Approx(1.5).margin(margin));
  CHECK(sweep.normal == About(-1, 0, 0, 0.02));
  CHECK(sweep.point.x == Approx(2).margin(margin));
  CHECK_FALSE(backend.cast_capsule(upright(), {1, 0, 0}, 1.45F, unwedge::all_layers));
  for (const unwedge::Capsule& probe :
       {unwedge::Capsule{{1.6F, -0.5F, 0}, {1.6F, 0.5F, 0}, 0.5F}, unwedge::Capsule{{1.6F, 0, 0}, {1.6F, 0, 0}, 0.5F},
        unwedge::Capsule{{1.6F, 0, 0}, {1, 0.3F, 0.4F}, 0.5F}}) {
    unwedge::Contact contact;
    REQUIRE(backend.overlap_capsule(probe, unwedge::all_layers, &contact, 1) == 1);
    CHECK(contact.depth == Approx(0.1).margin(margin));
    CHECK(contact.normal == About(-1, 0, 0, 0.02));
  }
}

/// A wall for `check_sees_what_blocks`, whose near side is at x = 2.
inline const glm::vec3 wall_center(2.5F, 0, 0);
inline const glm::vec3 wall_half(0.5F, 4, 4);
/// A triangle in that place, which shows the origin its front or its back.
inline std::vector<glm::vec3> sheet(bool front) {
  const float side = front ? 9.0F : -9.0F;
  return {{2, -9, -side}, {2, -9, side}, {2, 9, 0}};
}

/// The rule of every adapter: it sees exactly what blocks its character. The character is `upright()`, without gravity
/// or a guard. `move(velocity, dt)` has the engine move it, and gives its x.
template <class Backend, class Move>
void check_sees_what_blocks(const Backend& backend, bool blocks, const Move& move) {
  unwedge::Contact contact;
  const unwedge::Capsule pressed{{1.7F, -0.5F, 0}, {1.7F, 0.5F, 0}, 0.5F};
  CHECK(backend.cast_ray({0, 0, 0}, {1, 0, 0}, 5, unwedge::all_layers).has_value() == blocks);
  CHECK(backend.cast_capsule(upright(), {1, 0, 0}, 5, unwedge::all_layers).has_value() == blocks);
  CHECK((backend.overlap_capsule(pressed, unwedge::all_layers, &contact, 1) == 1) == blocks);
  float x = 0;
  for (int step = 0; step < 120; ++step) x = move(glm::vec3(3, 0, 0), 1.0F / 60);
  CAPTURE(blocks, x);
  CHECK((blocks ? x > 1 && x < 2 : x > 4));
}

/// Several threads must get the answers that one gets. The world is that of the conformance checks.
template <class Backend>
void check_threads_agree(const Backend& backend) {
  const auto survey = [&] {
    float sum = 0;
    for (int i = 0; i < 20000; ++i) {
      const glm::vec3 from(static_cast<float>(i % 1600) * 0.1F - 80, 3, -12);
      const auto ray = backend.cast_ray(from, {0, 0, 1}, 9, unwedge::all_layers);
      const auto sweep = backend.cast_capsule({from, from, 0.5F}, {0, 0, 1}, 9, unwedge::all_layers);
      sum += (ray ? ray->distance : 0) + (sweep ? sweep->distance : 0);
    }
    return sum;
  };
  const float alone = survey();
  std::array<float, 3> sums{};
  std::vector<std::thread> threads;
  threads.reserve(sums.size());
  for (float& sum : sums) threads.emplace_back([&] { sum = survey(); });
  for (std::thread& thread : threads) thread.join();
  CHECK(alone > 0);
  for (const float sum : sums) CHECK(sum == alone);
}
