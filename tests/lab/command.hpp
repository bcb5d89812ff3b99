// Runs the lab's command line, and reads what it prints.
#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "fixtures.hpp"
#include "formats/json_field.hpp"

namespace lab::test {

using Words = std::vector<std::string>;

struct Printed {
  int exit_code = 0;
  std::string out;
  std::string err;
};

inline Printed run(const Words& arguments, bool terminal = false) {
  std::ostringstream out;
  std::ostringstream err;
  const int exit_code = run_command_line(arguments, {out, err, terminal ? &err : nullptr});
  return {exit_code, out.str(), err.str()};
}

inline std::string rubble() { return example("levels/rubble.obj").string(); }

inline Words with(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

inline Field first_run(const Printed& printed) { return Field::parse(printed.out, "results").at("runs").at(0); }

inline long step_lines(const std::string& text) {
  long count = 0;
  for (auto at = text.find(" feet ("); at != std::string::npos; at = text.find(" feet (", at + 1)) ++count;
  return count;
}

}  // namespace lab::test
