#include "fouls.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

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
    if (depth_before > overlap_tolerance)
      return !passes_new_squeeze(start, end, size, ruler, squeezes_at(from, size, ruler));
    unwedge::Capsule slim = capsule_at(start, size);
    slim.radius *= slim_radii;
    return ruler.fits(slim, end - start);
  };
  const glm::vec3 raised = from + upward(std::max(shift.y, 0.0F));
  if (is_open(from, to) || (is_open(from, raised) && is_open(raised, to))) return std::nullopt;
  return "a displacement of " + fixed(shift) +
         (ruler.crosses_surface(from, to) ? " goes through a surface" : " goes through a gap that is too narrow");
}

/// A character that `leaves_a_solid`, such as a table top that cuts through it, has to pass through that. It is then in
/// a gap only if the other side presses too.
bool is_new_squeeze(glm::vec3 center, CharacterSize size, const Ruler& ruler, const std::vector<Squeeze>& before,
                    bool leaves_a_solid) {
  constexpr float same_axis = 0.7F;  // Cosine.
  const float too_narrow = 2.0F * (1.0F - slim_radii) * size.radius;
  // Both surfaces together lack that much, so one of them is at least half as deep.
  if (ruler.depth(capsule_at(center, size)) < too_narrow / 2.0F) return false;
  for (const Squeeze& now : squeezes_at(center, size, ruler)) {
    const auto was_as_tight = [&](const Squeeze& then) {
      return std::abs(glm::dot(then.axis, now.axis)) > same_axis && then.lack > now.lack - overlap_tolerance;
    };
    if (now.lack > too_narrow && (now.presses_both || !leaves_a_solid) &&
        std::none_of(before.begin(), before.end(), was_as_tight))
      return true;
  }
  return false;
}

}  // namespace

std::vector<Squeeze> squeezes_at(glm::vec3 center, CharacterSize size, const Ruler& ruler) {
  constexpr float opposite = -0.5F;  // Cosine.
  const unwedge::Capsule capsule = capsule_at(center, size);
  std::vector<Squeeze> squeezes;
  if (ruler.depth(capsule) == 0.0F) return squeezes;
  std::vector<unwedge::Contact> contacts = ruler.contacts(capsule, size.radius);
  const auto is_wall = [](const unwedge::Contact& contact) { return std::abs(contact.normal.y) < 0.7F; };
  const bool deep_in_a_slab = !is_wall(contacts.front()) && contacts.front().depth > size.radius / 2.0F;
  if (deep_in_a_slab || ruler.crosses_surface(capsule.a, capsule.b)) {
    // Deep in the top of a mesh, its inner edges look like walls. So walls are taken from a ball at the centre.
    contacts.erase(std::remove_if(contacts.begin(), contacts.end(), is_wall), contacts.end());
    const std::vector<unwedge::Contact> beside = ruler.contacts({center, center, size.radius}, size.radius);
    std::copy_if(beside.begin(), beside.end(), std::back_inserter(contacts), is_wall);
  }
  for (auto one = contacts.begin(); one != contacts.end(); ++one) {
    for (auto other = one + 1; other != contacts.end(); ++other) {
      // The two sides of a table top that cuts through the capsule are no gap: the centre is not between them.
      const bool facing =
          glm::dot(one->normal, center - one->point) > 0.0F && glm::dot(other->normal, center - other->point) > 0.0F;
      if (!facing || one->depth + other->depth <= 0.0F || glm::dot(one->normal, other->normal) > opposite) continue;
      const bool both_below =
          one->normal.y > 0.0F && other->normal.y > 0.0F;  // As the inner edges of a mesh's top are.
      squeezes.push_back({glm::normalize(one->normal - other->normal), one->depth + other->depth,
                          std::min(one->depth, other->depth) > overlap_tolerance && !both_below});
    }
  }
  return squeezes;
}

bool passes_new_squeeze(glm::vec3 from, glm::vec3 to, CharacterSize size, const Ruler& ruler,
                        const std::vector<Squeeze>& before) {
  constexpr float samples_a_radius = 8.0F;
  const int samples = static_cast<int>(glm::distance(from, to) / size.radius * samples_a_radius) + 1;
  const unwedge::Capsule start = capsule_at(from, size);
  const bool leaves_a_solid = ruler.crosses_surface(start.a, start.b);
  for (int i = 1; i <= samples; ++i) {
    const float share = static_cast<float>(i) / static_cast<float>(samples);
    if (is_new_squeeze(glm::mix(from, to, share), size, ruler, before, leaves_a_solid)) return true;
  }
  return false;
}

bool is_finite(const unwedge::Output& answer) {
  return is_finite(answer.velocity) && is_finite(answer.impulse) && is_finite(answer.displacement);
}

std::optional<std::string> find_foul(const unwedge::Output& answer, const unwedge::Input& input,
                                     const Character& character, float speed, const Ruler& ruler) {
  const float walk = glm::length(horizontal(answer.velocity));
  if (walk > speed * speed_tolerance) return "a walk of " + fixed(walk) + " m/s, above the character's speed";
  const float impulse = glm::length(answer.impulse);
  const bool teleports = (answer.flags & unwedge::flag::shifted) != 0;
  if ((answer.flags & unwedge::flag::stepped) != 0) {
    // A step's speed lasts for one update, so it is judged by how far it takes the character in that.
    const float rise =
        impulse > 0.0F ? (input.velocity.y - input.ground_velocity.y + answer.impulse.y) * input.dt : 0.0F;
    const float height = std::abs(rise + (teleports ? 0.0F : answer.displacement.y));
    if (height > character.abilities.step_height + overlap_tolerance + speed * input.dt)
      return "a step of " + fixed(height) + " m";
    if (!teleports && horizontal(answer.displacement) != glm::vec3(0.0F))
      return "a step that moves the character sideways";
  } else if (impulse > jump_speed + rounding) {
    return "an impulse of " + fixed(impulse) + " m/s, stronger than a jump";
  }
  if (answer.displacement == glm::vec3(0.0F)) return std::nullopt;
  return displacement_foul(input.center, answer.displacement, character.size, ruler);
}

}  // namespace lab
