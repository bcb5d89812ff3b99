#include "assist.hpp"

#include <algorithm>
#include <unwedge/unwedge.hpp>

namespace lab {
namespace {

class NoHelp final : public Assistant {
 public:
  unwedge::Output step(const Physics& /*physics*/, const unwedge::Input& input, unwedge::Trace* /*trace*/) override {
    unwedge::Output output;
    output.velocity = input.desired_velocity;
    return output;
  }
};

/// The guard casts its ring, and nothing else, through `cast_rays`.
struct WithBlindRing {
  auto cast_ray(glm::vec3 origin, glm::vec3 direction, float distance, unwedge::LayerMask mask) const {
    return physics.cast_ray(origin, direction, distance, mask);
  }
  auto cast_capsule(const unwedge::Capsule& capsule, glm::vec3 direction, float distance,
                    unwedge::LayerMask mask) const {
    return physics.cast_capsule(capsule, direction, distance, mask);
  }
  auto overlap_capsule(const unwedge::Capsule& capsule, unwedge::LayerMask mask, unwedge::Contact* out,
                       std::size_t capacity) const {
    return physics.overlap_capsule(capsule, mask, out, capacity);
  }
  void cast_rays(const unwedge::Ray* /*rays*/, std::size_t count, unwedge::LayerMask /*mask*/,
                 std::optional<unwedge::Hit>* out) const {
    std::fill_n(out, count, std::nullopt);
  }

  const Physics& physics;
};

class Guarded final : public Assistant {
 public:
  Guarded(const unwedge::Settings& preset, bool blind_ring) : blind_ring_(blind_ring) {
    motor_.guard.settings = preset;
  }

  unwedge::Output step(const Physics& physics, const unwedge::Input& input, unwedge::Trace* trace) override {
    if (blind_ring_) return motor_.guard.step(WithBlindRing{physics}, input, trace);
    return motor_.guard.step(physics, input, trace);
  }

  std::optional<unwedge::Move> move(const Physics& physics, const unwedge::MoveInput& input, const Handling& handling,
                                    unwedge::Trace* trace) override {
    // The classic recipe is a baseline, and goes with the loop that a game would write for it.
    if (motor_.guard.settings.role == unwedge::Role::classic) return std::nullopt;
    motor_.drive = handling.drive;
    motor_.acceleration = handling.acceleration;
    motor_.air_acceleration = handling.air_acceleration;
    return blind_ring_ ? motor_.step(WithBlindRing{physics}, input, trace) : motor_.step(physics, input, trace);
  }

  void reset() override { motor_.reset(); }
  unwedge::Settings* settings() override { return &motor_.guard.settings; }

 private:
  unwedge::Motor motor_;
  bool blind_ring_;
};

unwedge::Settings preset_for(Assist assist, const Character& character) {
  const auto [radius, height] = character.size;
  if (assist == Assist::classic) return unwedge::Settings::classic(radius, height);
  if (character.role == Role::npc) return unwedge::Settings::agent(radius, height);
  return unwedge::Settings::player(radius, height);
}

}  // namespace

std::unique_ptr<Assistant> make_assistant(Assist assist, const Character& character, bool dynamic_body, float padding,
                                          bool blind_ring) {
  if (assist == Assist::none || assist == Assist::frictionless) return std::make_unique<NoHelp>();
  unwedge::Settings settings = preset_for(assist, character);
  settings.body = dynamic_body ? unwedge::Body::dynamic : unwedge::Body::kinematic;
  settings.step_height = character.abilities.step_height;
  settings.max_slope = glm::radians(character.abilities.slope_limit_degrees);
  if (character.speed > 0.0F) settings.escape_speed = std::min(settings.escape_speed, character.speed);
  settings.padding = std::min(padding, settings.radius);
  apply_choices(character.choices, settings);
  return std::make_unique<Guarded>(settings, blind_ring);
}

}  // namespace lab
