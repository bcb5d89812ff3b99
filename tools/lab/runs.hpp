// The results of the lab's commands, each with what it was run on: what tables, JSON and pictures are made from.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "driver.hpp"
#include "levels/errands.hpp"
#include "levels/moves.hpp"
#include "levels/roam.hpp"
#include "levels/thumbs.hpp"
#include "play.hpp"

namespace lab {

template <class Result>
struct Run {
  std::string name;  ///< Of the scene or the level.
  Setup setup;
  Result result;
};

using SceneRun = Run<Verdict>;
using RoamRun = Run<RoamResult>;
using ErrandsRun = Run<ErrandsResult>;
using MovesRun = Run<MovesResult>;
using ThumbsRun = Run<ThumbsResult>;

/// Nothing unless `runs` holds a bare run of the same level on the same host.
inline std::optional<double> pace_over_bare(const std::vector<RoamRun>& runs, const RoamRun& run) {
  const auto bare = std::find_if(runs.begin(), runs.end(), [&](const RoamRun& each) {
    return each.name == run.name && each.setup.host == run.setup.host && each.setup.assist == Assist::none;
  });
  if (bare == runs.end() || bare->result.pace() == 0.0) return std::nullopt;
  return run.result.pace() / bare->result.pace();
}

}  // namespace lab
