#include "traps/tile_job.hpp"

#include <deque>

#include "plane.hpp"
#include "random.hpp"
#include "traps/attempt.hpp"

namespace lab::traps {
namespace {

constexpr float full_turn = 6.2831853F;

class TileJob {
 public:
  TileJob(const Surroundings& around, TileKey tile, Nodes& nodes, const Shape& mesh)
      : around_(around),
        grid_(around.grid),
        tile_(tile),
        nodes_(nodes),
        driver_(around.search.setup, {mesh}, around.search.character) {}

  TileResult run(bool try_hard) {
    std::vector<Node*> cut_off;
    for (auto& [key, node] : nodes_) {
      if (!node.explored) waiting_.push_back(&node);
      if (try_hard && needs_hard_tries(around_.home, key, node)) cut_off.push_back(&node);
    }
    for (Node* node : cut_off) try_every_input(*node);
    for (; !waiting_.empty(); waiting_.pop_front()) explore(*waiting_.front());
    return result_;
  }

 private:
  /// Four short walks, and now and then a jump. What a walk cannot pass, or falls off, may get a closer look. Each
  /// obstacle has many places round it, so that need not be from all.
  void explore(Node& node) {
    constexpr int walks = 4;
    constexpr float jump_chance = 0.05F;
    constexpr float closer_look_chance = 0.3F;
    const glm::ivec3 cell = grid_.key_of(node.place).cell;
    Random random(around_.search.seed,
                  static_cast<std::uint32_t>(glm::dot(glm::dvec3(cell & 0x3FF), {1, 0x400, 0x100000})));
    const bool stands = node.place.footing == Footing::ground;
    node.explored = true;
    node.obstructed = !stands;
    ++result_.explored;
    const float first = random.angle();
    for (int i = 0; i < walks; ++i) {
      const float heading = first + full_turn * static_cast<float>(i) / walks;
      const Arrival arrival = walk_from(node, heading);
      if (!stands && arrival.place.footing == Footing::ground) return;  // One way off will do, if it leads home.
      node.obstructed = node.obstructed || arrival.blocked;
      const bool dropped = arrival.place.feet.y < node.place.feet.y - grid_.highest_climb;
      if (!stands || !(arrival.blocked || dropped) || !random.chance(closer_look_chance)) continue;
      play(node, jump(heading, dropped ? 1.0F : random.between(0.2F, 0.6F)));
      walk_from(node, heading + full_turn / (2 * walks));
    }
    if (stands) step_off_ledge(node);
    if (!stands || !random.chance(jump_chance)) return;
    const float heading = random.angle();
    play(node, jump(heading, random.between(0.2F, 1.0F)));
  }

  /// A walk can pass right over a hole that the character only just fits.
  void step_off_ledge(Node& node) {
    const glm::vec2 way = way_off_ledge(driver_, node.place.feet);
    const float distance = glm::length(way);
    if (distance > 0.0F)
      play(node, {std::atan2(way.y, way.x), Attempt::Jump::never, distance, time_for(distance), time_for(distance)});
  }

  Arrival walk_from(Node& node, float heading) {
    const Attempt attempt = walk(heading);
    const bool stands = node.place.footing == Footing::ground;
    const auto end =
        stands ? plain_walk(driver_, node.place.feet, heading_at(heading) * attempt.distance) : std::nullopt;
    return end ? note(node, {*end}) : play(node, attempt);
  }

  /// Sixteen headings, with and without jump, until one leads home.
  void try_every_input(Node& node) {
    constexpr int headings = 16;
    constexpr int stride = 7;  // Visits them all, and far apart.
    constexpr float seconds = 3.0F;
    const bool helped = driver_.setup().assist == Assist::guard;
    const float patience = helped ? 1.5F : 0.3F;  // Seconds. The guard waits a moment before it rescues.
    const auto is_home = [&](const Place& place) {
      return horizontal_distance(place.feet, node.place.feet) > grid_.cell &&
             around_.home.count(grid_.key_of(place)) > 0;
    };
    node.tried_hard = true;
    for (int i = 0; i < 2 * headings; ++i) {
      const float heading = full_turn * static_cast<float>(i * stride % headings) / headings;
      const Attempt::Jump jumps = i < headings ? Attempt::Jump::held : Attempt::Jump::never;
      const Arrival arrival = play(node, {heading, jumps, grid_.longest_move / 2.0F, seconds, patience}, is_home);
      if (!arrival.fell_out && is_home(arrival.place)) return;
    }
  }

  /// The time that a distance takes, with some to spare.
  float time_for(float distance) const {
    const Setup& setup = driver_.setup();
    const float speed = driver_.character().speed;
    return 1.5F * distance / speed + (setup.has_momentum() ? speed / setup.acceleration : 0.0F);
  }

  Attempt walk(float heading) const {
    const float distance = 1.2F * grid_.cell;
    return {heading, Attempt::Jump::never, distance, time_for(distance), time_for(distance)};
  }

  /// The stick is released after this share of the longest jump, or when the jump is over.
  Attempt jump(float heading, float share) const {
    const float seconds = time_for(grid_.jump_length) / 1.5F;
    return {heading, Attempt::Jump::once, std::max(share * grid_.jump_length, grid_.cell), seconds, seconds};
  }

  Arrival play(Node& from, const Attempt& attempt, const std::function<bool(const Place&)>& is_goal = {}) {
    return note(from, play_attempt(driver_, grid_, from.place, attempt, around_.bottom, is_goal));
  }

  Arrival note(Node& from, const Arrival& arrival) {
    from.falls_out = from.falls_out || arrival.fell_out;
    if (arrival.fell_out) return arrival;
    const PlaceKey key = grid_.key_of(arrival.place);
    from.leads_to.push_back(key);
    if (tile_of(around_.tiles, grid_, arrival.place) != tile_) {
      result_.elsewhere.push_back(arrival.place);
    } else if (const auto [entry, is_new] = nodes_.try_emplace(key, Node{arrival.place}); is_new) {
      waiting_.push_back(&entry->second);
    }
    return arrival;
  }

  const Surroundings& around_;
  const Grid& grid_;
  TileKey tile_;
  Nodes& nodes_;
  Driver driver_;
  std::deque<Node*> waiting_;
  TileResult result_;
};

}  // namespace

TileKey tile_of(const Tiles& tiles, const Grid& grid, const Place& place) {
  return tiles.key_at((glm::vec3(grid.key_of({place.feet, Footing::ground}).cell) + 0.5F) * grid.cell);
}

bool needs_hard_tries(const Home& home, const PlaceKey& key, const Node& node) {
  return node.explored && node.obstructed && !node.tried_hard && key.footing != Footing::sliding &&
         home.count(key) == 0;
}

TileResult work_on_tile(const Surroundings& around, TileKey tile, Nodes& nodes, bool try_hard) {
  const Shape mesh = around.tiles.mesh_round(tile);
  if (!mesh.triangles.empty()) return TileJob(around, tile, nodes, mesh).run(try_hard);
  for (auto& [key, node] : nodes) node.explored = node.falls_out = true;
  return {};
}

}  // namespace lab::traps
