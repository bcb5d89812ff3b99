#include "levels/roam.hpp"

#include "plane.hpp"
#include "random.hpp"

namespace lab {
namespace {

constexpr float shortest_leg = 0.5F;  // Seconds.
constexpr float longest_leg = 2.0F;
constexpr float jump_chance = 0.3F;
constexpr int legs_between_respawns = 25;
constexpr float held_up_distance = 0.5F;
constexpr int tries = 8;
constexpr float try_seconds = 0.5F;

class Roamer {
 public:
  Roamer(const Level& level, Driver& driver, std::uint32_t seed)
      : level_(level), driver_(driver), fall_height_(fall_height(level)), legs_(seed, 0), spawns_(seed, 1) {}

  RoamResult run(double seconds) {
    for (int leg = 0; driver_.time() < seconds; ++leg) {
      // Drawn on every leg, so that all hosts and assists get the same spawn points whatever befalls them.
      const glm::vec3 spawn = level_.spawns[spawns_.below(level_.spawns.size())];
      if (lost_ || leg % legs_between_respawns == 0) driver_.respawn(spawn);
      lost_ = false;
      walk_random_leg();
    }
    return result_;
  }

 private:
  void walk_random_leg() {
    const glm::vec2 heading = legs_.heading();
    const float seconds = legs_.between(shortest_leg, longest_leg);
    const bool jump = legs_.chance(jump_chance);
    if (walk(heading, seconds, jump) >= held_up_distance || lost_) return;
    note(Incident::Kind::held_up, driver_.feet());
    if (try_to_get_free()) return;
    note(Incident::Kind::trap, driver_.feet());
    lost_ = true;
  }

  bool try_to_get_free() {
    const glm::vec3 held_at = driver_.feet();
    for (int i = 0; i < tries; ++i) {
      walk(heading_at(glm::two_pi<float>() * static_cast<float>(i) / tries), try_seconds, true);
      if (lost_ || horizontal_distance(driver_.feet(), held_at) >= held_up_distance) return true;
    }
    return false;
  }

  /// Returns the net horizontal distance.
  float walk(glm::vec2 heading, float seconds, bool jump) {
    const glm::vec3 start = driver_.feet();
    const Intent intent = walk_along(heading, level_character_speed, jump);
    for (int left = driver_.steps_in(seconds); left > 0 && !lost_; --left) {
      const Step& step = driver_.step(intent);
      result_.tally.add(step);
      result_.distance_wanted += level_character_speed * driver_.dt();
      if (step.input.grounded) last_ground_ = step.feet_before;
      lost_ = step.feet.y < fall_height_;
      if (lost_) note(Incident::Kind::fall, last_ground_);
    }
    const float made = horizontal_distance(driver_.feet(), start);
    result_.distance_made += made;
    return made;
  }

  void note(Incident::Kind kind, glm::vec3 feet) { result_.tally.add({kind, driver_.time(), feet, ""}); }

  const Level& level_;
  Driver& driver_;
  float fall_height_;
  Random legs_;
  Random spawns_;
  RoamResult result_;
  glm::vec3 last_ground_ = driver_.feet();
  bool lost_ = false;  // Fallen or trapped: the next leg starts at a spawn point.
};

}  // namespace

RoamResult roam(const Level& level, Driver& driver, std::uint32_t seed, double minutes) {
  return Roamer(level, driver, seed).run(minutes * 60.0);
}

RoamResult roam(const Level& level, const Setup& setup, std::uint32_t seed, double minutes, const Observer& observer) {
  Driver driver(setup, {level.mesh}, level_character(level, Role::player));
  driver.set_observer(observer);
  return roam(level, driver, seed, minutes);
}

}  // namespace lab
