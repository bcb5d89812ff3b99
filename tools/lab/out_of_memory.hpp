// Ends the program with a message when memory runs out. An exception would not do: the engines use what malloc returns
// unchecked, and a JSON document allocates while it is destroyed.
#pragma once

#include <cstdio>
#include <cstdlib>

namespace lab {

[[noreturn]] inline void exit_out_of_memory() {
  constexpr int exit_code_for_bad_input = 2;
  static_cast<void>(std::fputs("out of memory: the scene or level is too large for the memory at hand\n", stderr));
  static_cast<void>(std::fflush(stdout));
  std::_Exit(exit_code_for_bad_input);
}

/// Passes on what an allocator returned, unless that is null.
inline void* block_or_exit(void* block) {
  if (block == nullptr) exit_out_of_memory();
  return block;
}

}  // namespace lab
