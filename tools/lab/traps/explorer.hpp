// Plays short moves from every place that a character can reach, and finds those with no way back to a spawn point.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "driver.hpp"
#include "levels/level.hpp"
#include "traps/places.hpp"
#include "traps/tiles.hpp"

namespace lab::traps {

/// What is searched, and how.
struct Search {
  const Level& level;
  Character character;
  Setup setup;
  std::uint32_t seed = 1;
  unsigned threads = 1;
};

/// A place of the graph, with where the moves from it have led.
struct Node {
  Place place;
  std::vector<PlaceKey> leads_to{};
  bool explored = false;
  bool obstructed = false;  ///< A move from it was blocked, or it is not on the ground.
  bool tried_hard = false;
  bool falls_out = false;  ///< A move from it left the level.
};

using Nodes = std::map<PlaceKey, Node>;

/// The result is the same for any number of threads. It refers to the level and the tiles.
class Explorer {
 public:
  /// `on_progress` is told how many more places have been explored, by one thread at a time.
  Explorer(Search search, const Tiles& tiles, std::function<void(std::size_t)> on_progress);

  /// Starts from the spawn points.
  void explore();
  /// Takes over what an explorer with other help has found to be home. Of that, it explores again only where help
  /// matters: the places where the other was held, and a third of those where it was blocked.
  void explore_after(const Explorer& other);
  /// Goes on from places that were found in another way.
  void explore_from(const std::vector<Place>& places);

  const Home& home() const { return home_; }
  /// Below this height, the character has left the level.
  float bottom() const { return bottom_; }
  /// The connected groups of places that are not home, each with its lowest place first.
  std::vector<std::vector<Place>> dead_ends() const;
  /// The connected groups of places from which a move leaves the level.
  std::vector<std::vector<Place>> edges_of_the_level() const;

 private:
  void add(const Place& place);
  /// Works on the tiles in rounds, until no place is left to explore. Returns false if there was none.
  bool play_rounds(bool try_hard);
  void find_home();
  std::vector<std::vector<Place>> groups_of(const std::function<bool(const PlaceKey&, const Node&)>& belongs,
                                            float gap) const;

  Search search_;
  const Tiles& tiles_;
  Grid grid_;
  float bottom_;
  std::function<void(std::size_t)> on_progress_;
  std::map<TileKey, Nodes> nodes_;
  std::vector<PlaceKey> spawns_;
  Home home_;
};

}  // namespace lab::traps
