// Traffic asks whether agents that collide with each other get through doors and corridors. docs/measuring.md has the
// method.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "driver.hpp"
#include "traffic/box.hpp"

namespace lab {

/// Two such agents fit side by side in a corridor, but not in a door.
inline constexpr CharacterSize traffic_size{0.35F, 1.8F};
inline constexpr float traffic_speed = 3.5F;  ///< m/s.

enum class Steering { path, crowd };
constexpr const char* to_string(Steering steering) { return steering == Steering::path ? "path" : "crowd"; }

struct TrafficSetup {
  Setup each{"jolt-virtual"};  ///< How each agent is stepped. The host is jolt-virtual or jolt-rigid.
  bool loose = false;          ///< The backend reports the other characters as loose.
  std::optional<float>
      door;  ///< In place of the building: one wall, with a door of this width that all go through once.
  Steering steering = Steering::path;
  std::size_t agents = 0;  ///< From 1 to `most_agents`.
  std::uint32_t seed = 1;
  double seconds = 0.0;

  std::vector<navigation::Box> level() const;
  /// Such as "20 agents, path, guard, seed 1".
  std::string title() const;
};

/// Sums over all agents. All but `trips` and `queries` count steps.
struct TrafficCounts {
  long trips = 0;
  long steps = 0;
  long trapped = 0;
  long hops = 0;
  long shifts = 0;
  long input_locked = 0;
  long gave_up = 0;
  long fouls = 0;
  long queries = 0;

  void add(const Step& step);
  void add(const TrafficCounts& other);
  double mean_queries() const;
};

struct TrafficAgent {
  glm::vec3 goal{0.0F};
  long trips = 0;
  Step last_step;
};

struct TrafficRun {
  TrafficSetup setup;
  TrafficCounts counts;
  std::vector<TrafficAgent> agents;  ///< As they are at the end.
};

using TrafficObserver = std::function<void(std::size_t agent, const Step&)>;

/// A seed gives each agent the same start and goals whatever the help and steering. A longer run starts as the
/// shorter one.
TrafficRun run_traffic(const TrafficSetup& setup, const TrafficObserver& observer = {});

}  // namespace lab
