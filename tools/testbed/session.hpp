// One character on a stage, steered by hand, by a goal or by the scene's script, with a memory of its steps.
#pragma once

#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <unwedge/settings.hpp>
#include <unwedge/trace.hpp>
#include <unwedge/unstuck.hpp>
#include <vector>

#include "driver.hpp"
#include "stage.hpp"

namespace testbed {

/// What the player holds down.
struct Stick {
  glm::vec2 heading{0.0F};  ///< (x, z), of any length.
  bool jump = false;
  bool slow = false;
};

struct Moment {
  lab::Phase order;  ///< What was asked for, in the form of a script. Its `seconds` mean nothing.
  lab::Step step;
};

class Session {
 public:
  /// Starts the stage's script, if it has one. Throws std::invalid_argument for an unknown host.
  Session(Stage stage, const lab::Setup& setup);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() = default;

  /// A heading ends the script and the walk to a goal.
  void step(const Stick& stick);

  // Each of these starts a new engine world and an empty history, which is why a recording can repeat it.
  void go_to(std::size_t place);
  void play_script();
  void rewind_movers();
  /// The unstuck command, which works with any assist. False if it has no place to give.
  bool unstick();
  /// Goes on from the same spot. Each assist keeps its tuned settings.
  void change_setup(const lab::Setup& setup);

  /// Heads straight for this point (x, z), as an agent would.
  void walk_to(glm::vec2 goal);

  /// The live settings; null with no help.
  unwedge::Settings* settings() { return driver_->assistant().settings(); }
  const unwedge::Settings* settings() const { return driver_->assistant().settings(); }
  void reset_settings();

  const Stage& stage() const { return stage_; }
  std::size_t place() const { return place_; }
  const lab::Setup& setup() const { return driver_->setup(); }
  const lab::Driver& driver() const { return *driver_; }
  const unwedge::Trace& trace() const { return trace_; }
  const std::optional<glm::vec2>& goal() const { return goal_; }
  bool script_is_playing() const { return phase_ < stage_.scene.script.size(); }
  /// Far under the stage. Steps then do nothing, so that the fall can still be saved.
  bool has_fallen_out() const { return driver_->feet().y < abyss_; }

  /// The last ten minutes at most.
  const std::deque<Moment>& history() const { return history_; }
  /// The scene, without a script, that starts as the history does at this index.
  lab::Scene scene_from(std::size_t index) const;
  /// Seconds that the stage's shapes have moved for.
  float stage_time() const { return stage_time_at_start_ + static_cast<float>(driver_->time()); }

 private:
  void restart(const lab::Setup& setup, glm::vec3 feet, float stage_time);
  unwedge::Settings settings_for_unstuck() const;
  lab::Phase order_for(const Stick& stick) const;
  void follow_up(const lab::Step& step);
  void end_script() { phase_ = stage_.scene.script.size(); }

  Stage stage_;
  float abyss_ = 0.0F;
  std::size_t place_ = 0;

  lab::Scene running_;  // What the driver was made from.
  float stage_time_at_start_ = 0.0F;
  std::unique_ptr<lab::Driver> driver_;
  unwedge::Trace trace_;
  unwedge::Unstuck unstuck_;
  std::array<std::optional<unwedge::Settings>, lab::all_assists.size()> tuned_;
  std::deque<Moment> history_;

  std::optional<glm::vec2> goal_;
  std::size_t phase_ = 0;
  double phase_seconds_ = 0.0;
};

}  // namespace testbed
