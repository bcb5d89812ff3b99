// One character in one host with one assist, stepped as a game would step it.
#pragma once

#include <array>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "assist.hpp"
#include "host.hpp"
#include "ruler.hpp"
#include "scene.hpp"

namespace lab {

/// How a scene or a level is run.
struct Setup {
  std::string host;
  Assist assist = Assist::guard;
  int hz = 60;
  bool inertia = false;
  bool pass_contacts = false;  ///< Hands the engine's own contacts to the assist.
  unwedge::DetailLevel detail_level = unwedge::DetailLevel::full;
  Choices choices{};              ///< Made after the scene's own.
  bool frictionless = false;      ///< A rigid body has no friction, whatever its help.
  bool forces = false;            ///< Inertia as from forces: strong on the ground, and weak in the air.
  bool blind_ring = false;        ///< The guard's ring of rays misses everything, and nothing else changes.
  bool takes_steps = true;        ///< A controller climbs steps by itself.
  float acceleration = 20.0F;     ///< With `inertia`, in m/s^2.
  Assist against = Assist::none;  ///< What moves and thumbs compare with.
  bool uses_motor = true;         ///< Else the guard alone is put into the engine's ordinary loop.
  bool drops_zero_hits = false;   ///< The backend reports no hit at distance zero, like those of Unity and Godot.
  bool unity_queries = false;     ///< The assist sees the world as the Unity component does.

  bool has_momentum() const { return inertia || forces; }
  Setup with(Assist other) const {
    Setup changed = *this;
    changed.assist = other;
    return changed;
  }
};

/// What the player or the AI wants in one step.
struct Intent {
  glm::vec3 walk{0.0F};
  float distance_to_goal = std::numeric_limits<float>::infinity();
  bool jump = false;
  bool rooted = false;  ///< The game passes the walk and the jump to the assist, and then makes neither.
};

/// `heading` may have any length; zero stands still.
Intent walk_along(glm::vec2 heading, float speed, bool jump = false);
Intent walk_toward(glm::vec2 target, glm::vec3 feet, float speed, bool jump = false);

struct Step {
  double time = 0.0;  ///< At the start of the step.
  Intent intent;
  unwedge::Input input;  ///< `contacts` is valid until the next step.
  unwedge::Output output;
  unsigned ground_queries = 0;  ///< Of the motor's ground test.
  glm::vec3 feet_before{0.0F};
  glm::vec3 feet{0.0F};  ///< After the step.
  std::optional<std::string> foul;
};

/// Whether the assist gave the wanted velocity back, and nothing else.
bool is_untouched(const Step& step);
/// Following the ground over a step is neither.
bool is_hop(const Step& step);
bool is_shift(const Step& step);
/// Whether it hopped, shifted or locked the input: what a player notices.
bool is_escape(const Step& step);

using Observer = std::function<void(const Step&)>;

class Driver {
 public:
  /// The character starts at `character.start`. Throws std::invalid_argument for an unknown host.
  Driver(const Setup& setup, const std::vector<Shape>& shapes, const Character& character);
  /// With a host of the caller's own, made from the same shapes and character. `setup.host` is then only a name.
  Driver(const Setup& setup, const std::vector<Shape>& shapes, const Character& character, std::unique_ptr<Host> host);

  /// Asks the assist, judges its answer and advances the host. The result is valid until the next step.
  const Step& step(const Intent& intent);
  /// The same in two halves, for a host whose world is stepped between them.
  const Step& begin_step(const Intent& intent);
  const Step& finish_step();
  /// Teleports the character, clears its velocity and resets the assist.
  void respawn(glm::vec3 feet);

  glm::vec3 feet() const;
  /// How far the character is inside geometry now, in metres.
  float overlap_depth() const;
  /// Whether the last answer only did for a rigid body what a controller does by itself: took it over a step, or took
  /// off its push into a wall that it touched.
  bool only_moved_as_a_controller() const;
  double time() const { return static_cast<double>(steps_) / setup_.hz; }
  float dt() const { return 1.0F / static_cast<float>(setup_.hz); }
  /// The nearest whole number of steps, and at least one.
  int steps_in(float seconds) const;

  const Setup& setup() const { return setup_; }
  const Character& character() const { return character_; }
  const Host& host() const { return *host_; }
  const Ruler& ruler() const { return ruler_; }
  Assistant& assistant() { return *assistant_; }

  /// Changes the help in mid-run. `assist` says which fouls it is held to.
  void set_assist(Assist assist);
  void set_assist(Assist assist, std::unique_ptr<Assistant> assistant);
  /// Called after every step.
  void set_observer(Observer observer) { observer_ = std::move(observer); }
  /// Filled on every step; null turns it off.
  void set_trace(unwedge::BasicTrace<float>* trace) { trace_ = trace; }

 private:
  std::unique_ptr<Assistant> assistant_for(Assist assist) const;
  template <class InputType>
  void add_engine_contacts(InputType& input);
  std::optional<unwedge::Move> move_with_motor(const Intent& intent, const Physics& physics);
  /// In m/s^2; zero for at once.
  float acceleration(bool grounded) const;
  unwedge::Input input_for(const Intent& intent);
  std::optional<std::string> foul_in(const Step& step) const;
  Command command_for(const Step& step) const;

  Setup setup_;
  Character character_;
  std::unique_ptr<Host> host_;
  std::unique_ptr<Assistant> assistant_;
  Ruler ruler_;
  Observer observer_;
  unwedge::BasicTrace<float>* trace_ = nullptr;
  std::array<unwedge::Contact, 16> contacts_{};
  glm::vec3 real_velocity_{0.0F};
  long steps_ = 0;
  Step last_;
};

}  // namespace lab
