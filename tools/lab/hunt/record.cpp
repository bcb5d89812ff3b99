#include "hunt/record.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "fouls.hpp"
#include "plane.hpp"
#include "text.hpp"

namespace lab::hunt {
namespace {

/// Whether the geometry gives a teleport no cause: nothing overlaps the character, and no two faces press on it from
/// different sides. A floor and a roof do not hold it, and neither do the walls of an ordinary corner.
bool is_free(const Step& step, const Scene& scene, const Driver& driver) {
  constexpr float least_overlap = 0.015F;  // Metres.
  constexpr float opposed = -0.2F;         // Cosine.
  const float walkable = std::cos(glm::radians(slope_limit_degrees));
  const float touching = 0.06F + driver.host().padding();
  const std::vector<unwedge::Contact> contacts =
      driver.ruler().contacts(capsule_at(step.input.center, scene.character.size), touching);
  for (const unwedge::Contact& one : contacts) {
    if (one.depth > least_overlap) return false;
    for (const unwedge::Contact& other : contacts) {
      const bool steep = std::abs(one.normal.y) < walkable && std::abs(other.normal.y) < walkable;
      const bool differ = glm::dot(horizontal(one.normal), horizontal(other.normal)) < 0.0F;
      if (steep && glm::dot(one.normal, other.normal) < opposed) return false;
      if (!step.input.grounded && differ && one.normal.y + other.normal.y > 0.0F) return false;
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

  Record made;

 private:
  /// Call it before the step is finished, while the ruler still shows the world that the help saw.
  void judge_answer(const Step& step) {
    if (step.foul) note(made.foul, *step.foul, step);
    const bool teleports = (step.output.flags & unwedge::flag::shifted) != 0;
    if (teleports && is_free(step, scene_, driver_)) {
      note(made.needless_teleport, "teleported by " + fixed(step.output.displacement, 3) + " while free", step);
    }
    const bool trapped = step.output.outcome == unwedge::Outcome::trapped;
    if (trapped && !was_trapped_) made.trapped_reports.push_back(made.samples.size());
    was_trapped_ = trapped;
  }

  void follow_move(const Step& step) {
    const CharacterSize size = scene_.character.size;
    const glm::vec3 from = step.input.center + step.output.displacement;
    const glm::vec3 to = step.feet + upward(size.height / 2);
    if (!made.squeezed_through && from != to) {
      if (still_.crosses_surface(from, to)) note(made.squeezed_through, "moved through a surface", step);
      if (is_new_squeeze(to, size, still_, first_squeeze_)) {
        note(made.squeezed_through, "moved into a gap that is too narrow", step);
      }
    }
    if (step.intent.walk != glm::vec3(0.0F)) {
      progress_ += glm::dot(step.feet - step.feet_before, glm::normalize(step.intent.walk));
    }
    made.progress = std::max(made.progress, progress_);
    made.lowest = std::min(made.lowest, step.feet.y);
    made.highest = std::max(made.highest, step.feet.y);
    made.samples.push_back({step.feet, step.input.grounded, !is_untouched(step) || step.output.supported});
  }

  void note(std::optional<Event>& first, const std::string& what, const Step& step) const {
    if (!first) first = Event{made.samples.size(), what + " at " + fixed(step.time) + " s, " + fixed(step.feet_before)};
  }

  const Scene& scene_;
  Driver& driver_;
  Ruler still_;
  std::vector<Squeeze> first_squeeze_;
  float progress_ = 0.0F;
  bool was_trapped_ = false;
};

}  // namespace

bool Record::was_helped() const {
  return std::any_of(samples.begin(), samples.end(), [](const Sample& sample) { return sample.helped; });
}

Record record(const Scene& scene, Replay& replay) {
  Recorder recorder(scene, replay.driver());
  while (!replay.has_ended()) recorder.step(replay.next_intent());
  recorder.made.way_out = walk_out(scene, replay);
  return recorder.made;
}

}  // namespace lab::hunt
