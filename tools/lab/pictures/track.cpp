#include "pictures/track.hpp"

#include <map>

namespace lab {

std::string most_telling_host(const std::vector<SceneRun>& runs) {
  std::map<std::string, std::size_t> weights;
  for (const SceneRun& run : runs) {
    if (run.result.passed()) continue;
    // Each outweighs all those below it together.
    if (run.setup.assist == Assist::guard) weights[run.setup.host] += 4;
    if (run.setup.assist == Assist::none) weights[run.setup.host] += 2;
    if (run.setup.assist == Assist::classic) weights[run.setup.host] += 1;
  }
  std::string best;
  for (const SceneRun& run : runs) {
    if (best.empty() || weights[run.setup.host] > weights[best]) best = run.setup.host;
  }
  return best;
}

std::vector<Track> tracks_of(const Scene& scene, const std::vector<SceneRun>& runs) {
  const std::vector<SceneRun> own = runs_named(scene.name, runs);
  const std::string host = most_telling_host(own);
  std::vector<Track> tracks;
  for (const SceneRun& run : own) {
    if (run.setup.host != host) continue;
    Track& track = tracks.emplace_back();
    track.setup = run.setup;
    bool fell_out = false;
    track.verdict = play(scene, run.setup, [&](const Step& step) {
      fell_out = fell_out || !(step.feet.y >= scene.bounds.bottom - scene.character.size.height);
      if (!fell_out) track.steps.push_back(step);
    });
  }
  return tracks;
}

}  // namespace lab
