#include "traps/way_out.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <queue>

#include "plane.hpp"
#include "ruler.hpp"

namespace lab::traps {
namespace {

constexpr int strides_in_a_radius = 4;
constexpr int furthest = 10 * strides_in_a_radius;

/// Floods the free space round a place on a fine lattice, lowest first, as water would. The capsule rests on whatever
/// is under it, and rises only as far as the next stride needs.
class Flood {
 public:
  Flood(const Physics& physics, CharacterSize size, const Grid& grid, glm::vec3 feet)
      : physics_(physics),
        size_(size),
        start_(feet),
        stride_(grid.radius / strides_in_a_radius),
        top_(static_cast<int>(highest_way_out(grid) / stride_)) {}

  template <class IsGoal>
  std::optional<WayOut> run(const IsGoal& is_goal) {
    const std::array<glm::ivec3, 8> strides{
        {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {1, 0, 1}, {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1}}};
    for (waiting_.push({}); !waiting_.empty();) {
      const Stop stop = waiting_.top();
      waiting_.pop();
      if (!seen_.insert({stop.at.x, stop.at.y, stop.at.z}).second) continue;
      if (is_goal(feet_at(stop.at))) return WayOut{static_cast<float>(stop.highest) * stride_, feet_at(stop.at)};
      for (const glm::ivec3 stride : strides) go_on(stop, stride);
    }
    return std::nullopt;
  }

 private:
  struct Stop {
    glm::ivec3 at{0};
    int highest = 0;  ///< On the way there.

    int distance() const { return at.x * at.x + at.z * at.z; }
    bool operator<(const Stop& other) const {
      return highest != other.highest ? highest > other.highest : distance() < other.distance();
    }
  };

  glm::vec3 feet_at(glm::ivec3 at) const { return start_ + glm::vec3(at) * stride_; }

  /// Slim enough that a passage which the character just fits lies on the lattice.
  bool is_free(glm::ivec3 at) {
    constexpr float slim = 0.87F;
    const auto [entry, is_new] = free_.try_emplace({at.x, at.y, at.z});
    if (!is_new) return entry->second;
    unwedge::Capsule capsule = capsule_at(feet_at(at) + upward(size_.height / 2.0F), size_);
    capsule.radius *= slim;
    unwedge::Contact contact;
    return entry->second = physics_.overlap_capsule(capsule, unwedge::all_layers, &contact, 1) == 0;
  }

  void go_on(const Stop& from, glm::ivec3 stride) {
    const glm::ivec3 up(0, 1, 0);
    glm::ivec3 at = from.at;
    while (at.y <= top_ && !is_free(at + stride)) {
      at += up;
      if (!is_free(at)) return;
    }
    Stop next{at + stride, std::max(from.highest, at.y)};
    if (at.y > top_ || next.distance() > furthest * furthest) return;
    while (next.at.y > -top_ && is_free(next.at - up)) next.at -= up;
    waiting_.push(next);
  }

  const Physics& physics_;
  CharacterSize size_;
  glm::vec3 start_;
  float stride_;
  int top_;
  std::priority_queue<Stop> waiting_;
  std::set<std::array<int, 3>> seen_;
  std::map<std::array<int, 3>, bool> free_;
};

}  // namespace

float highest_way_out(const Grid& grid) { return std::max(5.0F * grid.highest_climb, 12.0F * grid.radius); }

std::optional<WayOut> find_way_out(const Physics& physics, CharacterSize size, const Grid& grid, const Home& home,
                                   glm::vec3 feet) {
  return Flood(physics, size, grid, feet).run([&](glm::vec3 end) {
    // With no ground under its middle, the capsule only hangs on the rim.
    return horizontal_distance(end, feet) >= grid.clear && home.count(grid.key_of({end, Footing::ground})) > 0 &&
           physics.cast_ray(end + upward(size.radius), upward(-1), 2.0F * size.radius, unwedge::all_layers);
  });
}

Place nearest_to_the_rim(const std::vector<Place>& pit, const Grid& grid, const Home& home) {
  constexpr int reach = 3;  // Cells.
  constexpr int lowest = std::numeric_limits<int>::min();
  Place best = pit.front();
  float least_rise = std::numeric_limits<float>::infinity();
  for (const Place& place : pit) {
    const glm::ivec3 cell = grid.key_of({place.feet, Footing::ground}).cell;
    for (int x = cell.x - reach; x <= cell.x + reach; ++x) {
      const auto end = home.lower_bound({{x, lowest, cell.z + reach + 1}});
      for (auto key = home.lower_bound({{x, lowest, cell.z - reach}}); key != end; ++key) {
        const float rise = static_cast<float>(key->cell.y) * grid.layer - place.feet.y;
        if (key->footing != Footing::ground || key->cell.y < cell.y || rise >= least_rise) continue;
        least_rise = rise;
        best = place;
      }
    }
  }
  return best;
}

}  // namespace lab::traps
