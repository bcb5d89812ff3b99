#include "hunt/replay.hpp"

#include <algorithm>

#include "plane.hpp"
#include "play.hpp"

namespace lab::hunt {
namespace {

Character nudged(Character character, int nudge) {
  character.start += glm::vec3(0.0012F, 0, 0.0016F) * static_cast<float>(nudge);
  return character;
}

}  // namespace

Replay::Replay(const Scene& scene, const Setup& setup, int nudge, const AssistMaker& make_assist)
    : scene_(scene),
      driver_(setup, scene.shapes, nudged(scene.character, nudge)),
      turn_(glm::radians(0.2F) * static_cast<float>(nudge)) {
  if (make_assist) driver_.set_assist(setup.assist, make_assist());
}

Intent Replay::next_intent() {
  const Phase& phase = scene_.script.at(phase_);
  Intent intent = intent_of(phase, scene_.character, driver_.feet());
  if (phase.move) intent.walk = glm::angleAxis(turn_, upward(1)) * intent.walk;
  arrived_ = arrived_ || intent.distance_to_goal < reach_radius;
  if (arrived_) intent = {};
  ++played_;
  if (++played_of_phase_ == driver_.steps_in(phase.seconds)) {
    ++phase_;
    played_of_phase_ = 0;
    arrived_ = false;
  }
  return intent;
}

void Replay::play_until(std::size_t steps) {
  while (played_ < steps && !has_ended()) driver_.step(next_intent());
}

float Replay::walk_from(glm::vec3 from, const Intent& intent, float seconds, float enough) {
  float furthest = 0.0F;
  for (int left = driver_.steps_in(seconds); left > 0 && furthest < enough; --left) {
    furthest = std::max(furthest, horizontal_distance(from, driver_.step(intent).feet));
  }
  return furthest;
}

}  // namespace lab::hunt
