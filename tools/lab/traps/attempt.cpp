#include "traps/attempt.hpp"

#include "plane.hpp"

namespace lab::traps {
namespace {

/// Returns false if it was cut short by the time or by a standstill.
bool hold_stick(Driver& driver, const Grid& grid, const Attempt& attempt, float bottom,
                const std::function<bool(const Place&)>& is_goal) {
  const glm::vec3 start = driver.feet();
  glm::vec3 anchor = start;
  int steps_at_anchor = 0;
  for (int step = 0; step < driver.steps_in(attempt.seconds); ++step) {
    const bool jumps = attempt.jump == Attempt::Jump::held || (attempt.jump == Attempt::Jump::once && step == 0);
    const glm::vec3 feet = driver.step(walk_along(heading_at(attempt.heading), driver.character().speed, jumps)).feet;
    if (horizontal_distance(feet, start) >= attempt.distance || feet.y < bottom) return true;
    if (is_goal && driver.host().grounded() && is_goal({feet, Footing::ground})) return true;
    const bool moved = horizontal_distance(feet, anchor) > grid.radius / 4.0F;
    anchor = moved ? feet : anchor;
    steps_at_anchor = moved ? 0 : steps_at_anchor + 1;
    if (steps_at_anchor > driver.steps_in(attempt.patience)) return false;
  }
  return false;
}

/// With the stick released.
Footing come_to_rest(Driver& driver, const Grid& grid, glm::vec3 start, float bottom) {
  constexpr float longest_fall = 5.0F;  // Seconds.
  constexpr float slow_for = 0.1F;      // Seconds: longer than a jump is slow at its top.
  constexpr float creeping = 0.3F;      // Metres a second.
  constexpr float still = 0.02F;
  int slow_steps = 0;
  for (int left = driver.steps_in(longest_fall); left > 0 && !driver.host().grounded(); --left) {
    const Step& step = driver.step({});
    if (step.feet.y < bottom || horizontal_distance(step.feet, start) > grid.longest_move) return Footing::sliding;
    const float speed = glm::distance(step.feet, step.feet_before) / driver.dt();
    slow_steps = speed < creeping ? slow_steps + 1 : 0;
    if (slow_steps > driver.steps_in(slow_for)) return speed < still ? Footing::held : Footing::sliding;
  }
  // What jitters for ever between slopes is held too.
  return driver.host().grounded() ? Footing::ground : Footing::held;
}

/// Engines call many a wedge ground.
bool can_step_back(Driver& driver, const Grid& grid, float heading) {
  const glm::vec3 start = driver.feet();
  const float speed = driver.character().speed;
  const float seconds =
      grid.radius / speed + (driver.setup().has_momentum() ? speed / driver.setup().acceleration : 0.0F);
  for (int left = driver.steps_in(seconds); left >= 0; --left) {
    if (horizontal_distance(driver.step(walk_along(-heading_at(heading), speed)).feet, start) > grid.radius / 3.0F)
      return true;
  }
  return false;
}

}  // namespace

void start_at(Driver& driver, const Place& place) {
  constexpr int steps_to_find_footing = 2;
  driver.respawn(place.feet - upward(driver.host().padding()));
  for (int i = 0; i < steps_to_find_footing && place.footing != Footing::ground; ++i) driver.step({});
}

std::optional<Place> drop_from(Driver& driver, const Grid& grid, glm::vec3 feet, float bottom) {
  start_at(driver, {feet + upward(driver.host().padding()), Footing::sliding});
  const Footing footing = come_to_rest(driver, grid, feet, bottom);
  return driver.feet().y < bottom ? std::nullopt : std::optional(Place{driver.feet(), footing});
}

bool falls_out_when_left(Driver& driver, const Place& place, float bottom) {
  constexpr float seconds = 8.0F;
  start_at(driver, place);
  for (int left = driver.steps_in(seconds); left > 0 && driver.feet().y >= bottom; --left) driver.step({});
  return driver.feet().y < bottom;
}

std::optional<Place> plain_walk(const Driver& driver, glm::vec3 feet, glm::vec2 way) {
  constexpr float gentle = 0.85F;  // Of the slope limit.
  const Character& character = driver.character();
  const Physics& physics = driver.host().physics();
  const float slope = gentle * glm::radians(character.abilities.slope_limit_degrees);
  const float most_rise = glm::length(way) * std::tan(slope);
  const float clearance = character.size.radius / 6.0F;
  const auto capsule_over = [&](glm::vec3 at) {
    return capsule_at(at + upward(character.size.height / 2.0F + clearance), character.size);
  };
  const glm::vec3 above = feet + in_world(way, most_rise);
  const auto ground =
      physics.cast_capsule(capsule_over(above), upward(-1), 2.0F * most_rise + clearance, unwedge::all_layers);
  if (!ground || ground->distance < clearance || ground->normal.y < std::cos(slope)) return std::nullopt;
  const glm::vec3 end = above + upward(clearance - ground->distance + driver.host().padding());
  if (physics.cast_capsule(capsule_over(feet), glm::normalize(end - feet), glm::distance(feet, end),
                           unwedge::all_layers))
    return std::nullopt;
  return Place{end, Footing::ground};
}

glm::vec2 way_off_ledge(const Driver& driver, glm::vec3 feet) {
  const CharacterSize size = driver.character().size;
  const Physics& physics = driver.host().physics();
  if (physics.cast_ray(feet + upward(size.radius), upward(-1), 3.0F * size.radius, unwedge::all_layers))
    return glm::vec2(0.0F);
  const unwedge::Capsule ball{feet + upward(1.2F * size.radius), feet + upward(1.2F * size.radius), size.radius};
  const auto rim = physics.cast_capsule(ball, upward(-1), size.radius, unwedge::all_layers);
  const glm::vec2 outward = rim ? on_plane(rim->normal) : glm::vec2(0.0F);
  const float overhang = glm::length(outward);
  return overhang > 0.0F ? outward * (size.radius * (1.0F - overhang) / overhang) : outward;
}

Arrival play_attempt(Driver& driver, const Grid& grid, const Place& from, const Attempt& attempt, float bottom,
                     const std::function<bool(const Place&)>& is_goal) {
  start_at(driver, from);
  Arrival arrival;
  arrival.blocked = !hold_stick(driver, grid, attempt, bottom, is_goal);
  const bool walked_freely = !arrival.blocked && driver.host().grounded();
  arrival.place.footing = come_to_rest(driver, grid, from.feet, bottom);
  arrival.place.feet = driver.feet();
  arrival.fell_out = driver.feet().y < bottom;
  // A character that rattles in a wedge must not pass for one on the free ground that shares its cell.
  const bool still_held = from.footing == Footing::held && glm::distance(driver.feet(), from.feet) < grid.radius / 2.0F;
  const bool jammed =
      arrival.place.footing == Footing::ground && !walked_freely && !can_step_back(driver, grid, attempt.heading);
  if (still_held || jammed) arrival.place.footing = Footing::held;
  return arrival;
}

}  // namespace lab::traps
