#include "audit.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace properties {
namespace {

using glm::vec3;
using unwedge::Capsule;

constexpr float overlap_tolerance = 0.05F;  // Metres, as in the scenes.
constexpr float slim_radii = 0.8F;          // A way that does not fit this could not have been walked.
constexpr float lift_tolerance = 0.05F;
constexpr float rounding = 1e-3F;

Capsule moved(const Capsule& capsule, vec3 by) { return {capsule.a + by, capsule.b + by, capsule.radius}; }

std::string text(vec3 v) {
  std::array<char, 64> buffer{};
  std::snprintf(buffer.data(), buffer.size(), "(%.4g, %.4g, %.4g)", double{v.x}, double{v.y}, double{v.z});
  return buffer.data();
}

/// The ground of a character that is sunk in a walkable face is that face, not where its feet are. Measured from the
/// feet, nobody who is buried deeper than one hop could be set back on the floor.
float depth_in_ground(const Moment& moment) {
  std::array<unwedge::Contact, 16> contacts;
  const std::size_t count =
      moment.world.overlap_capsule(moment.character.capsule(), unwedge::all_layers, contacts.data(), contacts.size());
  for (std::size_t i = 0; i < count; ++i) {
    if (contacts[i].normal.y >= moment.character.settings().min_ground_cosine) return contacts[i].depth;
  }
  return 0;
}

/// A controller that sinks, in its fall, into a face that is too steep to stand on. Gravity takes it down that face.
bool falls_into_a_slope(const Moment& moment) {
  const auto& body = moment.character.settings();
  if (body.rigid || moment.in.grounded || moment.in.velocity.y >= 0) return false;
  std::array<unwedge::Contact, 16> contacts;
  const std::size_t count =
      moment.world.overlap_capsule(moment.character.capsule(), unwedge::all_layers, contacts.data(), contacts.size());
  return std::any_of(contacts.data(), contacts.data() + count, [&](const unwedge::Contact& contact) {
    return contact.normal.y > 0 && contact.normal.y < body.min_ground_cosine;
  });
}

/// Straight, or up and then across. A ray leaves the solid that it starts in freely.
bool way_is_open(const Moment& moment, bool for_slim_capsule) {
  Capsule slim = moment.character.capsule();
  slim.radius *= slim_radii;
  const auto is_open = [&](vec3 from, vec3 to) {
    const vec3 way = to - from;
    if (moment.world.cast_ray(moment.in.center + from, way, glm::length(way))) return false;
    return !for_slim_capsule || !moment.world.cast_capsule(moved(slim, from), way, glm::length(way));
  };
  const vec3 shift = moment.out.displacement;
  const vec3 raised(0, std::max(shift.y, 0.0F), 0);
  return is_open(vec3(0), shift) || (is_open(vec3(0), raised) && is_open(raised, shift));
}

std::string harm_by_displacement(const Moment& moment) {
  const vec3 shift = moment.out.displacement;
  if (shift == vec3(0)) return "";
  const float depth_before = moment.world.penetration(moment.character.capsule());
  const float depth_after = moment.world.penetration(moved(moment.character.capsule(), shift));
  if (depth_after > overlap_tolerance) {
    return "a displacement ends " + std::to_string(depth_after) + " deep, from " + std::to_string(depth_before);
  }
  if (!way_is_open(moment, false)) return "a displacement crosses a surface";
  if (!way_is_open(moment, depth_before <= overlap_tolerance)) return "a displacement passes a slit";
  if (!moment.world.can_stand(moment.in.center + shift)) return "a displacement ends where can_stand says no";
  return "";
}

}  // namespace

Audit::Audit(const Trial& trial)
    : preset_(trial.preset), settings_(settings_for(trial.choice())), last_ground_(trial.feet.y) {}

std::string Audit::harm_in(const Moment& moment) {
  const unwedge::Output& out = moment.out;
  const float sunk = depth_in_ground(moment);
  if (moment.in.grounded || sunk > overlap_tolerance) last_ground_ = moment.character.feet().y + sunk;
  if (!is_finite(out)) return "the answer is not finite";
  if (out.outcome == unwedge::Outcome::invalid_input) return std::string("good input was refused: ") + out.cause;
  if (preset_ == Preset::classic) return "";
  if (out.queries > settings_.max_queries) return "the cap on queries was passed";
  if (out.outcome == unwedge::Outcome::trapped && (out.displacement != vec3(0) || out.impulse != vec3(0))) {
    return "trapped, yet moved";
  }
  const std::string left_flying = harm_after_step(moment);
  return left_flying + harm_by_displacement(moment) + harm_by_lift(moment) + harm_by_steering(moment);
}

std::string Audit::harm_after_step(const Moment& moment) {
  constexpr float harmless_rise = 0.4F;  // Metres a second.
  const bool steps = (moment.out.flags & unwedge::flag::stepped) != 0;
  const float rise = moment.in.velocity.y - moment.in.ground_velocity.y;
  const bool kept =
      !steps && step_rise_ > harmless_rise && std::abs(rise - step_rise_) < harmless_rise && !moment.in.jump;
  const auto& body = moment.character.settings();
  step_rise_ =
      steps && moment.out.supported && body.rigid ? rise + moment.out.impulse.y - body.gravity * moment.in.dt : 0;
  return kept ? "the speed for a step was not taken back" : "";
}

std::string Audit::harm_by_lift(const Moment& moment) const {
  const unwedge::Output& out = moment.out;
  const auto& body = moment.character.settings();
  if (out.impulse.y <= 0 && out.displacement.y <= lift_tolerance) return "";
  float top = moment.character.feet().y + out.displacement.y;
  if (out.impulse.y > 0) {
    // What a controller gains by walking up a slope is not momentum.
    float rise = moment.in.grounded && !body.rigid ? 0 : moment.in.velocity.y - moment.in.ground_velocity.y;
    if (out.supported) rise = std::max(rise, 0.0F);
    rise = std::max(rise + out.impulse.y, 0.0F);
    // The speed for a step is taken back in the next update.
    top += (out.flags & unwedge::flag::stepped) != 0 ? rise * moment.in.dt : rise * rise / (2 * body.gravity);
  }
  if (top - last_ground_ <= settings_.max_hop_height + lift_tolerance) return "";
  return "lifted to " + std::to_string(top - last_ground_) + " above the last ground";
}

std::string Audit::harm_by_steering(const Moment& moment) const {
  const unwedge::Output& out = moment.out;
  const vec3 wanted = moment.in.desired_velocity;
  const bool escapes = (out.flags & unwedge::flag::input_locked) != 0;
  // Someone who stands still has no speed to keep to, and no direction to be turned from.
  if (escapes && glm::length(wanted) < settings_.stuck_speed) {
    return glm::length(out.velocity) > settings_.escape_speed + rounding ? "an escape passed its speed" : "";
  }
  if (glm::length(out.velocity) > glm::length(wanted) + rounding) return "steering raised the speed";
  const bool turned_back = preset_ == Preset::player && glm::dot(out.velocity, wanted) < -rounding;
  return turned_back && !(escapes && falls_into_a_slope(moment)) ? "a player was turned back" : "";
}

std::string describe(const Moment& moment) {
  const unwedge::Output& out = moment.out;
  std::string line = "step " + std::to_string(moment.step);
  line += moment.character.settings().rigid ? ", rigid" : ", kinematic";
  line += moment.in.grounded ? ", grounded at " : ", airborne at ";
  line += text(moment.character.feet()) + ", wants " + text(moment.in.desired_velocity) + ": " + text(out.velocity);
  if (out.impulse != vec3(0)) line += ", impulse " + text(out.impulse);
  if (out.displacement != vec3(0)) line += ", displacement " + text(out.displacement);
  line += std::string(out.supported ? ", supported, " : ", ") + unwedge::to_string(out.outcome);
  for (unwedge::Flags bit = 1; bit != 0; bit <<= 1U) {
    if ((out.flags & bit) != 0) line += std::string(" ") + unwedge::flag_name(bit);
  }
  return line;
}

}  // namespace properties
