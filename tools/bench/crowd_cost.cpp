#include "crowd_cost.hpp"

#include <unwedge/backends/jolt.hpp>
#include <unwedge/unwedge.hpp>

// After Jolt.h, which the adapter brings.
#include <Jolt/Core/JobSystemThreadPool.h>

#include <atomic>

#include "hosts/jolt_world.hpp"
#include "levels/roam.hpp"
#include "random.hpp"
#include "stopwatch.hpp"

namespace lab {
namespace {

constexpr std::size_t replayed_steps = 60;

struct Moment {
  bool after_reset = false;
  unwedge::Input input;
  glm::vec3 answer{0.0F};
};

struct Recording {
  unwedge::Settings settings;
  std::vector<Moment> moments;
  std::vector<unwedge::State> states;  ///< Before each moment.
};

class Recorder final : public Assistant {
 public:
  explicit Recorder(Recording& recording) : recording_(recording), guard_(recording.settings) {}

  unwedge::Output step(const Physics& physics, const unwedge::Input& input, unwedge::Trace* /*trace*/) override {
    recording_.states.push_back(guard_.state);
    const unwedge::Output output = guard_.step(physics, input);
    recording_.moments.push_back({std::exchange(was_reset_, false), input, output.velocity});
    return output;
  }
  void reset() override {
    guard_.reset();
    was_reset_ = true;
  }

 private:
  Recording& recording_;
  unwedge::Guard guard_;
  bool was_reset_ = false;
};

Recording record(const BenchOptions& options, Assist assist) {
  const Level& level = options.levels.front();
  Driver driver({"jolt-virtual", assist}, {level.mesh}, level_character(level, Role::player));
  Recording recording{*driver.assistant().settings(), {}, {}};
  driver.set_assist(assist, std::make_unique<Recorder>(recording));
  roam(level, driver, options.seed, std::max(options.minutes, 0.1));
  return recording;
}

struct Watches {
  Stopwatch wall;
  BasicStopwatch<ProcessorClock> processor;
};

class Crowd {
 public:
  Crowd(const Recording& recording, const PhysicsOf<unwedge::JoltBackend>& physics, std::vector<std::size_t> starts)
      : recording_(recording), physics_(physics), starts_(std::move(starts)) {}

  void replay(JPH::JobSystem& jobs, Watches& watches) {
    states_.clear();
    for (const std::size_t start : starts_) states_.push_back(recording_.states[start]);
    moments_.resize(starts_.size());
    for (std::size_t step = 0; step < replayed_steps; ++step) {
      for (std::size_t i = 0; i < starts_.size(); ++i) moments_[i] = recording_.moments[starts_[i] + step];
      watches.processor.lap([&] { watches.wall.lap([&] { step_all(jobs); }); });
    }
    if (diverged_) throw std::logic_error("a guard in the crowd answered differently from the roam that it replays");
  }

 private:
  void step_all(JPH::JobSystem& jobs) {
    constexpr std::size_t batch = 64;
    std::atomic<std::size_t> next{0};
    const auto work = [&] {
      for (std::size_t first = 0; (first = next.fetch_add(batch)) < states_.size();) {
        for (std::size_t i = first; i < std::min(first + batch, states_.size()); ++i) step_one(i);
      }
    };
    JPH::JobSystem::Barrier* barrier = jobs.CreateBarrier();
    for (int i = 0; i < jobs.GetMaxConcurrency(); ++i)
      barrier->AddJob(jobs.CreateJob("guards", JPH::Color::sGreen, work));
    jobs.WaitForJobs(barrier);
    jobs.DestroyBarrier(barrier);
  }

  void step_one(std::size_t i) {
    const Moment& moment = moments_[i];
    if (moment.after_reset) unwedge::reset(states_[i]);
    if (unwedge::step(recording_.settings, states_[i], physics_, moment.input).velocity != moment.answer)
      diverged_ = true;
  }

  const Recording& recording_;
  const Physics& physics_;
  std::vector<std::size_t> starts_;
  std::vector<unwedge::State> states_;
  std::vector<Moment> moments_;
  std::atomic<bool> diverged_{false};
};

}  // namespace

CrowdCost crowd_cost(const BenchOptions& options, Assist assist) {
  constexpr std::size_t small_crowds = 10;
  const Recording recording = record(options, assist);
  JoltWorld scene({options.levels.front().mesh});
  PhysicsOf<unwedge::JoltBackend> physics{unwedge::JoltBackend(scene.system())};
  physics.backend.lock_bodies = false;
  // The calling thread works too.
  JPH::JobSystemThreadPool one_thread(JPH::cMaxPhysicsJobs, 1, 0);
  JPH::JobSystemThreadPool two_threads(JPH::cMaxPhysicsJobs, 1, 1);

  const std::size_t small_size = static_cast<std::size_t>(options.crowd) / small_crowds;
  std::vector<std::size_t> starts(small_size * small_crowds);
  Random random(options.seed);
  for (std::size_t& start : starts) start = random.below(recording.moments.size() - replayed_steps);

  std::array<Watches, 3> watches;
  for (int repeat = 0; repeat < options.repeats; ++repeat) {
    for (std::size_t first = 0; first < starts.size(); first += small_size) {
      Crowd(recording, physics, {starts.data() + first, starts.data() + first + small_size})
          .replay(one_thread, watches[0]);
    }
    Crowd(recording, physics, starts).replay(one_thread, watches[1]);
    Crowd(recording, physics, starts).replay(two_threads, watches[2]);
    for (Watches& both : watches) {
      both.wall.rewind();
      both.processor.rewind();
    }
  }
  const auto steps = static_cast<double>(starts.size() * replayed_steps);
  return {watches[0].processor.seconds() / steps, watches[1].processor.seconds() / steps,
          watches[1].wall.seconds() / watches[2].wall.seconds()};
}

}  // namespace lab
