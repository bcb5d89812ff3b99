// Timing on a machine that does other things too.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <ctime>
#include <numeric>
#include <stdexcept>
#include <vector>

namespace lab {

/// The program's processor time. Coarser than the wall clock, but it stands still while other programs run.
struct ProcessorClock {
  static std::chrono::duration<double> now() {
    return std::chrono::duration<double>(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  }
};

/// Times the laps of a run that repeats exactly, and keeps each lap's least time: a lap that the system interrupted
/// in one run was most likely left alone in another.
template <class Clock>
class BasicStopwatch {
 public:
  template <class Work>
  void lap(const Work& work) {
    const auto start = Clock::now();
    work();
    const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
    if (next_ == laps_.size()) laps_.push_back(seconds);
    laps_[next_] = std::min(laps_[next_], seconds);
    ++next_;
  }

  /// Call it after each run.
  void rewind() {
    if (finished_laps_ != 0 && next_ != finished_laps_) throw std::logic_error("a timed run did not repeat exactly");
    finished_laps_ = next_;
    next_ = 0;
  }

  /// Of one run, less the cost of reading the clock.
  double seconds() const {
    static const double overhead = [] {
      constexpr int laps = 1000;
      BasicStopwatch idle;
      for (int run = 0; run < 3; ++run, idle.rewind()) {
        for (int i = 0; i < laps; ++i) idle.lap([] {});
      }
      return idle.sum() / laps;
    }();
    return std::max(sum() - overhead * static_cast<double>(laps_.size()), 0.0);
  }

 private:
  double sum() const { return std::accumulate(laps_.begin(), laps_.end(), 0.0); }

  std::vector<double> laps_;
  std::size_t next_ = 0;
  std::size_t finished_laps_ = 0;
};

using Stopwatch = BasicStopwatch<std::chrono::steady_clock>;

}  // namespace lab
