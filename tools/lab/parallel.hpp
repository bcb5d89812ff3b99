// Spreads independent jobs over the cores.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace lab {

inline unsigned core_count() { return std::max(std::thread::hardware_concurrency(), 1U); }

/// Calls `job(index)` for each index below `count`, and after each `finished()`, which never runs on two threads at
/// once. If a job throws, no more are started and this throws the same.
inline void run_jobs(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& job,
                     const std::function<void()>& finished = {}) {
  std::atomic<std::size_t> next{0};
  std::mutex finishing;
  const auto work = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        job(index);
        const std::scoped_lock lock(finishing);
        if (finished) finished();
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> workers(threads);
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
  for (std::future<void>& worker : workers) worker.get();
}

}  // namespace lab
