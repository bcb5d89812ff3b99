// What the command line asks for.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bench.hpp"
#include "driver.hpp"
#include "formats/level_file.hpp"
#include "parallel.hpp"

namespace lab {

/// Choosing none chooses all.
template <class Value>
bool is_chosen(const Value& value, const std::vector<Value>& chosen) {
  return chosen.empty() || std::find(chosen.begin(), chosen.end(), value) != chosen.end();
}

struct RunOptions {
  std::vector<std::filesystem::path> paths;
  std::vector<std::string> hosts;  ///< Empty means all.
  std::vector<Assist> assists;     ///< Empty means all but `frictionless`.
  Setup setup;                     ///< Its host and assist are not used.
  bool json = false;
  bool verbose = false;
  std::string svg;  ///< The file for the picture; empty for none.

  /// One for each host and assist.
  std::vector<Setup> setups() const;
  /// Throws BadInput if the guard would refuse `--set` for a character of this size. It would then change no step,
  /// and so seem to do no harm.
  void check_settings(CharacterSize size) const;
};

struct PlayOptions : RunOptions {
  std::string html;  ///< The file for the report; empty for none.
  bool log = false;
};

struct LevelOptions : RunOptions {
  Axes axes;
  std::uint32_t seed = 1;
};

struct RoamOptions : LevelOptions {
  double minutes = 15.0;
  std::optional<std::pair<double, double>> log;  ///< From and to, in seconds.
};

struct ErrandsOptions : LevelOptions {
  std::size_t count = 300;
  std::optional<std::size_t> only;
  bool log = false;
};

struct MovesOptions : LevelOptions {
  std::size_t count = 1000;
  std::optional<std::size_t> only;
  bool log = false;
  std::string scene;  ///< The file for the move that `only` names; empty for none.
};

/// It has one level and one host, and assists of its own.
struct TrafficOptions : RunOptions {
  std::vector<std::size_t> agents{20, 50};
  std::vector<std::string> steerings;     ///< Empty means all.
  std::vector<std::string> assist_names;  ///< Empty means all.
  bool loose = true;
  bool rigid = false;
  std::optional<float> door;  ///< Its width.
  double seconds = 60.0;
  std::uint32_t seed = 1;  ///< The first of `seeds`.
  std::uint32_t seeds = 3;
  std::optional<std::size_t> log;  ///< An agent's index.
};

struct BenchCommandOptions : LevelOptions {
  BenchOptions bench;  ///< Its levels, hosts, seed and format are taken from the options above.
};

struct HuntOptions : RunOptions {
  std::uint32_t seed = 1;
  std::size_t count = 1000;
  std::optional<std::size_t> only;
  unsigned threads = core_count();
  std::string folder = "hunt-findings";
  std::size_t most_saved = 20;  ///< Of each kind of harm.
};

/// The character's lengths and speed are in the level's unit.
struct TrapsOptions : LevelOptions {
  std::optional<float> radius, height, speed, jump_height, step_height;
  float slope_limit = slope_limit_degrees;
  unsigned threads = core_count();
  std::string html;   ///< The file for the page; empty for none.
  std::string scene;  ///< The file for the trap that `only` names; empty for none.
  std::size_t only = 0;
};

struct StairsOptions : RunOptions {
  std::optional<std::size_t> only;
  std::string scene;  ///< The file for the case that `only` names; empty for none.
  bool down = false;  ///< That scene walks down.
};

struct VariantsOptions {
  std::uint32_t seed = 1;
  std::size_t count = 200;
  std::vector<std::string> families;  ///< Empty means all.
  std::string folder;
};

}  // namespace lab
