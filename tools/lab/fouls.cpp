#include "fouls.hpp"

#include <algorithm>
#include <cmath>

#include "plane.hpp"
#include "text.hpp"

namespace lab {
namespace {

constexpr float speed_tolerance = 1.01F;
constexpr float slim_radii = 0.8F;
constexpr float rounding = 1e-4F;

bool is_finite(glm::vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

std::optional<std::string> displacement_foul(glm::vec3 from, glm::vec3 shift, CharacterSize size, const Ruler& ruler) {
  const glm::vec3 to = from + shift;
  const float depth_before = ruler.depth(capsule_at(from, size));
  const float depth_after = ruler.depth(capsule_at(to, size));
  if (depth_after > overlap_tolerance && depth_after > depth_before + rounding) {
    return "a displacement ends " + fixed(depth_after, 3) + " m deep in geometry, from " + fixed(depth_before, 3);
  }

  const auto is_open = [&](glm::vec3 start, glm::vec3 end) {
    if (ruler.crosses_surface(start, end)) return false;
    if (depth_before > overlap_tolerance) return true;
    unwedge::Capsule slim = capsule_at(start, size);
    slim.radius *= slim_radii;
    return ruler.fits(slim, end - start);
  };
  const glm::vec3 raised = from + upward(std::max(shift.y, 0.0F));
  if (is_open(from, to) || (is_open(from, raised) && is_open(raised, to))) return std::nullopt;
  return "a displacement of " + fixed(shift) +
         (ruler.crosses_surface(from, to) ? " goes through a surface" : " goes through a gap that is too narrow");
}

}  // namespace

bool is_finite(const unwedge::Output& answer) {
  return is_finite(answer.velocity) && is_finite(answer.impulse) && is_finite(answer.displacement);
}

std::optional<std::string> find_foul(const unwedge::Output& answer, glm::vec3 center, CharacterSize size, float speed,
                                     const Ruler& ruler) {
  const float walk = glm::length(horizontal(answer.velocity));
  if (walk > speed * speed_tolerance) return "a walk of " + fixed(walk) + " m/s, above the character's speed";
  const float impulse = glm::length(answer.impulse);
  if (impulse > jump_speed + rounding) return "an impulse of " + fixed(impulse) + " m/s, stronger than a jump";
  if (answer.displacement == glm::vec3(0.0F)) return std::nullopt;
  return displacement_foul(center, answer.displacement, size, ruler);
}

}  // namespace lab
