#include "hunt/record.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "fouls.hpp"
#include "plane.hpp"
#include "text.hpp"

namespace lab::hunt {
namespace {

constexpr float least_overlap = 0.015F;  // Metres.

/// Whether the geometry gives a teleport no cause: nothing overlaps the character, and no two faces press on it from
/// different sides. A floor and a roof that leave it room do not hold it, and neither do the walls of an ordinary
/// corner.
bool is_free(const Step& step, const Scene& scene, const Driver& driver) {
  constexpr float opposed = -0.2F;  // Cosine.
  const float walkable = std::cos(glm::radians(slope_limit_degrees));
  const float touching = 0.06F + driver.host().padding();
  const std::vector<unwedge::Contact> contacts =
      driver.ruler().contacts(capsule_at(step.input.center, scene.character.size), touching);
  const auto is_floor = [&](const unwedge::Contact& contact) { return contact.normal.y >= walkable; };
  const bool stands = step.input.grounded && std::any_of(contacts.begin(), contacts.end(), is_floor);
  for (const unwedge::Contact& one : contacts) {
    if (one.depth > least_overlap) return false;
    for (const unwedge::Contact& other : contacts) {
      const bool steep = std::abs(one.normal.y) < walkable && std::abs(other.normal.y) < walkable;
      const bool differ = glm::dot(horizontal(one.normal), horizontal(other.normal)) < 0.0F;
      const bool squeezes = one.depth + other.depth > -0.001F;
      if ((steep || squeezes) && glm::dot(one.normal, other.normal) < opposed) return false;
      if (!stands && differ && one.normal.y + other.normal.y > 0.0F) return false;
    }
  }
  return true;
}

std::vector<Shape> still_shapes(const Scene& scene) {
  std::vector<Shape> still;
  std::copy_if(scene.shapes.begin(), scene.shapes.end(), std::back_inserter(still),
               [](const Shape& shape) { return !moves(shape) && !is_loose(shape); });
  return still;
}

float walk_out(const Scene& scene, Replay& replay) {
  constexpr int directions = 8;
  constexpr float seconds_each = 0.6F;
  const float radius = scene.character.size.radius;
  const glm::vec3 end = replay.driver().feet();
  const glm::vec3 back = scene.character.start - end;
  float furthest = 0.0F;
  for (int i = 0; i < directions && furthest < walked_out * radius; ++i) {
    // Back first, and then by three eighths of a turn, which visits every direction.
    const float angle = std::atan2(back.z, back.x) + glm::two_pi<float>() * static_cast<float>(3 * i) / directions;
    const Intent intent = walk_along(heading_at(angle), scene.character.speed);
    furthest = std::max(furthest, replay.walk_from(end, intent, seconds_each, walked_out * radius));
  }
  return furthest / radius;
}

class Recorder {
 public:
  Recorder(const Scene& scene, Driver& driver)
      : scene_(scene),
        driver_(driver),
        still_(still_shapes(scene)),
        first_squeeze_(squeezes_at(driver.host().center(), scene.character.size, still_)) {}

  void step(const Intent& intent) {
    judge_answer(driver_.begin_step(intent));
    follow_move(driver_.finish_step());
  }

  void watch_for_sinking() {
    if (driver_.setup().assist == Assist::guard || made.was_squeezed) return;
    made.was_squeezed = driver_.overlap_depth() > overlap_tolerance;
    made.sank = made.was_squeezed && !driver_.host().is_dynamic();
  }

  Record made;

 private:
  /// Call it before the step is finished, while the ruler still shows the world that the help saw.
  void judge_answer(const Step& step) {
    if (step.foul) note(made.foul, *step.foul, step);
    if (is_shift(step) && is_free(step, scene_, driver_)) {
      note(made.needless_teleport, "teleported by " + fixed(step.output.displacement, 3) + " while free", step);
    }
    const bool trapped = step.output.outcome == unwedge::Outcome::trapped &&
                         driver_.ruler().depth(capsule_at(step.input.center, scene_.character.size)) <= least_overlap;
    if (trapped && !was_trapped_) made.trapped_reports.push_back(made.samples.size());
    was_trapped_ = trapped;
    made.crushed = step.output.outcome == unwedge::Outcome::crushed;
  }

  void follow_move(const Step& step) {
    const CharacterSize size = scene_.character.size;
    const glm::vec3 from = step.input.center + step.output.displacement;
    const glm::vec3 to = step.feet + upward(size.height / 2);
    if (!made.squeezed_through && from != to) follow_gaps(from, to, step);
    watch_for_sinking();
    if (step.intent.walk != glm::vec3(0.0F)) {
      const glm::vec3 carried = step.input.ground_velocity + step.input.desired_velocity - step.intent.walk;
      progress_ += glm::dot(step.feet - step.feet_before - carried * step.input.dt, glm::normalize(step.intent.walk));
    }
    made.progress = std::max(made.progress, progress_);
    made.lowest = std::min(made.lowest, step.feet.y);
    made.highest = std::max(made.highest, step.feet.y);
    made.samples.push_back({step.feet, step.input.grounded, !is_untouched(step) || step.output.supported,
                            !is_untouched(step) && step.output.flags != unwedge::flag::clipped});
  }

  /// An engine may press a character into a gap and let it back out. It has passed if it comes out beyond.
  void follow_gaps(glm::vec3 from, glm::vec3 to, const Step& step) {
    const CharacterSize size = scene_.character.size;
    if (still_.crosses_surface(from, to)) note(made.squeezed_through, "moved through a surface", step);
    if (still_.depth(capsule_at(to, size)) > overlap_tolerance) {
      if (!entered_at_) entered_at_ = from;
      return;
    }
    if (entered_at_ && passes_new_squeeze(*entered_at_, to, size, still_, first_squeeze_)) {
      note(made.squeezed_through, "came through a gap that is too narrow", step);
    }
    entered_at_.reset();
  }

  void note(std::optional<Event>& first, const std::string& what, const Step& step) const {
    if (!first) first = Event{made.samples.size(), what + " at " + fixed(step.time) + " s, " + fixed(step.feet_before)};
  }

  const Scene& scene_;
  Driver& driver_;
  Ruler still_;
  std::vector<Squeeze> first_squeeze_;
  std::optional<glm::vec3> entered_at_;  // Where the overlap with the level began.
  float progress_ = 0.0F;
  bool was_trapped_ = false;
};

}  // namespace

Record record(const Scene& scene, Replay& replay) {
  Recorder recorder(scene, replay.driver());
  while (!replay.has_ended() && !recorder.made.crushed) recorder.step(replay.next_intent());
  replay.driver().set_observer([&](const Step& step) {
    recorder.watch_for_sinking();
    recorder.made.crushed = recorder.made.crushed || step.output.outcome == unwedge::Outcome::crushed;
  });
  if (!recorder.made.crushed) recorder.made.way_out = walk_out(scene, replay);
  replay.driver().set_observer({});
  return recorder.made;
}

}  // namespace lab::hunt
