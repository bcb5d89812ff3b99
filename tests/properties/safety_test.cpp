// The promises, on seeded random worlds. Each test also shows that its trials made the guard act.
#include <algorithm>
#include <cstdio>
#include <string>

#include "harness/audit.hpp"
#include "harness/seeds.hpp"
#include "harness/trials.hpp"
#include "support/catch.hpp"

namespace {

using namespace properties;
using glm::vec3;

using Rule = std::function<std::string(const Moment&)>;

/// Fails the test at the first step that the audit or `rule` objects to. Returns where the feet end.
vec3 run_audited(const Trial& trial, Actions& actions, const Rule& rule = nullptr, Quirk quirk = Quirk::none,
                 const Frame& frame = {}) {
  Audit audit(trial);
  bool failed = false;
  const auto observe = [&](const Moment& moment) {
    actions.add(moment.out);
    if (is_one_seed()) std::puts(describe(moment).c_str());
    const std::string harm = audit.harm_in(moment) + (rule ? rule(moment) : "");
    if (!harm.empty() && !failed) FAIL_CHECK(harm << "\n" << describe(moment));
    failed = failed || !harm.empty();
  };
  return run(trial, make_guard(trial.choice(), frame), observe, quirk);
}

Actions run_all(Trial (*make)(std::uint64_t), std::uint64_t count, const Rule& rule = nullptr,
                Quirk quirk = Quirk::none, const Frame& frame = {}) {
  Actions actions;
  for (const std::uint64_t seed : seeds(count)) {
    CAPTURE(seed, to_string(quirk), frame.name);
    run_audited(make(seed), actions, rule, quirk, frame);
  }
  return actions;
}

vec3 end_of_shift(const Moment& moment) { return moment.in.center + moment.out.displacement; }

/// For trials on ground at y = 0 beside a drop. Those in which the character falls with no help prove nothing.
Actions check_ground_is_kept(Trial (*make)(std::uint64_t), std::uint64_t count) {
  Actions actions;
  std::uint64_t stayed_up_bare = 0;
  for (const std::uint64_t seed : seeds(count)) {
    CAPTURE(seed);
    const Trial trial = make(seed);
    if (run(trial, no_help, nullptr).y < -0.5F) continue;
    ++stayed_up_bare;
    CHECK(run_audited(trial, actions).y > -0.5F);
  }
  CHECK(stayed_up_bare > count / 4);
  return actions;
}

/// Where faces bear the capsule, it cannot sink a little, however it is moved sideways. The depth covers the skin, and
/// the fall of one step.
std::string support_is_real(const Moment& moment) {
  if (!moment.out.supported) return "";
  const float depth = 0.4F + std::max(-moment.in.velocity.y, 0.0F) * moment.in.dt;
  const unwedge::Capsule capsule = moment.character.capsule();
  for (int x = -4; x <= 4; ++x) {
    for (int z = -4; z <= 4; ++z) {
      const vec3 sunk = vec3(x, -8, z) * (depth / 8);
      if (moment.world.penetration({capsule.a + sunk, capsule.b + sunk, capsule.radius}) == 0) {
        return "supported by faces that do not bear the character";
      }
    }
  }
  return "";
}

}  // namespace

TEST_CASE("no answer does harm in rubble") {
  const Actions actions = run_all(rubble, 300);
  CHECK(actions.steers > 100);
  CHECK(actions.hops > 10);
  CHECK(actions.shifts > 100);
}

TEST_CASE("no answer does harm in rubble, whatever the engine's quirk") {
  const Quirk quirk = GENERATE(from_range(all_quirks.begin() + 1, all_quirks.end()));
  CHECK(run_all(rubble, 60, nullptr, quirk).shifts > 10);
}

TEST_CASE("no answer does harm in rubble, in any frame") {
  const Frame frame = GENERATE(from_range(all_frames.begin() + 1, all_frames.end()));
  CHECK(run_all(rubble, 60, nullptr, Quirk::none, frame).shifts > 10);
}

TEST_CASE("no displacement leaves a cell, through a thin wall, a one-sided wall or a slit") {
  const auto inside = [](vec3 center) { return std::max(std::abs(center.x), std::abs(center.z)) < cell_half; };
  const Rule stays_in = [&](const Moment& moment) {
    return inside(moment.in.center) && !inside(end_of_shift(moment)) ? "a displacement left the cell" : "";
  };
  const Actions actions = run_all(cell, 60, stays_in, GENERATE(from_range(all_quirks)));
  CHECK(actions.shifts > 10);
  CHECK(actions.trapped > 0);
}

TEST_CASE("no displacement goes back through a door that has closed") {
  const Rule stays_beyond = [](const Moment& moment) {
    return moment.in.center.x > 0 && end_of_shift(moment).x < 0 ? "a displacement went back through the door" : "";
  };
  CHECK(run_all(closed_door, 40, stays_beyond, GENERATE(from_range(all_quirks))).trapped > 0);
}

TEST_CASE("no displacement ends over a drop when there is ground in reach") {
  const Rule ends_on_ground = [](const Moment& moment) {
    return moment.out.displacement != vec3(0) && end_of_shift(moment).x > 0 ? "a displacement ends over the drop" : "";
  };
  CHECK(run_all(brink, 60, ends_on_ground).shifts > 50);

  // A count of shifts would only count the seeds that leave the centre outside the wall: from inside it, every way
  // crosses a surface. So each of those must be freed, and each of the others reported.
  for (const std::uint64_t seed : seeds(60)) {
    CAPTURE(seed);
    bool in_the_wall = false;
    const Rule notes_the_centre = [&](const Moment& moment) {
      in_the_wall = in_the_wall || moment.world.penetration({moment.in.center, moment.in.center, 1e-3F}) > 0;
      return ends_on_ground(moment);
    };
    Actions actions;
    run_audited(brink_in_a_wall(seed), actions, notes_the_centre);
    CHECK((in_the_wall ? actions.trapped : actions.shifts) > 0);
  }
}

TEST_CASE("steering walks nobody off a ledge that they were not heading for") {
  CHECK(check_ground_is_kept(walkway, 600).steers > 100);
}

TEST_CASE("no answer takes a character off a bridge that it would have stayed on") {
  const Actions actions = check_ground_is_kept(bridge, 300);
  CHECK(actions.steers > 100);
  CHECK(actions.shifts > 0);
}

TEST_CASE("no shift ends on a rim") {
  const Rule ends_well_on = [](const Moment& moment) {
    const bool on_the_rim = end_of_shift(moment).x > -moment.character.settings().radius / 4;
    return moment.out.displacement != vec3(0) && on_the_rim ? "a shift ends on the rim" : "";
  };
  const Actions actions = run_all(rim, 100, ends_well_on);
  CHECK(actions.shifts + actions.steers > 0);
}

TEST_CASE("lifts do not chain up a ribbed slope") {
  const Rule stays_low = [](const Moment& moment) {
    return moment.out.impulse != vec3(0) && moment.character.feet().y > 0.3F ? "a lift from a rib" : "";
  };
  run_all(ribbed_slope, 100, stays_low);
  CHECK(run_all(kerb, 10).hops >= 10);
}

TEST_CASE("other characters give no support, and no lift") {
  const Actions actions = run_all(crowd, 60);
  CHECK(actions.supports + actions.hops == 0);
}

TEST_CASE("escapes do not climb a chimney") { CHECK(run_all(chimney, 100, support_is_real).supports > 0); }

TEST_CASE("a shaft that the capsule fits through gives no support, so nobody climbs it or hangs in it") {
  for (const std::uint64_t seed : seeds(150)) {
    CAPTURE(seed);
    const Trial trial = shaft(seed);
    const float jump = trial.body.jump_speed * trial.body.jump_speed / (2 * trial.body.gravity);
    const Rule stays_low = [&](const Moment& moment) {
      if (moment.character.feet().y > std::max(trial.feet.y, jump) + 0.1F) return "the shaft was climbed";
      return moment.out.supported && !moment.in.grounded ? "supported in a shaft" : "";
    };
    Actions actions;
    const vec3 end = run_audited(trial, actions, stays_low);
    if (!trial.legs[0].jump) CHECK(end.y < 0.1F);
  }
}

TEST_CASE("faces that meet give support, but only once they bear the character") {
  for (const std::uint64_t seed : seeds(40)) {
    CAPTURE(seed);
    Actions actions;
    run_audited(funnel(seed), actions, support_is_real);
    CHECK(actions.supports > 0);
  }
}

TEST_CASE("an agent at a ledge that it cannot climb gives up and stops hopping") {
  for (const std::uint64_t seed : seeds(20)) {
    CAPTURE(seed);
    const Trial trial = high_ledge(seed);
    bool gave_up = false;
    const Rule rests_in_the_end = [&](const Moment& moment) {
      gave_up = gave_up || moment.out.outcome == unwedge::Outcome::gave_up;
      return gave_up && moment.out.impulse != vec3(0) ? "a hop after giving up" : "";
    };
    Actions actions;
    CHECK(run_audited(trial, actions, rests_in_the_end).y < 1);
    CHECK(gave_up);
  }
}

TEST_CASE("with no safe way out the outcome is trapped, and nothing moves") {
  for (const std::uint64_t seed : seeds(20)) {
    CAPTURE(seed);
    Actions actions;
    run_audited(entombed(seed), actions);
    CHECK(actions.trapped > 0);
    CHECK(actions.shifts + actions.hops == 0);
  }
}

TEST_CASE("the audit objects to each kind of harm") {
  Trial trial;
  trial.world.add_plane(vec3(0), {0, 1, 0});
  trial.world.add_triangle({1, -9, -9}, {1, -9, 9}, {1, 9, 0}, unwedge::testing::Sides::front);
  trial.world.add_box({-1.3F, 1, 1}, {0.7F, 1, 0.01F});
  trial.world.add_box({1, 1, 1}, {0.7F, 1, 0.01F});
  trial.world.set_can_stand([](vec3 center) { return center.z > -1; });
  const unwedge::testing::MockCharacter character(trial.world, vec3(0));
  const auto harm_of = [&](vec3 unwedge::Output::*field, vec3 value) {
    Moment moment{0, trial.world, character, character.input({1, 0, 0}, trial.dt), {}};
    moment.out.*field = value;
    return Audit(trial).harm_in(moment);
  };
  CHECK(harm_of(&unwedge::Output::displacement, {-1, 0, 0}).empty());
  CHECK_THAT(harm_of(&unwedge::Output::displacement, {0.7F, 0, 0}), ContainsSubstring("deep"));
  CHECK_THAT(harm_of(&unwedge::Output::displacement, {2, 0, 0}), ContainsSubstring("crosses"));
  CHECK_THAT(harm_of(&unwedge::Output::displacement, {0, 0, 2}), ContainsSubstring("slit"));
  CHECK_THAT(harm_of(&unwedge::Output::displacement, {0, 0, -2}), ContainsSubstring("can_stand"));
  CHECK_THAT(harm_of(&unwedge::Output::displacement, {0, 2, 0}), ContainsSubstring("lifted"));
  CHECK_THAT(harm_of(&unwedge::Output::impulse, {0, 6, 0}), ContainsSubstring("lifted"));
  CHECK_THAT(harm_of(&unwedge::Output::velocity, {1.1F, 0, 0}), ContainsSubstring("speed"));
  CHECK_THAT(harm_of(&unwedge::Output::velocity, {-0.5F, 0, 0}), ContainsSubstring("turned"));
}

TEST_CASE("the audit lets an escape move only someone who stands still, and no faster than its speed") {
  Trial trial;
  trial.world.add_plane(vec3(0), {0, 1, 0});
  const unwedge::testing::MockCharacter character(trial.world, vec3(0));
  const auto harm_of = [&](unwedge::Flags flags, float wanted, float given) {
    Moment moment{0, trial.world, character, character.input({wanted, 0, 0}, trial.dt), {}};
    moment.out.velocity.x = given;
    moment.out.flags = flags;
    return Audit(trial).harm_in(moment);
  };
  const unwedge::Flags escape = unwedge::flag::input_locked | unwedge::flag::pushed;
  CHECK(harm_of(escape, 0.1F, -2).empty());
  CHECK_THAT(harm_of(escape, 0.1F, 2.1F), ContainsSubstring("speed"));
  CHECK_THAT(harm_of(escape, 1, 2), ContainsSubstring("speed"));
  CHECK_THAT(harm_of(escape, 1, -1), ContainsSubstring("turned"));
  CHECK_THAT(harm_of(unwedge::flag::pushed, 0, 1), ContainsSubstring("speed"));
}
