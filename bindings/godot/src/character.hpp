// One body's motor, with all that a CharacterBody3D and a RigidBody3D have in common.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unwedge/motor.hpp>
#include <unwedge/setup_check.hpp>
#include <unwedge/unstuck.hpp>
#include <utility>
#include <vector>

#include "backend.hpp"

namespace unwedge_godot {

/// What happened in a step. `internal/link.gd` has the same bits.
namespace event {
inline constexpr gd::Int collided = 1;
inline constexpr gd::Int stepped = 2;
inline constexpr gd::Int rescued = 4;
inline constexpr gd::Int trapped = 8;
inline constexpr gd::Int crushed = 16;
inline constexpr gd::Int gave_up = 32;
inline constexpr gd::Int warning = 64;
}  // namespace event

/// What the inspector has chosen.
struct Choices {
  enum class Preset : gd::Int { player, agent, rescue };
  Preset preset = Preset::player;
  /// Settings by name. The others keep the preset's value for the collider's size.
  std::map<std::string, double> settings;
  bool checks_setup = false;
  bool traces = false;
  bool remembers_places = false;
};

/// What a body is like in this step.
struct Body {
  gd::Object node = nullptr;
  gd::Vec3 up{0.0F, 1.0F, 0.0F};
  float max_slope = 0.0F;
  float padding = 0.0F;
  float gravity = 0.0F;  ///< Zero for the one that Godot has at the body.
};

class Character {
 public:
  unwedge::Motor motor;
  Backend backend;
  unwedge::Trace trace;
  /// The result of the last step.
  unwedge::Move move;
  float stepped_height = 0.0F;

  /// The settings are made again in the next step.
  Choices& change_choices();

  /// Brings the collider and the settings up to date. If it returns false, the body must move without help.
  bool begin_step(const Body& body);
  /// Fills in the centre and the step's length. Returns false if the motor refuses the input.
  bool step(unwedge::MoveInput input);
  /// The events of this step, which are then forgotten.
  gd::Int take_events();
  void note_step(float height);

  /// Where the body's origin should go, if a safe place is known. Call `begin_step` first.
  std::optional<gd::Vec3> unstuck_position();
  /// After a teleport. One by `unstuck_position` keeps the places that are known.
  void reset(bool keeps_places);
  std::string take_warning() { return std::exchange(warning_, {}); }

  const Collider& collider() const { return collider_; }
  const unwedge::Settings& settings() const { return motor.guard.settings; }
  float dt() const { return dt_; }
  gd::Transform body_pose() const;
  void move_body_by(gd::Vec3 offset) const;

 private:
  void make_settings();
  /// Each warning is given once.
  void warn(std::string_view text);

  Choices choices_;
  bool settings_are_stale_ = true;
  Body body_;
  Collider collider_;
  float dt_ = 0.0F;
  gd::Object engine_ = gd::singleton("Engine");
  unwedge::SetupCheck setup_check_;
  unwedge::Unstuck unstuck_;
  unwedge::Outcome outcome_ = unwedge::Outcome::ok;
  gd::Int events_ = 0;
  std::string warning_;
  std::vector<std::string> warned_;
};

}  // namespace unwedge_godot
