#include <array>
#include <string>
#include <unwedge/guard.hpp>
#include <unwedge/setup_check.hpp>
#include <unwedge/testing/mock_character.hpp>
#include <unwedge/version.hpp>

#include "rig.hpp"

using namespace c_tests;

namespace {

namespace flag = unwedge::flag;

template <class Value>
constexpr bool agree(int in_c, Value in_cpp) {
  return in_c == static_cast<int>(in_cpp);
}

// The C numbers are frozen, and pass through unconverted.
static_assert(agree(UNWEDGE_FLAG_STEERED, flag::steered) && agree(UNWEDGE_FLAG_CLIPPED, flag::clipped) &&
              agree(UNWEDGE_FLAG_DETOURING, flag::detouring) && agree(UNWEDGE_FLAG_HOPPED, flag::hopped) &&
              agree(UNWEDGE_FLAG_SHIFTED, flag::shifted) && agree(UNWEDGE_FLAG_PUSHED, flag::pushed) &&
              agree(UNWEDGE_FLAG_INPUT_LOCKED, flag::input_locked) &&
              agree(UNWEDGE_FLAG_ESCAPE_STARTED, flag::escape_started) &&
              agree(UNWEDGE_FLAG_ESCAPE_ENDED, flag::escape_ended) && agree(UNWEDGE_FLAG_GAVE_UP, flag::gave_up) &&
              agree(UNWEDGE_FLAG_SUSPENDED, flag::suspended) && agree(UNWEDGE_FLAG_QUERY_CAP, flag::query_cap));
static_assert(agree(UNWEDGE_OUTCOME_TRAPPED, unwedge::Outcome::trapped) &&
              agree(UNWEDGE_OUTCOME_CRUSHED, unwedge::Outcome::crushed) &&
              agree(UNWEDGE_OUTCOME_GAVE_UP, unwedge::Outcome::gave_up) &&
              agree(UNWEDGE_OUTCOME_INVALID_INPUT, unwedge::Outcome::invalid_input));
static_assert(agree(UNWEDGE_MODE_GROUNDED, unwedge::Mode::grounded) &&
              agree(UNWEDGE_MODE_AIRBORNE, unwedge::Mode::airborne) &&
              agree(UNWEDGE_MODE_CLIMBING, unwedge::Mode::climbing) &&
              agree(UNWEDGE_MODE_SWIMMING, unwedge::Mode::swimming) &&
              agree(UNWEDGE_MODE_CUSTOM_3, unwedge::Mode::custom_3) &&
              agree(UNWEDGE_DETAIL_LOW, unwedge::DetailLevel::low));
static_assert(agree(UNWEDGE_ROLE_AGENT, unwedge::Role::agent) && agree(UNWEDGE_ROLE_CLASSIC, unwedge::Role::classic) &&
              agree(UNWEDGE_BODY_DYNAMIC, unwedge::Body::dynamic) &&
              agree(UNWEDGE_ON_CRUSH_REPORT, unwedge::OnCrush::report));

void copy_input(const unwedge::Input& from, unwedge_input& to) {
  to.center = to_c(from.center);
  to.desired_velocity = to_c(from.desired_velocity);
  to.velocity = to_c(from.velocity);
  to.ground_velocity = to_c(from.ground_velocity);
  to.grounded = from.grounded ? 1 : 0;
  to.detail_level = static_cast<uint32_t>(from.detail_level);
  to.stagger = from.stagger;
}

}  // namespace

TEST_CASE("the C input has each field of the one in C++") {
  auto given = sized<unwedge_input>();
  given.jump = 1;
  // A field that is added in C++ stops this from compiling, as a reminder to offer it in C and C#.
  [[maybe_unused]] const auto [center, desired_velocity, velocity, ground_velocity, grounded, dt, distance_to_goal,
                               mode, detail_level, stagger, contacts, contact_count, jump] = from_c(given);
  CHECK(jump);
  CHECK(!grounded);
}

TEST_CASE("the version is the header's") { CHECK(unwedge_version() == UNWEDGE_VERSION); }

TEST_CASE_METHOD(Rig, "a run through C has the answers and the state of C++, bit for bit") {
  const bool pass_contacts = GENERATE(false, true);
  world.add_box({-0.5F, 1.5F, 0}, {0.2F, 1.5F, 9});
  world.add_box({1.05F, 1.25F, 0}, {0.75F, 1.25F, 0.75F});
  world.add_box({5, 1, 0}, {0.5F, 1, 3});
  REQUIRE(unwedge_preset(&settings, UNWEDGE_PRESET_AGENT, 0.5F, 2, 1) == UNWEDGE_OK);
  unwedge::Guard guard{unwedge::Settings::agent(0.5F, 2)};
  unwedge::testing::MockCharacter character(world, {0, 0, 0.1F});
  unwedge::Flags seen = 0;
  for (int frame = 0; frame < 400; ++frame) {
    CAPTURE(frame);
    if (frame == 300) {
      guard.suspend(0.2F);
      guard.resize(0.5F, 1.99F);
      REQUIRE(unwedge_suspend(&state, 0.2F) == UNWEDGE_OK);
      REQUIRE(unwedge_resize(&settings, &state, 0.5F, 1.99F) == UNWEDGE_OK);
    } else if (frame == 340) {
      guard.reset();
      REQUIRE(unwedge_reset(&state) == UNWEDGE_OK);
    }
    unwedge::Input in = character.input({3, 0, 0}, input.dt);
    in.detail_level = frame > 250 ? unwedge::DetailLevel::medium : unwedge::DetailLevel::full;
    in.stagger = 1;
    input.has_goal = frame > 100 ? 1 : 0;
    input.distance_to_goal = 30 - in.center.x;
    if (frame > 100) in.distance_to_goal = input.distance_to_goal;
    std::array<unwedge::Contact, 8> contacts;
    std::array<unwedge_contact, 8> c_contacts{};
    if (pass_contacts) {
      in.contacts = contacts.data();
      constexpr float margin = 0.05F;  // An engine also keeps the contacts that are nearly touching.
      unwedge::Capsule fat = character.capsule();
      fat.radius += margin;
      in.contact_count = world.overlap_capsule(fat, unwedge::all_layers, contacts.data(), contacts.size());
      for (std::size_t i = 0; i < in.contact_count; ++i) {
        contacts[i].depth -= margin;
        c_contacts[i] = c_contact(contacts[i]);
      }
      input.contacts = c_contacts.data();
      input.contact_count = static_cast<uint32_t>(in.contact_count);
    }
    copy_input(in, input);
    const unwedge::Output out = guard.step(world, in);
    REQUIRE(step() == UNWEDGE_OK);
    REQUIRE(same_bytes(output, to_c(out)));
    REQUIRE(std::memcmp(state.bytes, static_cast<const void*>(&guard.state), sizeof guard.state) == 0);
    seen |= out.flags;
    character.move(out, in.dt);
  }
  CHECK((seen & flag::shifted) != 0);
  CHECK((seen & flag::detouring) != 0);
  CHECK((seen & flag::suspended) != 0);
}

TEST_CASE_METHOD(Rig, "the setup check speaks when it does in C++") {
  const bool feet_for_center = GENERATE(false, true);
  unwedge::testing::MockCharacter character(world, {0, 0, 0});
  unwedge::SetupCheck in_cpp;
  auto check = sized<unwedge_setup_check>();
  std::string all_advice;
  for (int frame = 0; frame < 300; ++frame) {
    unwedge::Input in = character.input({3, 0, 0}, input.dt);
    if (feet_for_center) in.center = character.feet();
    copy_input(in, input);
    REQUIRE(step() == UNWEDGE_OK);
    const char* advice = "unset";
    REQUIRE(unwedge_check_setup(&check, &settings, &backend, &input, &output, &advice) == UNWEDGE_OK);
    const char* expected = in_cpp.watch(unwedge::Settings::player(0.5F, 2), world, in, from_c(output));
    REQUIRE((advice == nullptr) == (expected == nullptr));
    if (advice != nullptr) all_advice += advice;
    character.move(in.desired_velocity, in.dt);
  }
  CHECK(all_advice.empty() == !feet_for_center);
}
