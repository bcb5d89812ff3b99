// A run of a scene, kept step by step for drawing.
#pragma once

#include <string>
#include <vector>

#include "runs.hpp"

namespace lab {

struct Track {
  Setup setup;
  Verdict verdict;
  std::vector<Step> steps;

  float seconds() const { return static_cast<float>(steps.size()) / static_cast<float>(setup.hz); }
};

/// Among one scene's runs: a host on which the guard failed, else the one on which most others did.
std::string most_telling_host(const std::vector<SceneRun>& runs);

/// The runs of the scene or the level with this name.
template <class Result>
std::vector<Run<Result>> runs_named(const std::string& name, const std::vector<Run<Result>>& runs) {
  std::vector<Run<Result>> found;
  for (const Run<Result>& run : runs) {
    if (run.name == name) found.push_back(run);
  }
  return found;
}

/// Plays the scene's runs on the most telling host again: one track an assist. A track ends a body's height under
/// the scene's bounds, since a long fall would shrink all else to a dot.
std::vector<Track> tracks_of(const Scene& scene, const std::vector<SceneRun>& runs);

}  // namespace lab
