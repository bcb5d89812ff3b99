// 10,000 guarded agents walk through a field of walls, on Jolt's job system. Any number of threads gives the same
// bits, because a step touches only its own character's state.
#include <algorithm>
#include <cstdio>
#include <unwedge/backends/jolt_motor.hpp>
#include <vector>

#include "jolt_setup.hpp"

// After Jolt.h.
#include <Jolt/Core/JobSystemThreadPool.h>

namespace {

constexpr std::size_t crowd_size = 10'000;
constexpr int frames = 30;
constexpr float dt = 1.0F / 30;
constexpr std::size_t cells = 25;  // Along each side of the field, with a pocket of two walls in each.
constexpr float cell_size = 8;

struct Agent {
  JPH::Ref<JPH::CharacterVirtual> body;
  unwedge::JoltMotor motor;
  bool helped = false;
};

glm::vec3 cell_center(std::size_t index) { return glm::vec3(index % cells, 0, index / cells % cells) * cell_size; }

void build(World& world) {
  world.add_box({100, -0.5F, 100}, {120, 0.5F, 120});
  for (std::size_t i = 0; i < cells * cells; ++i) {
    const float yaw = 0.3F + 0.001F * static_cast<float>(i);
    for (const float side : {-1.0F, 1.0F})
      world.add_box(cell_center(i) + glm::vec3(2, 1.5F, side), {1.5F, 1.5F, 0.1F}, side * yaw);
  }
  world.system.OptimizeBroadPhase();
}

std::vector<Agent> spawn(World& world) {
  std::vector<Agent> agents;
  agents.reserve(crowd_size);
  for (std::size_t i = 0; i < crowd_size; ++i) {
    const std::size_t lane = i / (cells * cells);
    const auto body =
        world.add_character(cell_center(i) + glm::vec3(-0.5F, 1, 0.3F * static_cast<float>(lane) - 2.25F));
    agents.push_back({body, unwedge::JoltMotor(world.system, *body)});
    agents.back().motor.guard.settings.role = unwedge::Role::agent;
    agents.back().motor.physics.lock_bodies = false;  // No body changes while the agents step.
  }
  return agents;
}

void step_agent(Agent& agent, std::size_t index) {
  unwedge::MoveInput input;
  input.wanted = {5, 0, 0};
  input.dt = dt;
  input.detail_level = index < 1000 ? unwedge::DetailLevel::full : unwedge::DetailLevel::low;
  input.stagger = static_cast<std::uint32_t>(index);
  JPH::TempAllocatorMalloc allocator;
  const unwedge::Move move = agent.motor.update(input, allocator);
  agent.helped = agent.helped || move.output.velocity != input.wanted;
}

std::vector<Agent> play(World& world, int threads) {
  std::vector<Agent> agents = spawn(world);
  JPH::JobSystemThreadPool jobs(1024, 1, threads - 1);  // The calling thread works too.

  for (int frame = 0; frame < frames; ++frame) {
    constexpr std::size_t batch = 128;
    JPH::JobSystem::Barrier* barrier = jobs.CreateBarrier();
    for (std::size_t first = 0; first < agents.size(); first += batch) {
      barrier->AddJob(jobs.CreateJob("agents", JPH::Color::sGreen, [&, first] {
        for (std::size_t i = first; i < (std::min)(first + batch, agents.size()); ++i) step_agent(agents[i], i);
      }));
    }
    jobs.WaitForJobs(barrier);
    jobs.DestroyBarrier(barrier);
  }
  return agents;
}

/// FNV-1a over every agent's place and state.
std::uint64_t hash_of(const std::vector<Agent>& agents) {
  std::uint64_t hash = JPH::HashBytes(nullptr, 0);
  for (const Agent& agent : agents) {
    const glm::vec3 place = from_jolt(agent.body->GetPosition());
    hash = JPH::HashBytes(&place, sizeof(place), hash);
    hash = JPH::HashBytes(&agent.motor.guard.state, sizeof(unwedge::State), hash);
  }
  return hash;
}

}  // namespace

int main() {
  start_jolt();
  World world;
  build(world);
  std::vector<std::uint64_t> hashes;
  bool all_well = true;
  for (const int threads : {1, 2, 7}) {
    const std::vector<Agent> agents = play(world, threads);
    const auto helped = std::count_if(agents.begin(), agents.end(), [](const Agent& agent) { return agent.helped; });
    hashes.push_back(hash_of(agents));
    std::printf("threads: %d, agents: %zu, helped: %td, hash: %016llx\n", threads, agents.size(), helped,
                static_cast<unsigned long long>(hashes.back()));
    all_well = all_well && helped > 0 && hashes.back() == hashes.front();
  }
  return all_well ? 0 : 1;
}
