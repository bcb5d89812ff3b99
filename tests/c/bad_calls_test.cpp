#include <cmath>

#include "rig.hpp"

using namespace c_tests;

TEST_CASE_METHOD(Rig, "each null pointer is named") {
  constexpr unwedge_result null = UNWEDGE_ERROR_NULL;
  double value = 0;
  const char* advice = nullptr;
  auto check = sized<unwedge_setup_check>();
  check_error(unwedge_preset(nullptr, 0, 0.5F, 2, 1), null, "settings");
  check_error(unwedge_set(&settings, nullptr, 1), null, "name");
  check_error(unwedge_set(nullptr, "skin", 1), null, "settings");
  check_error(unwedge_get(&settings, "skin", nullptr), null, "value");
  check_error(unwedge_get(&settings, nullptr, &value), null, "name");
  check_error(unwedge_get(nullptr, "skin", &value), null, "settings");
  check_error(unwedge_reset(nullptr), null, "state");
  check_error(unwedge_resize(nullptr, &state, 0.5F, 1), null, "settings");
  check_error(unwedge_suspend(nullptr, 1), null, "state");
  check_error(unwedge_step(nullptr, &state, &backend, &input, &output), null, "settings");
  check_error(unwedge_resize(&settings, nullptr, 0.5F, 1), null, "state");
  check_error(unwedge_step(&settings, &state, nullptr, &input, &output), null, "backend");
  check_error(unwedge_step(&settings, nullptr, &backend, &input, &output), null, "state");
  check_error(unwedge_step(&settings, &state, &backend, nullptr, &output), null, "input");
  check_error(unwedge_step(&settings, &state, &backend, &input, nullptr), null, "output");
  check_error(unwedge_check_setup(nullptr, &settings, &backend, &input, &output, &advice), null, "check");
  check_error(unwedge_check_setup(&check, &settings, &backend, &input, nullptr, &advice), null, "output");
  check_error(unwedge_check_setup(&check, &settings, nullptr, &input, &output, &advice), null, "backend");
  check_error(unwedge_check_setup(&check, &settings, &backend, &input, &output, nullptr), null, "advice");
  input.contact_count = 1;
  check_error(step(), null, "input.contacts");
  backend.overlap_capsule = nullptr;
  check_error(step(), null, "backend.overlap_capsule");
  backend.cast_capsule = nullptr;
  check_error(step(), null, "backend.cast_capsule");
  backend.cast_ray = nullptr;
  check_error(step(), null, "backend.cast_ray");
}

TEST_CASE_METHOD(Rig, "each wrong size is named") {
  const std::pair<uint32_t*, const char*> sizes[] = {{&settings.size, "settings.size"},
                                                     {&state.size, "state.size"},
                                                     {&backend.size, "backend.size"},
                                                     {&backend.hit_size, "backend.hit_size"},
                                                     {&backend.contact_size, "backend.contact_size"},
                                                     {&input.size, "input.size"},
                                                     {&output.size, "output.size"}};
  for (const auto& [size, name] : sizes) {
    const uint32_t right = *size;
    for (const uint32_t wrong : {0U, right - 8, right + 8, UINT32_MAX}) {
      *size = wrong;
      check_error(step(), UNWEDGE_ERROR_SIZE, name);
    }
    *size = right;
    CHECK(step() == UNWEDGE_OK);
  }
}

TEST_CASE_METHOD(Rig, "opaque bytes from elsewhere are refused") {
  state.stamp = 0xCDCDCDCD;
  check_error(step(), UNWEDGE_ERROR_BYTES, "state");
  settings = sized<unwedge_settings>();
  check_error(step(), UNWEDGE_ERROR_BYTES, "unwedge_preset");
}

TEST_CASE_METHOD(Rig, "a refused step keeps the state, and lets the character walk on") {
  REQUIRE(step() == UNWEDGE_OK);
  const unwedge_state before = state;
  unwedge_result code = UNWEDGE_ERROR_VALUE;
  const char* words = "";
  const unwedge_contact contacts[UNWEDGE_MAX_CONTACTS + 1] = {};
  SECTION("no time") {
    input.dt = 0;
    words = "input.dt";
  }
  SECTION("a mode that would wrap round in a byte") {
    input.mode = 256;
    words = "input.mode";
  }
  SECTION("too many contacts") {
    input.contacts = contacts;
    input.contact_count = UNWEDGE_MAX_CONTACTS + 1;
    words = "input.contact_count";
  }
  SECTION("a setting out of range") {
    REQUIRE(unwedge_set(&settings, "ray_count", 99) == UNWEDGE_OK);
    words = "settings.ray_count";
  }
  SECTION("a query that fails, or overflows") {
    static int32_t answer = 0;
    answer = GENERATE(-1, 1000);
    backend.overlap_capsule = [](void*, const unwedge_capsule*, uint32_t, unwedge_contact*, int32_t) { return answer; };
    input.center.x = 30;  // After a teleport it has to look.
    code = UNWEDGE_ERROR_BACKEND;
    words = "backend.overlap_capsule";
  }
  check_error(step(), code, words);
  CHECK(same_bytes(state, before));
  CHECK(output.outcome == UNWEDGE_OUTCOME_INVALID_INPUT);
  CHECK(from_c(output.velocity) == glm::vec3(3, 0, 0));
}

TEST_CASE_METHOD(Rig, "numbers that make no sense change nothing") {
  const unwedge_settings before = settings;
  check_error(unwedge_preset(&settings, 4, 0.5F, 2, 1), UNWEDGE_ERROR_VALUE, "preset");
  check_error(unwedge_preset(&settings, 0, NAN, 2, 1), UNWEDGE_ERROR_VALUE, "radius");
  check_error(unwedge_preset(&settings, 0, 0.5F, 2, 0), UNWEDGE_ERROR_VALUE, "units_per_metre");
  check_error(unwedge_resize(&settings, &state, 0.5F, 0.5F), UNWEDGE_ERROR_VALUE, "height");
  check_error(unwedge_suspend(&state, NAN), UNWEDGE_ERROR_VALUE, "seconds");
  CHECK(same_bytes(settings, before));
  CHECK(same_bytes(state, sized<unwedge_state>()));
  input.desired_velocity.x = NAN;
  check_error(step(), UNWEDGE_ERROR_VALUE, "input.desired_velocity");
  CHECK(from_c(output.velocity) == glm::vec3(0));
}
