// A scene's script, played step by step so that the judge can stop anywhere and ask "what if?".
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "driver.hpp"
#include "scene.hpp"

namespace lab::hunt {

/// Makes the help that is on trial. Empty means the setup's own.
using AssistMaker = std::function<std::unique_ptr<Assistant>()>;

class Replay {
 public:
  /// Each unit of `nudge` turns the stick by 0.2 degrees and moves the start by 2 mm. The scene must outlive this.
  Replay(const Scene& scene, const Setup& setup, int nudge = 0, const AssistMaker& make_assist = {});

  Driver& driver() { return driver_; }
  bool has_ended() const { return phase_ == scene_.script.size(); }

  /// What the script wants now. An agent that has reached its goal stays there.
  Intent next_intent();
  /// Plays until `steps` have been played in all, or the script has ended.
  void play_until(std::size_t steps);

  /// Holds one input. Returns how far that took the feet from `from` at most, over the ground.
  float walk_from(glm::vec3 from, const Intent& intent, float seconds, float enough);

 private:
  const Scene& scene_;
  Driver driver_;
  float turn_;
  std::size_t phase_ = 0;
  std::size_t played_ = 0;
  int played_of_phase_ = 0;
  bool arrived_ = false;
};

}  // namespace lab::hunt
