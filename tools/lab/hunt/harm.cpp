#include "hunt/harm.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unwedge/settings.hpp>
#include <vector>

#include "fouls.hpp"
#include "hunt/record.hpp"
#include "plane.hpp"
#include "text.hpp"

namespace lab::hunt {
namespace {

// By how much the helped run must differ from a bare one, in metres.
constexpr float least_fall = 1.0F;
constexpr float least_extra_height = 0.25F;
constexpr float least_loss = 0.5F;

constexpr std::size_t whole_script = std::numeric_limits<std::size_t>::max();

/// The lowest and the highest that the feet get in a stretch of a run.
struct Heights {
  float lowest = std::numeric_limits<float>::infinity();
  float highest = -std::numeric_limits<float>::infinity();
};

bool has_ground_under(const Ruler& ruler, glm::vec3 feet, float above, float below) {
  const std::optional<unwedge::Hit> hit = ruler.ray(feet + upward(above), upward(-1), above + below);
  return hit && hit->normal.y >= std::cos(glm::radians(slope_limit_degrees));
}

/// On a walkable surface under its middle, on the edge of a stair, or in the bottom of a groove. A rib or a rim is none
/// of those.
bool stands_on_ground(const Driver& driver, CharacterSize size) {
  constexpr float touching = 0.05F;     // Metres.
  const float reach = size.radius / 2;  // On a slope or an edge, the feet hang in the air.
  if (has_ground_under(driver.ruler(), driver.feet(), reach, reach)) return true;
  if (!driver.ruler().ray(driver.feet() + upward(reach), upward(-1), reach + 2 * size.radius)) return false;
  const bool over_a_tread = has_ground_under(driver.ruler(), driver.feet(), reach, step_height);
  const std::vector<unwedge::Contact> contacts =
      driver.ruler().contacts(capsule_at(driver.host().center(), size), touching);
  return std::any_of(contacts.begin(), contacts.end(), [&](const unwedge::Contact& other) {
    const bool is_other_bank = glm::dot(horizontal(other.normal), horizontal(contacts.front().normal)) < 0.0F;
    return other.normal.y > 0.0F && (over_a_tread || is_other_bank);
  });
}

std::optional<std::string> reference_controller() {
  for (const std::string& name : host_names()) {
    if (name.find("-rigid") == std::string::npos) return name;
  }
  return std::nullopt;
}

class HarmJudge {
 public:
  HarmJudge(const Scene& scene, const Setup& setup, const AssistMaker& make_assist)
      : scene_(scene), setup_(setup), make_assist_(make_assist) {
    Replay replay = helped_replay();
    dynamic_ = replay.driver().host().is_dynamic();
    helped_ = record(scene, replay);
  }

  std::optional<Harm> worst() {
    if (helped_.foul) return Harm{HarmKind::gap, helped_.foul->what};
    for (const auto find : {&HarmJudge::gap, &HarmJudge::fall, &HarmJudge::height}) {
      if (std::optional<Harm> harm = (this->*find)()) return harm;
    }
    if (std::optional<Harm> harm = held()) return harm;
    if (std::optional<Harm> harm = false_rescue()) return harm;
    return loss();
  }

 private:
  Replay helped_replay(int nudge = 0) const { return {scene_, setup_, nudge, make_assist_}; }

  /// The ways of doing without help. A rigid body may do what a frictionless one does.
  std::vector<Assist> no_helps() const {
    return dynamic_ ? std::vector{Assist::none, Assist::frictionless} : std::vector{Assist::none};
  }

  /// The run without help, the same nudged both ways, and for a rigid body the same without friction and as a
  /// controller. Each is played when it is first needed.
  const Record* bare_run(std::size_t index) {
    constexpr std::array<int, 3> nudges{0, 1, -1};
    if (index >= nudges.size() * (dynamic_ ? 3 : 1)) return nullptr;
    if (index == bare_runs_.size()) {
      Setup bare = setup_.with(index / nudges.size() == 1 ? Assist::frictionless : Assist::none);
      if (index / nudges.size() == 2) bare.host = reference_controller().value_or(setup_.host);
      Replay replay(scene_, bare, nudges.at(index % nudges.size()));
      bare_runs_.push_back(record(scene_, replay));
    }
    return &bare_runs_[index];
  }

  /// Whether the helped run is worse than every bare run, and by no chance: a nudged helped run is worse too.
  template <class IsWorse>
  bool only_with_help(const IsWorse& is_worse) {
    for (std::size_t i = 0; bare_run(i) != nullptr; ++i) {
      if (!is_worse(helped_, bare_runs_[i])) return false;
    }
    for (const int nudge : {1, -1}) {
      Replay replay = helped_replay(nudge);
      if (is_worse(record(scene_, replay), bare_runs_[0])) return true;
    }
    return false;
  }

  /// Plays with help until `step`, and from there with `instead`. With `let_go`, the player releases the stick there.
  Heights without_help_from(std::size_t step, Assist instead, bool let_go = false) const {
    Replay replay = helped_replay();
    replay.play_until(step);
    Heights heights;
    replay.driver().set_assist(instead);
    replay.driver().set_observer([&](const Step& made) {
      heights = {std::min(heights.lowest, made.feet.y), std::max(heights.highest, made.feet.y)};
    });
    if (!let_go) replay.play_until(whole_script);
    for (int left = replay.driver().steps_in(1.5F); left > 0; --left) replay.driver().step({});
    return heights;
  }

  std::string at(std::size_t step) const {
    return " at " + fixed(static_cast<double>(step) / setup_.hz) + " s, " + fixed(helped_.samples.at(step).feet);
  }

  template <class Test>
  std::size_t first_step_where(const Test& test) const {
    const std::vector<Sample>& samples = helped_.samples;
    return static_cast<std::size_t>(std::find_if(samples.begin(), samples.end(), test) - samples.begin());
  }

  std::optional<Harm> gap() {
    const auto squeezed = [](const Record& run, const Record& bare) {
      return run.squeezed_through && !bare.squeezed_through;
    };
    if (!helped_.squeezed_through || !only_with_help(squeezed)) return std::nullopt;
    return Harm{HarmKind::gap, helped_.squeezed_through->what};
  }

  /// Whether an agent's straight way to its goal has level ground throughout, so that it never asked for a fall.
  bool is_sent_over_ground() const {
    constexpr int samples = 40;
    const std::optional<glm::vec2>& goal = scene_.script.front().toward;
    if (scene_.character.role != Role::npc || !goal || scene_.script.size() > 1) return false;
    const glm::vec3 start = scene_.character.start;
    for (int i = 0; i <= samples; ++i) {
      const glm::vec3 feet = glm::mix(start, in_world(*goal, start.y), static_cast<float>(i) / samples);
      const auto is_ground = [&](const Shape& shape) {
        return !moves(shape) && has_ground_under(Ruler({shape}), feet, step_height, step_height);
      };
      if (std::none_of(scene_.shapes.begin(), scene_.shapes.end(), is_ground)) return false;
    }
    return true;
  }

  /// Help that only opens the way to a drop is not to blame if the player then walks over it. It is to blame if the
  /// character stays up without that last stretch of help, and falls with it even though the player lets go.
  bool help_caused_fall(std::size_t left_ground, float level) const {
    const auto falls_without_help_from = [&](std::size_t step) {
      const std::vector<Assist> all = no_helps();
      return std::any_of(all.begin(), all.end(),
                         [&](Assist instead) { return without_help_from(step, instead).lowest < level; });
    };
    if (!falls_without_help_from(left_ground + 1)) return true;
    const auto longest_pause = static_cast<std::size_t>(setup_.hz / 5);
    std::optional<std::size_t> last;
    std::size_t first = 0;
    for (std::size_t step = 0; step <= left_ground; ++step) {
      if (!helped_.samples[step].helped) continue;
      if (!last || step > *last + longest_pause) first = step;
      last = step;
    }
    while (last && *last + 1 < helped_.samples.size() && helped_.samples[*last + 1].led) ++*last;
    return last && without_help_from(*last + 1, Assist::none, true).lowest < level && !falls_without_help_from(first);
  }

  std::optional<Harm> fall() {
    const auto fell = [](const Record& run, const Record& bare) { return run.lowest < bare.lowest - least_fall; };
    if (helped_.lowest > scene_.character.start.y - least_fall || !only_with_help(fell)) return std::nullopt;
    const float level = bare_runs_[0].lowest - least_fall;
    std::size_t left_ground =
        first_step_where([&](const Sample& sample) { return sample.feet.y < level && !sample.grounded; });
    if (left_ground == helped_.samples.size()) return std::nullopt;  // It walked all the way down.
    while (left_ground > 0 && !helped_.samples[left_ground].grounded) --left_ground;
    const bool walked_down = helped_.samples[left_ground].feet.y < helped_.lowest + least_fall;
    if (walked_down || !(is_sent_over_ground() || help_caused_fall(left_ground, level))) return std::nullopt;
    return Harm{HarmKind::fall, "fell from the ground that it left" + at(left_ground)};
  }

  /// Height that was walked up is no harm, so this measures from the last ground under the character's middle.
  std::optional<Harm> height() {
    const auto higher = [](const Record& run, const Record& bare) {
      return run.highest > bare.highest + least_extra_height;
    };
    if (helped_.highest < scene_.character.start.y + step_height || !only_with_help(higher)) return std::nullopt;
    const std::size_t top = first_step_where([&](const Sample& sample) { return sample.feet.y == helped_.highest; });
    Replay replay = helped_replay();
    std::size_t take_off = 0;
    for (std::size_t step = 0; step <= top; ++step) {
      replay.play_until(step + 1);
      if (stands_on_ground(replay.driver(), scene_.character.size)) take_off = step;
    }
    const float rise = helped_.highest - helped_.samples[take_off].feet.y;
    const bool jumps = std::any_of(scene_.script.begin(), scene_.script.end(), [](const Phase& p) { return p.jump; });
    const float allowed = jumps ? jump_speed * jump_speed / (2 * gravity) : unwedge::Settings{}.max_hop_height;
    if (rise < allowed + least_extra_height) return std::nullopt;
    const auto rises_without_help_from = [&](std::size_t step) {
      const std::vector<Assist> all = no_helps();
      return std::any_of(all.begin(), all.end(), [&](Assist instead) {
        return without_help_from(step, instead).highest > helped_.highest - least_extra_height;
      });
    };
    if (rises_without_help_from(take_off)) return std::nullopt;
    // A body that the engine has thrown up by itself is not the help's doing until the help first acts.
    std::size_t first_help = take_off;
    while (first_help < top && !helped_.samples[first_help].helped) ++first_help;
    if (first_help > take_off && first_help < top && rises_without_help_from(first_help)) return std::nullopt;
    return Harm{HarmKind::height, "rose " + fixed(rise) + " m above its last ground" + at(top)};
  }

  std::optional<Harm> held() {
    const auto is_held = [](const Record& run) { return !run.crushed && run.way_out < walked_out / 3; };
    const auto worse = [&](const Record& run, const Record& bare) {
      return is_held(run) && bare.way_out >= walked_out && !bare.squeezed_through && !bare.sank;
    };
    if (!is_held(helped_) || !only_with_help(worse)) return std::nullopt;
    return Harm{HarmKind::held, "could not walk out of where it ended" + at(helped_.samples.size() - 1)};
  }

  /// Whether some input, held for a second with no help, takes the character clear from where it is at `step`.
  bool can_walk_away(std::size_t step) const {
    constexpr int directions = 8;
    const float enough = 2 * walked_out * scene_.character.size.radius;
    for (int i = 0; i < 2 * directions; ++i) {
      Replay replay = helped_replay();
      replay.play_until(step);
      Driver& driver = replay.driver();
      driver.set_assist(Assist::none);
      const glm::vec3 from = driver.feet();
      bool cheated = false;  // A controller that sinks into a face can climb it.
      driver.set_observer([&](const Step& made) {
        cheated = cheated || driver.ruler().crosses_surface(made.input.center, driver.host().center()) ||
                  (!dynamic_ && driver.overlap_depth() > overlap_tolerance);
      });
      const glm::vec2 heading = heading_at(glm::two_pi<float>() * static_cast<float>(i) / directions);
      const float walked =
          replay.walk_from(from, walk_along(heading, scene_.character.speed, i >= directions), 1, enough);
      if (walked >= enough && !cheated && driver.overlap_depth() <= overlap_tolerance) return true;
    }
    return false;
  }

  std::optional<Harm> false_rescue() const {
    constexpr std::size_t most_reports_tried = 2;
    if (helped_.needless_teleport) return Harm{HarmKind::false_rescue, helped_.needless_teleport->what};
    for (std::size_t i = 0; i < std::min(helped_.trapped_reports.size(), most_reports_tried); ++i) {
      const std::size_t step = helped_.trapped_reports[i];
      if (can_walk_away(step)) return Harm{HarmKind::false_rescue, "called trapped, but can walk away" + at(step)};
    }
    return std::nullopt;
  }

  /// Progress that a bare run owes to a fall or to a fault of the engine is not held against the help.
  std::optional<Harm> loss() {
    const auto behind = [](const Record& run, const Record& bare) {
      const bool cheated = bare.squeezed_through || bare.sank || (run.crushed && bare.was_squeezed) ||
                           bare.lowest < run.lowest - least_fall;
      return run.progress < bare.progress - least_loss && !cheated;
    };
    if (!only_with_help(behind)) return std::nullopt;
    return Harm{HarmKind::lost, "made " + fixed(helped_.progress) + " m along its input, and " +
                                    fixed(bare_runs_[0].progress) + " m without help"};
  }

  const Scene& scene_;
  const Setup& setup_;
  const AssistMaker& make_assist_;
  bool dynamic_ = false;
  Record helped_;
  std::vector<Record> bare_runs_;
};

}  // namespace

std::optional<Harm> find_harm(const Scene& scene, const Setup& setup, const AssistMaker& make_assist) {
  return HarmJudge(scene, setup, make_assist).worst();
}

}  // namespace lab::hunt
