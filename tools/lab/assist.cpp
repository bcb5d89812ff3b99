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

class Guarded final : public Assistant {
 public:
  explicit Guarded(const unwedge::Settings& preset) : guard_{preset} {}
  unwedge::Output step(const Physics& physics, const unwedge::Input& input, unwedge::Trace* trace) override {
    return guard_.step(physics, input, trace);
  }
  void reset() override { guard_.reset(); }
  unwedge::Settings* settings() override { return &guard_.settings; }

 private:
  unwedge::Guard guard_;
};

unwedge::Settings preset_for(Assist assist, const Character& character) {
  const auto [radius, height] = character.size;
  if (assist == Assist::classic) return unwedge::Settings::classic(radius, height);
  if (character.role == Role::npc) return unwedge::Settings::agent(radius, height);
  return unwedge::Settings::player(radius, height);
}

}  // namespace

std::unique_ptr<Assistant> make_assistant(Assist assist, const Character& character, bool dynamic_body, float padding) {
  if (assist == Assist::none || assist == Assist::frictionless) return std::make_unique<NoHelp>();
  unwedge::Settings settings = preset_for(assist, character);
  settings.body = dynamic_body ? unwedge::Body::dynamic : unwedge::Body::kinematic;
  settings.step_height = step_height;
  settings.padding = std::min(padding, settings.radius);
  apply_choices(character.choices, settings);
  return std::make_unique<Guarded>(settings);
}

}  // namespace lab
