// The moves that are played from the places of one tile, in a world of its own.
#pragma once

#include <vector>

#include "traps/explorer.hpp"

namespace lab::traps {

struct TileResult {
  std::vector<Place> elsewhere;  ///< The arrivals in other tiles.
  std::size_t explored = 0;
};

/// What a job reads, and no job changes.
struct Surroundings {
  const Search& search;
  const Tiles& tiles;
  const Grid& grid;
  const Home& home;
  float bottom;  ///< Below this, a character has left the level.
};

/// A place's tile goes by its key, so that one key never lies in two.
TileKey tile_of(const Tiles& tiles, const Grid& grid, const Place& place);

/// Whether a place that seems cut off has yet to have every input tried.
bool needs_hard_tries(const Home& home, const PlaceKey& key, const Node& node);

/// Explores the tile's new places, and those that they lead to. With `try_hard`, it first tries every input from those
/// that need it.
TileResult work_on_tile(const Surroundings& around, TileKey tile, Nodes& nodes, bool try_hard);

}  // namespace lab::traps
