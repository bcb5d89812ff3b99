#include "traps/explorer.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>

#include "parallel.hpp"
#include "traps/attempt.hpp"
#include "traps/tile_job.hpp"

namespace lab::traps {
namespace {

/// Union-find over indices.
class Groups {
 public:
  explicit Groups(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

  std::size_t root(std::size_t index) {
    while (parents_[index] != index) index = parents_[index] = parents_[parents_[index]];
    return index;
  }
  void join(std::size_t one, std::size_t other) { parents_[root(one)] = root(other); }

 private:
  std::vector<std::size_t> parents_;
};

void join_neighbours(const std::vector<const Node*>& nodes, float gap, Groups& groups) {
  const auto square_of = [gap](const Node& node) { return glm::ivec3(glm::floor(node.place.feet / gap)); };
  std::multimap<std::pair<int, int>, std::size_t> by_square;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const glm::ivec3 square = square_of(*nodes[i]);
    for (int x = square.x - 1; x <= square.x + 1; ++x) {
      const auto end = by_square.upper_bound({x, square.z + 1});
      for (auto other = by_square.lower_bound({x, square.z - 1}); other != end; ++other) {
        if (glm::distance(nodes[i]->place.feet, nodes[other->second]->place.feet) <= gap) groups.join(i, other->second);
      }
    }
    by_square.insert({{square.x, square.z}, i});
  }
}

}  // namespace

Explorer::Explorer(Search search, const Tiles& tiles, std::function<void(std::size_t)> on_progress)
    : search_(std::move(search)),
      tiles_(tiles),
      grid_(search_.character),
      bottom_(extent_of(search_.level).low.y - search_.character.size.height),
      on_progress_(std::move(on_progress)) {}

void Explorer::explore() {
  std::map<TileKey, std::vector<glm::vec3>> by_tile;
  for (const glm::vec3 spawn : search_.level.spawns) by_tile[tiles_.key_at(spawn)].push_back(spawn);
  std::vector<Place> landings;
  for (const auto& [tile, spawns] : by_tile) {
    const Shape mesh = tiles_.mesh_round(tile);
    if (mesh.triangles.empty()) continue;
    Driver driver(search_.setup, {mesh}, search_.character);
    for (const glm::vec3 spawn : spawns) {
      const std::optional<Place> landing = drop_from(driver, grid_, spawn, bottom_);
      if (landing) landings.push_back(*landing);
      if (landing && landing->footing == Footing::ground) spawns_.push_back(grid_.key_of(*landing));
    }
  }
  if (spawns_.empty())
    throw std::invalid_argument(
        search_.level.name +
        ": the character lands on ground at no spawn point. Check --z-up, --units, its size and the spawn points");
  explore_from(landings);
}

void Explorer::explore_after(const Explorer& other) {
  constexpr int one_in = 3;
  spawns_ = other.spawns_;
  int blocked = 0;
  for (const auto& [tile, nodes] : other.nodes_) {
    for (const auto& [key, node] : nodes) {
      const bool home = other.home_.count(key) > 0 && key.footing != Footing::held;
      if (home) home_.insert(key);
      const bool again = !home || (key.footing == Footing::ground && node.obstructed && ++blocked % one_in == 0);
      nodes_[tile].emplace(key, again ? Node{node.place} : node);
    }
  }
  explore_from({});
}

void Explorer::explore_from(const std::vector<Place>& places) {
  for (const Place& place : places) add(place);
  play_rounds(false);
  find_home();
  while (play_rounds(true)) find_home();
}

void Explorer::add(const Place& place) {
  nodes_[tile_of(tiles_, grid_, place)].try_emplace(grid_.key_of(place), Node{place});
}

bool Explorer::play_rounds(bool try_hard) {
  const Surroundings around{search_, tiles_, grid_, home_, bottom_};
  for (bool first = true;; first = try_hard = false) {
    std::vector<std::pair<TileKey, Nodes*>> jobs;
    for (auto& [tile, nodes] : nodes_) {
      const auto needs_work = [&](const Nodes::value_type& entry) {
        return !entry.second.explored || (try_hard && needs_hard_tries(home_, entry.first, entry.second));
      };
      if (std::any_of(nodes.begin(), nodes.end(), needs_work)) jobs.emplace_back(tile, &nodes);
    }
    if (jobs.empty()) return !first;

    std::vector<TileResult> results(jobs.size());
    std::mutex reporting;
    run_jobs(jobs.size(), search_.threads, [&](std::size_t i) {
      results[i] = work_on_tile(around, jobs[i].first, *jobs[i].second, try_hard);
      const std::scoped_lock lock(reporting);
      on_progress_(results[i].explored);
    });
    for (const TileResult& result : results) {
      for (const Place& place : result.elsewhere) add(place);
    }
  }
}

void Explorer::find_home() {
  std::multimap<PlaceKey, PlaceKey> came_from;
  for (const auto& [tile, nodes] : nodes_) {
    for (const auto& [key, node] : nodes) {
      if (home_.count(key) > 0) continue;
      for (const PlaceKey& next : node.leads_to) came_from.emplace(next, key);
    }
  }
  home_.insert(spawns_.begin(), spawns_.end());
  for (std::vector<PlaceKey> waiting(home_.begin(), home_.end()); !waiting.empty();) {
    const auto [begin, end] = came_from.equal_range(waiting.back());
    waiting.pop_back();
    for (auto edge = begin; edge != end; ++edge) {
      if (home_.insert(edge->second).second) waiting.push_back(edge->second);
    }
  }
}

std::vector<std::vector<Place>> Explorer::dead_ends() const {
  const auto is_cut_off = [&](const PlaceKey& key, const Node&) {
    return key.footing != Footing::sliding && home_.count(key) == 0;
  };
  return groups_of(is_cut_off, 3.0F * grid_.radius);
}

std::vector<std::vector<Place>> Explorer::edges_of_the_level() const {
  return groups_of(
      [](const PlaceKey& key, const Node& node) { return node.falls_out && key.footing == Footing::ground; },
      grid_.longest_move);
}

std::vector<std::vector<Place>> Explorer::groups_of(const std::function<bool(const PlaceKey&, const Node&)>& belongs,
                                                    float gap) const {
  std::vector<const Node*> members;
  for (const auto& [tile, nodes] : nodes_) {
    for (const auto& [key, node] : nodes) {
      if (belongs(key, node)) members.push_back(&node);
    }
  }
  std::stable_sort(members.begin(), members.end(),
                   [](const Node* a, const Node* b) { return a->place.feet.y < b->place.feet.y; });
  Groups groups(members.size());
  join_neighbours(members, gap, groups);

  std::vector<std::vector<Place>> found;
  std::map<std::size_t, std::size_t> index_of_root;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const auto [entry, is_new] = index_of_root.try_emplace(groups.root(i), found.size());
    if (is_new) found.emplace_back();
    found[entry->second].push_back(members[i]->place);
  }
  return found;
}

}  // namespace lab::traps
