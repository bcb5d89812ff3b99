// A crowd that shares one world and one set of settings gives the same bits on one thread and on four.
// A program of its own, so that ThreadSanitizer has little to compile.
#include <cstdio>
#include <thread>
#include <vector>

#include "harness/digest.hpp"
#include "harness/trials.hpp"
#include "support/random.hpp"

namespace {

using namespace properties;

struct Member {
  unwedge::testing::MockCharacter character;
  glm::vec3 walk;
  unwedge::State state{};
  Digest digest{};
};

/// Each member's hash, and last the number of queries.
std::vector<std::uint64_t> run_crowd(std::size_t thread_count) {
  constexpr float dt = 1.0F / 60;
  unwedge::testing::MockWorld world = rubble(1).world;
  world.set_velocity(world.add_box({-5, 1, 0}, {0.5F, 1, 2}), {2, 0, 0});
  const unwedge::Settings settings = settings_for({Preset::agent});
  const QuirkyBackend backend(world, Quirk::none);

  Random random(1);
  std::vector<Member> crowd;
  for (int i = 0; i < 200; ++i) {
    const glm::vec3 heading = random.heading();
    crowd.push_back({{world, heading * -random.between(0, 6)}, heading * 4.0F});
  }

  const auto work = [&](std::size_t first) {
    for (std::size_t i = first; i < crowd.size(); i += thread_count) {
      Member& member = crowd[i];
      const unwedge::Output out = step(settings, member.state, backend, member.character.input(member.walk, dt));
      member.character.move(out, dt);
      member.digest.add(out);
    }
  };
  for (int frame = 0; frame < 120; ++frame) {
    std::vector<std::thread> threads;
    threads.reserve(thread_count);
    for (std::size_t i = 0; i < thread_count; ++i) threads.emplace_back(work, i);
    for (std::thread& thread : threads) thread.join();
    world.advance(dt);
  }

  std::vector<std::uint64_t> results;
  results.reserve(crowd.size() + 1);
  for (const Member& member : crowd) results.push_back(member.digest.value());
  results.push_back(world.queries().total());
  return results;
}

}  // namespace

int main() {
  const std::vector<std::uint64_t> alone = run_crowd(1);
  const bool same = run_crowd(4) == alone && alone.back() > 0;
  std::puts(same ? "four threads gave the bits of one" : "error: four threads gave other bits than one");
  return same ? 0 : 1;
}
