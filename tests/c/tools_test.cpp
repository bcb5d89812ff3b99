// The calls beside the step: the unstuck command, the two checks, and the sweep made of overlaps.
#include <cmath>
#include <string>

#include "rig.hpp"

using namespace c_tests;

namespace {

MockWorld& world_in(void* context) { return *static_cast<MockWorld*>(context); }

struct Kit {
  MockWorld world;
  unwedge_backend backend = backend_on(world);
  unwedge_fixture fixture = sized<unwedge_fixture>();
  uint32_t problems = 99;
  char report[4000] = "";

  Kit() {
    fixture.add_box = [](void* self, const unwedge_vec3* center, const unwedge_vec3* half) {
      world_in(self).add_box(from_c(*center), from_c(*half));
    };
    fixture.add_mesh = [](void* self, const unwedge_vec3* vertices, uint32_t vertex_count, const uint32_t* indices,
                          uint32_t triangle_count) {
      std::vector<glm::vec3> corners(vertex_count);
      for (glm::vec3& corner : corners) corner = from_c(*vertices++);
      std::vector<std::array<uint32_t, 3>> triangles(triangle_count);
      std::memcpy(triangles.data(), indices, triangles.size() * sizeof triangles[0]);
      world_in(self).add_mesh(corners, triangles);
    };
  }

  unwedge_result run() { return unwedge_check_backend(&fixture, &backend, &problems, report, sizeof report); }
};

}  // namespace

TEST_CASE_METHOD(Kit, "the kit passes a right backend, and says what it could not check") {
  fixture.units_per_metre = GENERATE(0.0F, 100.0F);
  const bool has_layers = GENERATE(false, true);
  if (has_layers) {
    fixture.add_box_on_layer = [](void* self, const unwedge_vec3* center, const unwedge_vec3* half, uint32_t layer) {
      world_in(self).set_layer(world_in(self).add_box(from_c(*center), from_c(*half)), layer);
    };
  }
  fixture.add_turned_box = [](void* self, const unwedge_vec3* center, const unwedge_vec3* half, const float* turn) {
    world_in(self).add_box(from_c(*center), from_c(*half), glm::quat(turn[3], turn[0], turn[1], turn[2]));
  };
  REQUIRE(run() == UNWEDGE_OK);
  INFO(report);
  CHECK(problems == 0);
  CHECK_THAT(report, ContainsSubstring("no add_moving_box") && ContainsSubstring("no add_trigger"));
  CHECK(std::strstr(report, "add_turned_box") == nullptr);
  CHECK((std::strstr(report, "add_box_on_layer") == nullptr) == has_layers);
}

TEST_CASE_METHOD(Kit, "the kit finds a fault behind each of the fixture's calls") {
  SECTION("a trigger that is solid") { fixture.add_trigger = fixture.add_box; }
  SECTION("the character's own body") {
    fixture.add_character = [](void* self, const unwedge_capsule* own) { world_in(self).add_capsule(from_c(*own)); };
  }
  SECTION("a velocity that is wrong") {
    fixture.add_moving_box = [](void* self, const unwedge_vec3* at, const unwedge_vec3* half, const unwedge_vec3* v) {
      world_in(self).set_velocity(world_in(self).add_box(from_c(*at), from_c(*half)), -from_c(*v));
    };
  }
  SECTION("a world that is emptied at the end") {
    fixture.finish = [](void* self) { world_in(self) = MockWorld(); };
  }
  REQUIRE(unwedge_check_backend(&fixture, &backend, &problems, report, 10) == UNWEDGE_OK);
  CHECK(problems > 0);
  CHECK(std::strlen(report) == 9);
}

TEST_CASE_METHOD(Kit, "the kit refuses bad calls") {
  check_error(unwedge_check_backend(nullptr, &backend, &problems, nullptr, 0), UNWEDGE_ERROR_NULL, "fixture");
  check_error(unwedge_check_backend(&fixture, nullptr, &problems, nullptr, 0), UNWEDGE_ERROR_NULL, "backend");
  check_error(unwedge_check_backend(&fixture, &backend, nullptr, nullptr, 0), UNWEDGE_ERROR_NULL, "problems");
  check_error(unwedge_check_backend(&fixture, &backend, &problems, nullptr, 1), UNWEDGE_ERROR_NULL, "report");
  backend.overlap_capsule = [](void*, const unwedge_capsule*, uint32_t, unwedge_contact*, int32_t n) { return n + 1; };
  check_error(run(), UNWEDGE_ERROR_BACKEND, "overlap_capsule");
  fixture.tolerance = NAN;
  check_error(run(), UNWEDGE_ERROR_VALUE, "fixture.tolerance");
  fixture.add_mesh = nullptr;
  check_error(run(), UNWEDGE_ERROR_NULL, "fixture.add_mesh");
}

TEST_CASE_METHOD(Rig, "the findings of the settings check come by index") {
  auto finding = sized<unwedge_finding>();
  const auto field_at = [&](uint32_t index, float dt = 0.02F) -> std::string {
    REQUIRE(unwedge_check_settings(&settings, dt, index, &finding) == UNWEDGE_OK);
    return finding.field == nullptr ? "none" : finding.field;
  };
  CHECK(field_at(0) == "none");
  CHECK(field_at(0, 0.5F) == "lookahead_time");
  CHECK((finding.invalid == 0 && finding.low == 1 && finding.value < 1 && std::strlen(finding.advice) > 0));
  REQUIRE(unwedge_set(&settings, "ray_count", 99) == UNWEDGE_OK);
  CHECK(field_at(0) == "ray_count");
  CHECK(finding.invalid == 1);
  CHECK(field_at(1) == "none");
  check_error(unwedge_check_settings(&settings, NAN, 0, &finding), UNWEDGE_ERROR_VALUE, "dt");
  check_error(unwedge_check_settings(&settings, 0.02F, 0, nullptr), UNWEDGE_ERROR_NULL, "finding");
}

TEST_CASE_METHOD(Rig, "a sweep needs only the overlap query") {
  backend.cast_ray = nullptr;
  backend.cast_capsule = nullptr;
  const unwedge_capsule capsule{{0, 2, 0}, {0, 3, 0}, 0.5F};
  unwedge_vec3 way{0, -1, 0};
  unwedge_hit hit{};
  const auto sweep = [&](float distance) {
    return unwedge_sweep_from_overlaps(&backend, &capsule, &way, distance, 1, &hit);
  };
  CHECK(sweep(1) == 0);
  REQUIRE(sweep(2) == 1);
  CHECK(hit.distance == Approx(1.5).margin(0.001));
  CHECK(hit.normal.y == 1);
  check_error(-sweep(NAN), UNWEDGE_ERROR_VALUE, "distance");
  backend.overlap_capsule = [](void*, const unwedge_capsule*, uint32_t, unwedge_contact*, int32_t) { return -1; };
  check_error(-sweep(2), UNWEDGE_ERROR_BACKEND, "overlap_capsule");
  way.y = 0;
  check_error(-sweep(2), UNWEDGE_ERROR_VALUE, "direction");
  backend.overlap_capsule = nullptr;
  check_error(-sweep(2), UNWEDGE_ERROR_NULL, "overlap_capsule");
}

TEST_CASE_METHOD(Rig, "the unstuck command gives the latest place that the game allows") {
  auto unstuck = sized<unwedge_unstuck>();
  unwedge_vec3 center{12, 1, 0};
  uint32_t found = 9;
  const auto ask = [&](unwedge_can_stand veto) {
    return unwedge_unstuck_request(&unstuck, &settings, &backend, veto, &center, &found);
  };
  CHECK((ask(nullptr) == UNWEDGE_OK && found == 0));
  for (const float x : {0.0F, 3.0F, 6.0F, 9.0F}) {
    input.center.x = x;
    REQUIRE(step() == UNWEDGE_OK);
    REQUIRE(unwedge_unstuck_watch(&unstuck, &settings, &backend, &input, &output) == UNWEDGE_OK);
  }
  check_error(ask([](void*, const unwedge_vec3*) { return -1; }), UNWEDGE_ERROR_BACKEND, "can_stand");
  REQUIRE(ask([](void*, const unwedge_vec3* place) { return place->x < 7 ? 1 : 0; }) == UNWEDGE_OK);
  CHECK(found == 1);
  CHECK(from_c(center) == glm::vec3(6, 1, 0));
  center.x = NAN;
  check_error(ask(nullptr), UNWEDGE_ERROR_VALUE, "center");
  check_error(unwedge_unstuck_watch(nullptr, &settings, &backend, &input, &output), UNWEDGE_ERROR_NULL, "unstuck");
}
