// Keeps names from users' files from sending commands to a terminal.
#pragma once

#include <ostream>
#include <streambuf>

#include "text.hpp"

namespace lab {

/// Passes text on to another stream a line at a time, as `printable` makes it.
class PrintableStream : private std::streambuf, public std::ostream {
 public:
  explicit PrintableStream(std::ostream& target) : std::ostream(this), target_(target) {}
  PrintableStream(const PrintableStream&) = delete;
  PrintableStream& operator=(const PrintableStream&) = delete;
  ~PrintableStream() override { target_ << printable(line_); }

 private:
  int overflow(int letter) override {
    if (letter == '\n') {
      target_ << printable(line_) << '\n';
      line_.clear();
    } else if (letter != std::char_traits<char>::eof()) {
      line_ += static_cast<char>(letter);
    }
    return 0;
  }

  std::ostream& target_;
  std::string line_;
};

}  // namespace lab
