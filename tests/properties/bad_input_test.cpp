// Input and settings that make no sense are refused by name, and the next good step is none the worse.
#include <limits>
#include <string>
#include <vector>

#include "harness/audit.hpp"
#include "harness/digest.hpp"
#include "harness/setting_fields.hpp"
#include "harness/trials.hpp"
#include "support/catch.hpp"

namespace {

using namespace properties;
using unwedge::Input;
using unwedge::Settings;

constexpr float nan = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

struct Mistake {
  std::string cause;
  std::function<void(Settings&, Input&)> make;
};

std::vector<Mistake> all_mistakes() {
  std::vector<Mistake> all;
  for (const float bad : {nan, infinity, -infinity, 1e30F, -1e30F}) {
    all.push_back({"input.center", [=](Settings&, Input& in) { in.center.x = bad; }});
    all.push_back({"input.desired_velocity", [=](Settings&, Input& in) { in.desired_velocity.y = bad; }});
    all.push_back({"input.velocity", [=](Settings&, Input& in) { in.velocity.z = bad; }});
    all.push_back({"input.ground_velocity", [=](Settings&, Input& in) { in.ground_velocity.x = bad; }});
    all.push_back({"settings.world.up", [=](Settings& settings, Input&) { settings.world.up.z = bad; }});
    all.push_back({"settings.locked_axis", [=](Settings& settings, Input&) { settings.locked_axis.z = bad; }});
    all.push_back({"settings.world.gravity", [=](Settings& settings, Input&) { settings.world.gravity = bad; }});
  }
  Settings any;
  const std::vector<SettingField> fields = setting_fields(any);
  for (const float bad : {nan, infinity, -1.0F, 1e30F}) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      all.push_back({fields[i].cause, [=](Settings& settings, Input&) { *setting_fields(settings)[i].value = bad; }});
    }
    all.push_back({"settings.lookahead_cut", [=](Settings& settings, Input&) { settings.lookahead_cut[5] = bad; }});
  }
  for (const float bad : {nan, infinity, 0.0F, -0.01F, 1.0F}) {
    all.push_back({"input.dt", [=](Settings&, Input& in) { in.dt = bad; }});
  }
  for (const float bad : {nan, -infinity, -1.0F}) {
    all.push_back({"input.distance_to_goal", [=](Settings&, Input& in) { in.distance_to_goal = bad; }});
  }
  all.push_back({"input.mode", [](Settings&, Input& in) { in.mode = unwedge::Mode{200}; }});
  all.push_back({"input.detail_level", [](Settings&, Input& in) { in.detail_level = unwedge::DetailLevel{9}; }});
  all.push_back({"input.contact_count", [](Settings&, Input& in) { in.contact_count = 3; }});
  all.push_back({"settings.world.up", [](Settings& settings, Input&) { settings.world.up = glm::vec3(0); }});
  all.push_back({"settings.world.units_per_metre", [](Settings& s, Input&) { s.world.units_per_metre = 0; }});
  all.push_back({"settings.radius", [](Settings& settings, Input&) { settings.radius = 0; }});
  all.push_back({"settings.height", [](Settings& settings, Input&) { settings.height = settings.radius; }});
  all.push_back({"settings.ray_count", [](Settings& settings, Input&) { settings.ray_count = 1000; }});
  all.push_back({"settings.max_queries", [](Settings& settings, Input&) { settings.max_queries = 0; }});
  all.push_back({"settings.role", [](Settings& settings, Input&) { settings.role = unwedge::Role{7}; }});
  return all;
}

void check_refused(const Mistake& mistake, Settings settings, unwedge::State& state, const Backend& backend, Input in) {
  CAPTURE(mistake.cause);
  mistake.make(settings, in);
  const unwedge::Output out = step(settings, state, backend, in);
  CHECK(out.outcome == unwedge::Outcome::invalid_input);
  CHECK(out.cause == mistake.cause);
  CHECK(is_finite(out));
  CHECK(out.impulse == glm::vec3(0));
  CHECK(out.displacement == glm::vec3(0));
  CHECK(out.queries == 0);
}

}  // namespace

TEST_CASE("a bad step is refused with its cause, and the good steps go on as if it had not happened") {
  const std::vector<Mistake> mistakes = all_mistakes();
  Trial trial = rubble(3);
  trial.preset = GENERATE(Preset::player, Preset::agent, Preset::classic);
  const Settings settings = settings_for(trial.choice());
  std::size_t made = 0;
  const auto digest_with = [&](bool bad_steps) {
    unwedge::State state;
    Digest digest;
    const auto stepper = [&](const Backend& backend, const Input& in) {
      if (bad_steps) check_refused(mistakes[made++ % mistakes.size()], settings, state, backend, in);
      return step(settings, state, backend, in);
    };
    run(trial, stepper, [&](const Moment& moment) { digest.add(moment.out); });
    return digest.value();
  };
  CHECK(digest_with(true) == digest_with(false));
  CHECK(made >= mistakes.size());
}
