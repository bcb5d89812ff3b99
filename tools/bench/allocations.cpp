#include "allocations.hpp"

#include <cstdlib>
#include <new>

#include "hosts/jolt_world.hpp"
#include "levels/roam.hpp"
#include "wrapped_assistant.hpp"

namespace {

thread_local std::size_t allocations = 0;

/// Puts a counter in front of one of Jolt's allocator hooks.
template <auto& hook>
void count_calls() {
  static const auto original = hook;
  hook = [](auto... arguments) {
    ++allocations;
    return original(arguments...);
  };
}

}  // namespace

void* operator new(std::size_t size) {
  ++allocations;
  return lab::block_or_exit(std::malloc(size > 0 ? size : 1));
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size > 0 ? size : 1);
}
// Kept out of line, or g++ takes the `free` for a mismatch with `new`.
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }

namespace lab {

std::size_t allocations_so_far() {
  [[maybe_unused]] static const bool hooked = [] {
    const JoltRuntime runtime;
    count_calls<JPH::Allocate>();
    count_calls<JPH::Reallocate>();
    count_calls<JPH::AlignedAllocate>();
    return true;
  }();
  return allocations;
}

std::size_t roam_allocations(const BenchOptions& options, const Setup& setup) {
  std::size_t total = 0;
  for (const Level& level : options.levels) {
    const Character character = level_character(level, Role::player);
    Driver driver(setup, {level.mesh}, character);
    wrap_assistant(driver, character, [&](const auto& step) {
      const std::size_t before = allocations_so_far();
      step();
      total += allocations_so_far() - before;
    });
    roam(level, driver, options.seed, options.minutes);
  }
  return total;
}

}  // namespace lab
