#include "hunt/inputs.hpp"

#include <array>

namespace lab::hunt {
namespace {

using variants::Draft;
using variants::heading;

/// Walks to the site and leans there for a moment. Returns the heading, in degrees.
float approach(Draft& d, glm::vec3 site) {
  const float degrees = d.random.chance(0.75F) ? d.random.spread(25) : d.random.spread(90);
  const float distance = horizontal_distance(site, d.scene.character.start) + 4 * d.radius();
  d.walk(heading(degrees), std::min(distance / d.speed(), 3.0F) + d.random.between(0.1F, 0.5F));
  return degrees;
}

void hold_stick(Draft& d, glm::vec3 site) {
  approach(d, site);
  d.scene.script.back().seconds += d.random.between(0.5F, 3);
}

void roll_stick(Draft& d, glm::vec3 site) {
  constexpr float interval = 0.05F;  // Seconds.
  float degrees = approach(d, site);
  const float degrees_a_second = d.random.spread(200);
  for (int left = d.random.whole(15, 40); left > 0; --left) {
    degrees += degrees_a_second * interval;
    d.walk(heading(degrees), interval);
  }
}

void wiggle_stick(Draft& d, glm::vec3 site) {
  const float degrees = approach(d, site);
  const float swing = d.random.between(30, 180);
  for (int left = d.random.whole(3, 6); left > 0; --left) {
    const glm::vec2 direction = heading(degrees + d.random.spread(swing));
    d.walk(direction, d.random.between(0.15F, 0.6F));
  }
}

void hold_jump(Draft& d, glm::vec3 site) {
  const float degrees = approach(d, site);
  d.scene.script.back().jump = d.random.chance(0.5F);
  const bool walks = d.random.chance(0.7F);
  d.walk(walks ? heading(degrees) : glm::vec2(0.0F), d.random.between(1.5F, 3.5F)).jump = true;
}

void stand_idle(Draft& d, glm::vec3 site) {
  if (d.random.chance(0.5F)) approach(d, site);
  d.stand(d.random.between(1.5F, 3));
}

void stay_rooted(Draft& d, glm::vec3 site) {
  approach(d, site);
  const glm::vec2 direction = d.random.heading();
  d.walk(direction, d.random.between(1.5F, 3)).rooted = true;
}

void head_for_goal(Draft& d, glm::vec3 site) {
  constexpr float time_for_a_detour = 2.0F;
  const glm::vec3 start = d.scene.character.start;
  const glm::vec2 goal(site.x + d.random.between(4, 9), start.z);
  d.scene.character.role = Role::npc;
  d.stand(std::min(d.time_for(goal.x - start.x), 5.0F) + time_for_a_detour).toward = goal;
}

}  // namespace

const char* add_input(Draft& draft, glm::vec3 site) {
  struct Input {
    const char* name;
    void (*add)(Draft&, glm::vec3);
  };
  constexpr std::array<Input, 9> inputs{{{"held stick", hold_stick},
                                         {"held stick", hold_stick},
                                         {"rolling stick", roll_stick},
                                         {"wiggling stick", wiggle_stick},
                                         {"jump held", hold_jump},
                                         {"idle", stand_idle},
                                         {"rooted", stay_rooted},
                                         {"agent", head_for_goal},
                                         {"agent", head_for_goal}}};
  const Input& input = inputs.at(draft.random.below(inputs.size()));
  draft.scene.script.clear();
  draft.scene.character.role = Role::player;
  input.add(draft, site);
  return input.name;
}

}  // namespace lab::hunt
