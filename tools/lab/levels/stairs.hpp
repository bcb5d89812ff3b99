// Kerbs and flights of stairs at many heights, speeds, angles, rates and sizes: does a character take them at full
// pace?
#pragma once

#include <cstddef>
#include <vector>

#include "driver.hpp"
#include "scene.hpp"

namespace lab {

struct StairCase {
  int steps = 1;      ///< One is a kerb.
  float rise = 0.0F;  ///< Of each, in metres.
  float speed = 0.0F;
  float degrees = 0.0F;  ///< Off square.
  float radius = 0.0F;
  int hz = 0;
};

/// Every combination.
std::vector<StairCase> stair_cases();

/// A walk up the steps, or down them, that must reach the far side.
Scene stair_scene(const StairCase& stair, bool down);

struct StairResult {
  StairCase stair;
  bool got_up = false;     ///< Within four times the time that the wanted speed takes, and a moment.
  float pace = 0.0F;       ///< Of the climb, over the wanted speed; zero if it did not get up.
  float overshoot = 0.0F;  ///< How far the feet rose above the top, in metres.
  int teleports = 0;
  int fouls = 0;
  /// The shares of the time in which the game was told of neither ground nor support.
  float in_air_going_up = 0.0F;
  float in_air_going_down = 0.0F;
};

/// Walks up, and in a second run down. The case's rate replaces the setup's.
StairResult run_stairs(const StairCase& stair, Setup setup);

}  // namespace lab
