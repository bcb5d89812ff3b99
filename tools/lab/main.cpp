#include <cstdio>
#include <iostream>
#include <new>

#include "cli/commands.hpp"
#include "out_of_memory.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

int main(int argc, char** argv) {
  std::set_new_handler(lab::exit_out_of_memory);
  return lab::run_command_line({argv + 1, argv + argc},
                               {std::cout, std::cerr, isatty(fileno(stderr)) != 0 ? &std::cerr : nullptr});
}
