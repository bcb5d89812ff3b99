// A progress bar on one line of a terminal.
#pragma once

#include <algorithm>
#include <cstddef>
#include <ostream>
#include <string>

#include "cli/commands.hpp"

namespace lab {

class Progress {
 public:
  /// Stays silent off a terminal, and beside a log, whose lines it would break.
  Progress(const Console& console, std::size_t parts, bool logging)
      : stream_(console.terminal != nullptr ? *console.terminal : console.err),
        parts_(static_cast<double>(parts)),
        visible_(console.terminal != nullptr && !logging) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() {
    if (visible_) stream_ << '\r' << std::string(width + 8, ' ') << '\r' << std::flush;
  }

  /// `share` is how much of the current part is done, from 0 to 1.
  void show(double share) {
    const auto percent = static_cast<std::size_t>(100.0 * std::min((done_ + std::min(share, 1.0)) / parts_, 1.0));
    if (!visible_ || percent == shown_) return;
    shown_ = percent;
    const std::size_t filled = percent * width / 100;
    stream_ << "\r[" << std::string(filled, '#') << std::string(width - filled, '-') << "] " << percent << '%'
            << std::flush;
  }

  void finish_part() {
    done_ += 1.0;
    show(0.0);
  }

 private:
  static constexpr std::size_t width = 40;
  std::ostream& stream_;
  double parts_;
  bool visible_;
  double done_ = 0.0;
  std::size_t shown_ = std::string::npos;
};

}  // namespace lab
