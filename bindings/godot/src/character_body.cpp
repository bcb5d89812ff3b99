#include "character_body.hpp"

#include <algorithm>
#include <unwedge/shape_steps.hpp>

namespace unwedge_godot {
namespace {

using gd::classes;
using gd::Vec3;

/// Radians. With this limit, Godot takes the edge of a stair and the side of a crevice for a floor, but no wall.
constexpr float any_slope = 1.53F;

bool has(const unwedge::Move& move, unwedge::Flags flags) { return (move.output.flags & flags) != 0; }

}  // namespace

Body CharacterBody::describe(gd::Object node) const {
  const auto& body = classes().character;
  return {node, body.get_up_direction.get<Vec3>(node), body.get_floor_max_angle.get_float(node),
          body.get_safe_margin.get_float(node), script_.gravity()};
}

void CharacterBody::reset() {
  script_.note(Vec3(0.0F));
  on_walkable_ground_ = false;
}

bool CharacterBody::move_and_step(gd::Object node, std::optional<Vec3> wanted, float distance_to_goal) {
  const auto& body = classes().character;
  node_ = node;
  if (!character_.begin_step(describe(node))) return body.move_and_slide.get<bool>(node);
  const unwedge::Settings& settings = character_.settings();
  center_offset_ = character_.collider().pose.origin - character_.body_pose().origin;
  const auto own = body.get_velocity.get<Vec3>(node);
  const bool floats = body.get_motion_mode.get<gd::Int>(node) != 0;

  unwedge::MoveInput input;
  input.wanted = wanted.value_or(script_.read(settings.world, own, character_.dt()));
  input.own_velocity = own;
  input.ground = {on_walkable_ground_ && is_on_floor(), body.get_floor_normal.get<Vec3>(node),
                  body.get_platform_velocity.get<Vec3>(node)};
  input.distance_to_goal = distance_to_goal;
  input.mode = floats ? unwedge::Mode::swimming : unwedge::Mode::automatic;
  character_.motor.drive = unwedge::Drive::velocity;
  character_.motor.rides_platforms = false;
  if (!character_.step(input)) return body.move_and_slide.get<bool>(node);

  const unwedge::Move& move = character_.move;
  const Vec3 velocity = corrected_velocity(own, wanted.has_value());
  const bool stands = move.grounded && !floats && !move.rescued && glm::dot(velocity, settings.world.up) <= 0.0F;
  character_.move_body_by(move.output.displacement);
  was_lifted_ = false;
  if (!is_on_floor()) last_floor_ = center();
  const bool climbs_by_itself = character_.collider().has_flat_foot && settings.allow_steering;
  const bool collided =
      climbs_by_itself ? slide_and_climb(velocity, stands) : slide(velocity, !has(move, unwedge::flag::stepped));
  on_walkable_ground_ = is_on_floor();
  if (on_walkable_ground_) last_floor_ = center();
  if (stands && !on_walkable_ground_) find_floor(move.output.supported);
  script_.note(body.get_velocity.get<Vec3>(node));
  character_.note_step(character_.motor.stepped_height(center()));
  return collided;
}

/// What the guard leaves alone stays as the script has it, bit for bit.
Vec3 CharacterBody::corrected_velocity(Vec3 own, bool wanted_is_known) const {
  const unwedge::Move& move = character_.move;
  const Vec3 up = character_.settings().world.up;
  const bool changes_rise = move.output.supported || move.output.impulse != Vec3(0.0F);
  const bool changes_walk = move.output.velocity != move.input.desired_velocity;
  if (!changes_rise && !changes_walk) return own;
  const Vec3 own_walk = own - up * glm::dot(own, up);
  Vec3 walk = changes_walk ? move.walk : own_walk;
  // A guess at what the player wants must not speed the character up.
  if (!wanted_is_known && !has(move, unwedge::flag::input_locked) && glm::length(walk) > glm::length(own_walk)) {
    walk *= glm::length(own_walk) / glm::length(walk);
  }
  return walk + up * glm::dot(changes_rise ? move.velocity : own, up);
}

bool CharacterBody::slide(Vec3 velocity, bool snaps) const {
  const auto& body = classes().character;
  body.set_velocity(node_, velocity);
  if (snaps) return body.move_and_slide.get<bool>(node_);
  // The snap would pull a body that was just lifted back down in front of the step.
  const auto snap_length = body.get_floor_snap_length.get<double>(node_);
  body.set_floor_snap_length(node_, 0.0);
  const bool collided = body.move_and_slide.get<bool>(node_);
  body.set_floor_snap_length(node_, snap_length);
  return collided;
}

/// The plain move comes first, so that open ground costs nothing. If a step stopped it, it is made again from higher
/// up.
bool CharacterBody::slide_and_climb(Vec3 velocity, bool stood) {
  const auto& body = classes().character;
  const unwedge::Settings& settings = character_.settings();
  const Vec3 start = center();
  const bool collided = slide(velocity, true);
  if (!stood || !body.is_on_wall.get<bool>(node_)) return collided;
  const auto sweep = [this](Vec3 from, Vec3 motion) { return sweep_collider(from, motion); };
  const std::optional<float> height = unwedge::step_up_height(
      settings, character_.backend, sweep, start, velocity * character_.dt(), body.get_wall_normal.get<Vec3>(node_));
  if (!height) return collided;
  character_.move_body_by(start + settings.world.up * *height - center());
  was_lifted_ = true;
  return slide(velocity - settings.world.up * glm::dot(velocity, settings.world.up), false);
}

std::optional<unwedge::Hit> CharacterBody::sweep_collider(Vec3 center, Vec3 motion) const {
  const gd::Classes& godot = classes();
  godot.motion.set_from(motion_.get(), gd::Transform{character_.body_pose().rows, center - center_offset_});
  godot.motion.set_motion(motion_.get(), motion);
  const auto rid = godot.node.get_rid.get<gd::Rid>(node_);
  if (!godot.server.body_test_motion.get<bool>(character_.backend.server(), rid, motion_.get(), motion_result_.get()))
    return std::nullopt;
  const auto& result = godot.motion_result;
  constexpr gd::Int first = 0;
  return unwedge::Hit{result.get_collision_point.get<Vec3>(motion_result_.get(), first),
                      result.get_collision_normal.get<Vec3>(motion_result_.get(), first),
                      glm::length(motion) * result.get_collision_safe_fraction.get_float(motion_result_.get())};
}

/// For a body that should stand, and that Godot has in the air. Only a snap can set Godot's own flag.
void CharacterBody::find_floor(bool is_held_up) {
  const unwedge::Settings& settings = character_.settings();
  const Vec3 place = center();
  const auto sweep = [this](Vec3 from, Vec3 motion) { return sweep_collider(from, motion); };
  const bool is_stepping = was_lifted_ || has(character_.move, unwedge::flag::stepped);
  on_walkable_ground_ =
      is_stepping || (settings.allow_steering &&
                      unwedge::is_over_a_step_down(settings, character_.backend, sweep, place, character_.move.walk));
  if (!on_walkable_ground_ && !is_held_up) return;
  snap_to_floor();
  const Vec3 rest = is_stepping || is_held_up ? place : center();
  // On a sliver of a tread, Godot finds only the riser. The floor that it found last will do.
  if (!is_on_floor()) {
    character_.move_body_by(last_floor_ - center());
    snap_to_floor();
  }
  last_floor_ = center();
  character_.move_body_by(rest - center());
}

void CharacterBody::snap_to_floor() const {
  const auto& body = classes().character;
  const auto own_angle = body.get_floor_max_angle.get<double>(node_);
  const auto own_length = body.get_floor_snap_length.get<double>(node_);
  body.set_floor_max_angle(node_, double{any_slope});
  body.set_floor_snap_length(node_, double{character_.settings().step_height + character_.settings().skin});
  body.apply_floor_snap(node_);
  body.set_floor_max_angle(node_, own_angle);
  body.set_floor_snap_length(node_, own_length);
}

bool CharacterBody::is_on_floor() const { return classes().character.is_on_floor.get<bool>(node_); }

Vec3 CharacterBody::center() const { return character_.body_pose().origin + center_offset_; }

}  // namespace unwedge_godot
