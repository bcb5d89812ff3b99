#include "character.hpp"

#include <algorithm>
#include <unwedge/settings_table.hpp>

namespace unwedge_godot {
namespace {

using gd::classes;
using unwedge::Outcome;
using unwedge::Settings;

/// For a side-scroller.
gd::Vec3 locked_axis_of(gd::Object body) {
  constexpr gd::Int linear_x = 1;
  constexpr gd::Int linear_z = 4;
  if (classes().node.get_axis_lock.get<bool>(body, linear_z)) return {0.0F, 0.0F, 1.0F};
  return {classes().node.get_axis_lock.get<bool>(body, linear_x) ? 1.0F : 0.0F, 0.0F, 0.0F};
}

gd::Int event_of(Outcome outcome) {
  switch (outcome) {
    case Outcome::trapped: return event::trapped;
    case Outcome::crushed: return event::crushed;
    case Outcome::gave_up: return event::gave_up;
    default: return 0;
  }
}

}  // namespace

Choices& Character::change_choices() {
  settings_are_stale_ = true;
  return choices_;
}

void Character::make_settings() {
  Settings made = Settings::player(collider_.radius, collider_.height);
  made.role = choices_.preset == Choices::Preset::agent ? unwedge::Role::agent : unwedge::Role::player;
  made.allow_steering = choices_.preset != Choices::Preset::rescue;
  // A flat foot is lifted by `step_up_height`, and the capsule inside it is not to be lifted as well.
  made.controller_takes_steps = collider_.has_flat_foot;
  made.pushes_props = backend.loose_layers != 0;
  unwedge::for_each_setting(made, [&](const unwedge::SettingInfo& info, auto& field) {
    using Field = std::decay_t<decltype(field)>;
    const auto chosen = choices_.settings.find(info.name);
    if (chosen == choices_.settings.end()) return;
    if constexpr (std::is_floating_point_v<Field>) {
      field = static_cast<Field>(chosen->second);
    } else {
      field = static_cast<Field>(static_cast<std::uint32_t>(std::clamp(chosen->second, 0.0, double{UINT32_MAX})));
    }
  });
  // No lift may pass this, a step included.
  if (choices_.settings.count("max_hop_height") == 0)
    made.max_hop_height = std::max(made.max_hop_height, 1.5F * made.step_height);
  if (made.radius != settings().radius || made.height != settings().height)
    motor.guard.resize(made.radius, made.height);
  motor.guard.settings = made;
  settings_are_stale_ = false;
}

bool Character::begin_step(const Body& body) {
  const auto& node = classes().node;
  body_ = body;
  move = {};
  stepped_height = 0.0F;
  const Collider last = std::exchange(collider_, read_collider(backend.server(), body.node, body_pose(), body.up));
  const char* refusal = "Godot allows no physics queries at this time. Call move_and_step() in _physics_process().";
  if (const char* problem = backend.was_refused() ? refusal : collider_.problem) {
    warn(std::string("It moves without help. ") + problem);
    motor.reset();
    return false;
  }
  const bool resized = collider_.radius != last.radius || collider_.height != last.height;
  if (settings_are_stale_ || resized || collider_.has_flat_foot != last.has_flat_foot) make_settings();

  constexpr float steepest_limit = 1.55F;  // Radians.
  Settings& live = motor.guard.settings;
  live.world.up = body.up;
  live.world.gravity = body.gravity > 0.0F ? body.gravity : glm::length(node.get_gravity.get<gd::Vec3>(body.node));
  live.max_slope = std::min(body.max_slope, steepest_limit);
  live.padding = std::min(body.padding, live.radius);
  live.obstacle_layers = static_cast<unwedge::LayerMask>(node.get_collision_mask.get<gd::Int>(body.node));
  live.locked_axis = locked_axis_of(body.node);
  const bool in_physics = classes().engine.is_in_physics_frame.get<bool>(engine_);
  dt_ = (in_physics ? node.get_physics_process_delta_time : node.get_process_delta_time).get_float(body.node);
  backend.begin_step(body.node, collider_);
  if (backend.has_a_lost_exception()) {
    warn(
        "A collision exception was freed before it was seen, so later changes to the exceptions go unnoticed. Call "
        "remove_collision_exception_with() before freeing such a body.");
  }
  return true;
}

bool Character::step(unwedge::MoveInput input) {
  input.center = collider_.pose.origin;
  input.dt = dt_;
  move = motor.step(backend, input, choices_.traces ? &trace : nullptr);
  const unwedge::Output& output = move.output;
  if (output.outcome == Outcome::invalid_input) {
    const bool time_stands_still = std::string_view(output.cause) == "input.dt";
    if (!time_stands_still) warn(std::string("It moves without help, since this is out of range: ") + output.cause);
    return false;
  }
  if (backend.was_refused()) return false;
  if (choices_.remembers_places) unstuck_.watch(settings(), backend, move.input, output);
  if (choices_.checks_setup && !collider_.has_flat_foot) {  // It would find that the collider is no capsule.
    if (const char* advice = setup_check_.watch(settings(), backend, move.input, output)) warn(advice);
  }
  if (output.outcome != outcome_) events_ |= event_of(output.outcome);
  if (move.rescued) events_ |= event::rescued;
  outcome_ = output.outcome;
  return true;
}

void Character::note_step(float height) {
  constexpr float noticeable = 0.001F;  // Metres.
  if (std::abs(height) < noticeable) return;
  stepped_height = height;
  events_ |= event::stepped;
}

gd::Int Character::take_events() { return std::exchange(events_, 0); }

std::optional<gd::Vec3> Character::unstuck_position() {
  const std::optional<gd::Vec3> center = unstuck_.request(settings(), backend, collider_.pose.origin);
  return center ? std::optional(body_pose().origin + *center - collider_.pose.origin) : std::nullopt;
}

void Character::reset(bool keeps_places) {
  motor.reset();
  move = {};
  outcome_ = Outcome::ok;
  if (!keeps_places) unstuck_.clear();
}

gd::Transform Character::body_pose() const {
  return classes().node.get_global_transform.get<gd::Transform>(body_.node);
}

void Character::move_body_by(gd::Vec3 offset) const {
  if (offset == gd::Vec3(0.0F)) return;
  gd::Transform pose = body_pose();
  pose.origin += offset;
  classes().node.set_global_transform(body_.node, pose);
}

void Character::warn(std::string_view text) {
  if (std::find(warned_.begin(), warned_.end(), text) != warned_.end()) return;
  warned_.emplace_back(text);
  warning_ = text;
  events_ |= event::warning;
}

}  // namespace unwedge_godot
