#include "traps/survey.hpp"

#include <algorithm>

#include "parallel.hpp"
#include "plane.hpp"
#include "traps/attempt.hpp"
#include "traps/way_out.hpp"

namespace lab::traps {
namespace {

using Region = std::vector<Place>;

/// The longer side of the box round the places that pass the test.
template <class Test>
float width_of(const Region& region, const Test& counts) {
  glm::vec2 low(std::numeric_limits<float>::max());
  glm::vec2 high(std::numeric_limits<float>::lowest());
  for (const Place& place : region) {
    if (!counts(place)) continue;
    low = glm::min(low, on_plane(place.feet));
    high = glm::max(high, on_plane(place.feet));
  }
  return low.x > high.x ? 0.0F : std::max(high.x - low.x, high.y - low.y);
}

float width_of(const Region& region) {
  return width_of(region, [](const Place&) { return true; });
}

Region lowest_places(const std::vector<Region>& regions) {
  Region places;
  for (const Region& region : regions) places.push_back(region.front());
  return places;
}

Search with_assist(Search search, Assist assist) {
  search.setup.assist = assist;
  return search;
}

/// Beyond the longest move, the guard looks about as far as it may teleport.
Tiles tiles_for(const Search& search) {
  constexpr float looks_round = 2.5F;  // Metres.
  const Grid grid(search.character);
  return {search.level.mesh, 2.0F * grid.longest_move, grid.longest_move + grid.cell + looks_round};
}

class Surveyor {
 public:
  Surveyor(const Search& search, const std::function<void(std::size_t)>& on_progress)
      : search_(search),
        grid_(search.character),
        tiles_(tiles_for(search)),
        bare_(with_assist(search, Assist::none), tiles_, on_progress),
        guarded_(with_assist(search, Assist::guard), tiles_, on_progress) {}

  Survey run() {
    bare_.explore();
    guarded_.explore_after(bare_);
    // A wedge can depend on millimetres, and the guard may reach places that the bare character does not.
    bare_.explore_from(lowest_places(guarded_.dead_ends()));
    either_home_ = bare_.home();
    either_home_.insert(guarded_.home().begin(), guarded_.home().end());

    Survey survey{search_.setup.with(Assist::guard), find_traps(), {}, {}};
    for (const Region& edge : bare_.edges_of_the_level()) survey.falls.push_back({edge.front().feet, width_of(edge)});
    for (const PlaceKey& key : either_home_) {
      const glm::vec3 size(grid_.cell, grid_.layer, grid_.cell);
      if (key.footing == Footing::ground) survey.places.push_back((glm::vec3(key.cell) + 0.5F) * size);
    }
    return survey;
  }

 private:
  std::vector<Trap> find_traps() const {
    std::vector<Region> regions = bare_.dead_ends();
    for (const Region& region : guarded_.dead_ends()) {
      if (bare_.home().count(grid_.key_of(region.front())) > 0) regions.push_back(region);
    }
    std::vector<std::optional<Trap>> judged(regions.size());
    run_jobs(regions.size(), search_.threads, [&](std::size_t i) { judged[i] = judge(regions[i]); });
    std::vector<Trap> traps;
    for (std::optional<Trap>& trap : judged) {
      if (trap) traps.push_back(std::move(*trap));
    }
    const auto rank = [](const Trap& trap) { return std::tuple(trap.kind, trap.place.feet.x, trap.place.feet.z); };
    std::stable_sort(traps.begin(), traps.end(), [&](const Trap& a, const Trap& b) { return rank(a) < rank(b); });
    return traps;
  }

  /// Nothing if longer tries get the character out after all.
  std::optional<Trap> judge(const Region& region) const {
    const bool roomy =
        width_of(region, [](const Place& place) { return place.footing == Footing::ground; }) > grid_.clear;
    Trap trap;
    trap.place = roomy ? nearest_to_the_rim(region, grid_, bare_.home()) : region.front();
    trap.width = width_of(region);
    trap.scene = scene_at(trap.place);
    Driver bare(search_.setup.with(Assist::none), trap.scene.shapes, trap.scene.character);
    Driver guarded(search_.setup.with(Assist::guard), trap.scene.shapes, trap.scene.character);
    // What creeps off the edge of the level is a fall.
    if (!roomy && falls_out_when_left(bare, trap.place, bare_.bottom())) return std::nullopt;
    trap.with_guard = try_to_escape(guarded, grid_, roomy ? bare_.home() : either_home_, trap.place, search_.seed);
    const PlaceKey lowest = grid_.key_of(region.front());
    trap.freed = trap.with_guard.seconds || (roomy && guarded_.home().count(lowest) > 0);
    const Escape without_help = try_to_escape(bare, grid_, bare_.home(), trap.place, search_.seed);
    trap.made_by_guard = without_help.seconds || (roomy && bare_.home().count(lowest) > 0);
    if (trap.made_by_guard && trap.freed) return std::nullopt;

    const std::optional<WayOut> way =
        find_way_out(bare.host().physics(), search_.character.size, grid_, bare_.home(), trap.place.feet);
    if (way) trap.rise = way->rise;
    trap.kind = !roomy && way && way->rise <= grid_.highest_climb ? TrapKind::wedge : TrapKind::pit;
    trap.scene.character.start -= upward(bare.host().padding());
    trap.scene.script = {try_for(trap, without_help, way)};
    return trap;
  }

  Scene scene_at(const Place& place) const {
    Scene scene;
    scene.family = "trap";
    scene.character = search_.character;
    scene.character.start = place.feet;
    scene.character.choices = search_.setup.choices;
    const float reach = std::max(grid_.longest_move, highest_way_out(grid_)) + search_.character.size.height;
    scene.shapes = {part_near(tiles_.mesh_round(tiles_.key_at(place.feet)), place.feet, reach)};
    return scene;
  }

  /// The input that got somebody out, or else a jump at the lowest way out.
  static Phase try_for(const Trap& trap, const Escape& without_help, const std::optional<WayOut>& way) {
    if (trap.with_guard.seconds) return trap.with_guard.input;
    if (without_help.seconds) return without_help.input;
    Phase phase;
    phase.seconds = 3.0F;
    phase.jump = true;
    const glm::vec3 goal = way ? way->end : trap.place.feet + glm::vec3(3, 3, 0);
    phase.toward = on_plane(goal);
    phase.expect.reach = goal;
    return phase;
  }

  const Search& search_;
  Grid grid_;
  Tiles tiles_;
  Explorer bare_;
  Explorer guarded_;
  Home either_home_;
};

}  // namespace

double expected_places(const Level& level, const Character& character) {
  double area = 0.0;  // Of all that faces up, seen from above.
  for (const auto& [a, b, c] : level.mesh.triangles) {
    const std::vector<glm::vec3>& points = level.mesh.vertices;
    area += std::max(glm::cross(points[b] - points[a], points[c] - points[a]).y, 0.0F) / 2.0;
  }
  const double cell = Grid(character).cell;
  return area / (cell * cell);
}

Survey survey_traps(const Search& search, const std::function<void(double)>& on_progress) {
  const double expected = 1.5 * expected_places(search.level, search.character);
  double explored = 0.0;
  const auto count = [&](std::size_t more) {
    explored += static_cast<double>(more);
    if (on_progress) on_progress(std::min(explored / expected, 0.99));
  };
  return Surveyor(search, count).run();
}

}  // namespace lab::traps
