#include "pictures/spots.hpp"

#include <algorithm>
#include <glm/gtc/constants.hpp>
#include <utility>

#include "plane.hpp"
#include "ruler.hpp"

namespace lab {
namespace {

bool is_serious(Incident::Kind kind) { return kind != Incident::Kind::held_up && kind != Incident::Kind::escape; }

/// A flat wall blocks half of all headings, in one arc. A post or a lip blocks fewer, and a corner or a gap more.
bool is_at_plain_wall(glm::vec3 feet, const Ruler& ruler) {
  constexpr int headings = 16;
  constexpr float way = 1.0F;
  // Slimmer and off the ground, so that it starts free and ignores what can be stepped over.
  const CharacterSize size{0.85F * level_character_size.radius, level_character_size.height - 1.2F * step_height};
  const unwedge::Capsule capsule = capsule_at(feet + upward(step_height + size.height / 2.0F), size);
  std::array<bool, headings> blocked{};
  for (std::size_t i = 0; i < blocked.size(); ++i) {
    const float angle = glm::two_pi<float>() * static_cast<float>(i) / headings;
    blocked[i] = !ruler.fits(capsule, way * in_world(heading_at(angle)));
  }
  int arcs = 0;
  for (std::size_t i = 0; i < blocked.size(); ++i) arcs += blocked[i] && !blocked[(i + 1) % blocked.size()] ? 1 : 0;
  const auto count = std::count(blocked.begin(), blocked.end(), true);
  return arcs == 1 && (count == headings / 2 || count == headings / 2 - 1);
}

}  // namespace

bool Spot::grave() const { return std::any_of(kinds.begin(), kinds.end(), is_serious); }

std::vector<Spot> find_spots(std::vector<Mishap> mishaps) {
  std::stable_partition(mishaps.begin(), mishaps.end(), [](const Mishap& mishap) { return is_serious(mishap.kind); });
  std::vector<Spot> spots;
  for (const Mishap& mishap : mishaps) {
    if (mishap.kind == Incident::Kind::escape) continue;
    const auto holds_it = [&](const Spot& spot) { return glm::distance(spot.feet, mishap.feet) <= spot_radius; };
    const auto found = std::find_if(spots.begin(), spots.end(), holds_it);
    Spot& spot = found != spots.end() ? *found : spots.emplace_back(Spot{mishap.feet, {}, {}});
    ++spot.counts[static_cast<std::size_t>(mishap.assist)];
    spot.kinds.insert(mishap.kind);
  }
  std::stable_sort(spots.begin(), spots.end(), [](const Spot& a, const Spot& b) {
    return std::pair(a.grave(), a.total()) > std::pair(b.grave(), b.total());
  });
  return spots;
}

void set_plain_walls_aside(std::vector<Spot>& spots, const Level& level) {
  const Ruler ruler({level.mesh});
  for (Spot& spot : spots) spot.at_plain_wall = !spot.grave() && is_at_plain_wall(spot.feet, ruler);
  std::stable_partition(spots.begin(), spots.end(), [](const Spot& spot) { return !spot.at_plain_wall; });
}

}  // namespace lab
