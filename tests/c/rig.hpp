// A character on the mock world, with all that the C interface needs to step it.
#pragma once

#include <unwedge/c/unwedge.h>

#include <cstring>
#include <unwedge/c/detail/convert.hpp>
#include <unwedge/testing/mock_world.hpp>
#include <vector>

#include "support/catch.hpp"

namespace c_tests {

using unwedge::detail::c::from_c;
using unwedge::detail::c::to_c;
using unwedge::testing::MockWorld;

template <class Struct>
Struct sized() {
  Struct made{};
  made.size = sizeof made;
  return made;
}

template <class Struct>
bool same_bytes(const Struct& a, const Struct& b) {
  return std::memcmp(static_cast<const void*>(&a), static_cast<const void*>(&b), sizeof a) == 0;
}

inline unwedge_contact c_contact(const unwedge::Contact& c) {
  return {to_c(c.point), to_c(c.normal), c.depth, to_c(c.velocity), c.layer, c.loose ? 1U : 0U, c.body, 0};
}

inline int32_t report(const std::optional<unwedge::Hit>& hit, unwedge_hit* out) {
  if (!hit) return 0;
  *out = to_c(*hit);
  return 1;
}

inline unwedge_backend backend_on(MockWorld& world) {
  auto backend = sized<unwedge_backend>();
  backend.hit_size = sizeof(unwedge_hit);
  backend.contact_size = sizeof(unwedge_contact);
  backend.context = &world;
  backend.cast_ray = [](void* self, const unwedge_vec3* origin, const unwedge_vec3* way, float distance, uint32_t mask,
                        unwedge_hit* hit) {
    return report(static_cast<MockWorld*>(self)->cast_ray(from_c(*origin), from_c(*way), distance, mask), hit);
  };
  backend.cast_capsule = [](void* self, const unwedge_capsule* capsule, const unwedge_vec3* way, float distance,
                            uint32_t mask, unwedge_hit* hit) {
    return report(static_cast<MockWorld*>(self)->cast_capsule(from_c(*capsule), from_c(*way), distance, mask), hit);
  };
  backend.overlap_capsule = [](void* self, const unwedge_capsule* capsule, uint32_t mask, unwedge_contact* out,
                               int32_t capacity) {
    std::vector<unwedge::Contact> found(static_cast<std::size_t>(capacity));
    found.resize(static_cast<MockWorld*>(self)->overlap_capsule(from_c(*capsule), mask, found.data(), found.size()));
    for (const unwedge::Contact& contact : found) *out++ = c_contact(contact);
    return static_cast<int32_t>(found.size());
  };
  return backend;
}

/// It stands on a floor, and wants to walk along X.
struct Rig {
  MockWorld world;
  unwedge_settings settings = sized<unwedge_settings>();
  unwedge_state state = sized<unwedge_state>();
  unwedge_backend backend = backend_on(world);
  unwedge_input input = sized<unwedge_input>();
  unwedge_output output = sized<unwedge_output>();

  Rig() {
    world.add_box({0, -1, 0}, {50, 1, 50});
    REQUIRE(unwedge_preset(&settings, UNWEDGE_PRESET_PLAYER, 0.5F, 2, 1) == UNWEDGE_OK);
    input.center = {0, 1, 0};
    input.desired_velocity = {3, 0, 0};
    input.grounded = 1;
    input.dt = 1.0F / 60;
  }
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;

  unwedge_result step() { return unwedge_step(&settings, &state, &backend, &input, &output); }
};

/// The call gave this code, and a message with these words.
inline void check_error(unwedge_result result, unwedge_result code, const char* words) {
  CAPTURE(words);
  CHECK(result == code);
  CHECK_THAT(unwedge_last_error(), ContainsSubstring(words));
}

}  // namespace c_tests
