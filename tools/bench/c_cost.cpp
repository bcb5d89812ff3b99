#include "c_cost.hpp"

#include <unwedge/c/unwedge.h>

#include <array>
#include <stdexcept>
#include <unwedge/c/detail/convert.hpp>
#include <unwedge/settings_table.hpp>

#include "levels/roam.hpp"
#include "stopwatch.hpp"

namespace lab {
namespace {

using unwedge::detail::c::from_c;
using unwedge::detail::c::to_c;

void expect_ok(unwedge_result result) {
  if (result != UNWEDGE_OK) throw std::logic_error(unwedge_last_error());
}

const Physics& physics_in(void* context) { return **static_cast<const Physics* const*>(context); }

std::int32_t report(const std::optional<unwedge::Hit>& hit, unwedge_hit* out) {
  if (!hit) return 0;
  *out = {to_c(hit->point), to_c(hit->normal),    hit->distance, to_c(hit->velocity),
          hit->layer,       hit->loose ? 1U : 0U, hit->body};
  return 1;
}

std::int32_t cast_ray(void* context, const unwedge_vec3* origin, const unwedge_vec3* direction, float distance,
                      std::uint32_t mask, unwedge_hit* hit) {
  return report(physics_in(context).cast_ray(from_c(*origin), from_c(*direction), distance, mask), hit);
}

std::int32_t cast_capsule(void* context, const unwedge_capsule* capsule, const unwedge_vec3* direction, float distance,
                          std::uint32_t mask, unwedge_hit* hit) {
  return report(physics_in(context).cast_capsule(from_c(*capsule), from_c(*direction), distance, mask), hit);
}

std::int32_t overlap_capsule(void* context, const unwedge_capsule* capsule, std::uint32_t mask,
                             unwedge_contact* contacts, std::int32_t capacity) {
  static std::array<unwedge::Contact, UNWEDGE_MAX_CONTACTS> found;
  const std::size_t count =
      physics_in(context).overlap_capsule(from_c(*capsule), mask, found.data(), static_cast<std::size_t>(capacity));
  for (std::size_t i = 0; i < count; ++i) {
    const unwedge::Contact& c = found[i];
    contacts[i] = {to_c(c.point), to_c(c.normal), c.depth, to_c(c.velocity), c.layer, c.loose ? 1U : 0U, c.body, 0};
  }
  return static_cast<std::int32_t>(count);
}

/// Steps the guard in C++ and its twin in C. Turning the lab's types into C's counts as the twin's time.
class Twins final : public Assistant {
 public:
  Twins(std::unique_ptr<Assistant> inner, Stopwatch& cpp_watch, Stopwatch& c_watch)
      : inner_(std::move(inner)), cpp_watch_(cpp_watch), c_watch_(c_watch) {
    const unwedge::Settings& chosen = *inner_->settings();
    settings_.size = sizeof settings_;
    state_.size = sizeof state_;
    expect_ok(unwedge_preset(&settings_, UNWEDGE_PRESET_PLAYER, chosen.radius, chosen.height, 1));
    unwedge::for_each_setting(chosen, [&](const unwedge::SettingInfo& info, auto field) {
      expect_ok(unwedge_set(&settings_, info.name, static_cast<double>(field)));
    });
  }

  unwedge::Output step(const Physics& physics, const unwedge::Input& input,
                       unwedge::BasicTrace<float>* /*trace*/) override {
    unwedge::Output output;
    unwedge_output twin{};
    const auto in_cpp = [&] { cpp_watch_.lap([&] { output = inner_->step(physics, input, nullptr); }); };
    const auto in_c = [&] { c_watch_.lap([&] { step_in_c(&physics, input, twin); }); };
    // Whichever goes second finds the engine's data in the cache, so they take turns.
    c_goes_first_ = !c_goes_first_;
    if (c_goes_first_) in_c();
    in_cpp();
    if (!c_goes_first_) in_c();
    if (from_c(twin.velocity) != output.velocity || twin.flags != output.flags || twin.queries != output.queries) {
      throw std::logic_error("the C interface gave another answer than C++");
    }
    return output;
  }

  void reset() override {
    (*inner_).reset();
    expect_ok(unwedge_reset(&state_));
  }

 private:
  void step_in_c(const Physics* physics, const unwedge::Input& input, unwedge_output& out) {
    void* const context = static_cast<void*>(&physics);
    const unwedge_backend backend{sizeof backend, sizeof(unwedge_hit), sizeof(unwedge_contact), context,
                                  cast_ray,       cast_capsule,        overlap_capsule};
    unwedge_input in{};
    in.size = sizeof in;
    in.center = to_c(input.center);
    in.desired_velocity = to_c(input.desired_velocity);
    in.velocity = to_c(input.velocity);
    in.ground_velocity = to_c(input.ground_velocity);
    in.dt = input.dt;
    in.grounded = input.grounded ? 1 : 0;
    in.jump = input.jump ? 1 : 0;
    in.has_goal = 1;
    in.distance_to_goal = input.distance_to_goal;
    out.size = sizeof out;
    expect_ok(unwedge_step(&settings_, &state_, &backend, &in, &out));
  }

  std::unique_ptr<Assistant> inner_;
  Stopwatch& cpp_watch_;
  Stopwatch& c_watch_;
  unwedge_settings settings_{};
  unwedge_state state_{};
  bool c_goes_first_ = false;
};

}  // namespace

double c_over_cpp(const BenchOptions& options, const Setup& setup) {
  Stopwatch cpp_watch;
  Stopwatch c_watch;
  for (int repeat = 0; repeat < options.repeats; ++repeat) {
    for (const Level& level : options.levels) {
      const Character character = level_character(level, Role::player);
      Driver driver(setup, {level.mesh}, character);
      auto inner = make_assistant(setup.assist, character, driver.host().is_dynamic(), driver.host().padding());
      driver.set_assist(setup.assist, std::make_unique<Twins>(std::move(inner), cpp_watch, c_watch));
      roam(level, driver, options.seed, options.minutes);
    }
    cpp_watch.rewind();
    c_watch.rewind();
  }
  return c_watch.seconds() / cpp_watch.seconds();
}

}  // namespace lab
