// Prints one hash of every answer in a fixed set of trials. Given the pinned hash, fails if it differs.
// It needs no test framework, so that any compiler can build it for any machine.
#include <array>
#include <cstdio>
#include <set>
#include <string>

#include "harness/audit.hpp"
#include "harness/digest.hpp"
#include "harness/trials.hpp"

int main(int argc, char** argv) {
  using namespace properties;
  Digest digest;
  Actions actions;
  const auto observe = [&](const Moment& moment) {
    digest.add(moment.out);
    actions.add(moment.out);
  };
  constexpr std::array kinds{rubble, cell, rubble, chimney, rubble, walkway, rubble, closed_door};
  for (std::size_t seed = 0; seed < 4 * kinds.size(); ++seed) {
    Trial trial = kinds[seed % kinds.size()](seed);
    if (seed % 7 == 6) trial.preset = Preset::classic;
    run(trial, make_guard(trial.choice(), all_frames[seed % all_frames.size()]), observe);
  }
  if (actions.steers == 0 || actions.hops == 0 || actions.shifts == 0) {
    std::fputs("error: the replay must make the guard steer, hop and shift\n", stderr);
    return 1;
  }

  // The random trials seldom come to these answers.
  std::set<std::string> reasons;
  for (const auto make : {kerb, grip, meeting, high_ledge}) {
    for (std::uint64_t seed = 0; seed < 2; ++seed) {
      const Trial trial = make(seed);
      const unwedge::Settings settings = settings_for(trial.choice());
      unwedge::State state;
      unwedge::Trace trace;
      const auto traced = [&](const Backend& backend, const unwedge::Input& in) {
        const unwedge::Output out = step(settings, state, backend, in, &trace);
        reasons.insert(trace.reason);
        return out;
      };
      run(trial, traced, observe);
    }
  }
  for (const char* reason : {"following a step", "shifted to a free place", "giving way", "no way round"}) {
    if (reasons.count(reason) != 0) continue;
    std::fprintf(stderr, "error: the replay never reaches \"%s\"\n", reason);
    return 1;
  }

  const std::string hash = std::to_string(digest.value());
  std::puts(hash.c_str());
  if (argc < 2 || hash == argv[1]) return 0;
  std::fprintf(stderr, "error: the pinned hash is %s. If the guard was changed on purpose, run scripts/pin-replay.\n",
               argv[1]);
  return 1;
}
