// Results as text for people.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "runs.hpp"

namespace lab {

/// Such as "corner-20 on jolt-rigid (guard)".
std::string run_title(const std::string& name, const Setup& setup);

/// Lists the guard's failures, and with `verbose` those of every assist.
void print_table(std::ostream& out, const std::vector<SceneRun>& runs, bool verbose);
/// With `verbose`, lists every escape, trap, fall and foul.
void print_table(std::ostream& out, const std::vector<RoamRun>& runs, bool verbose);
/// With `verbose`, lists every failed errand, escape, fall and foul.
void print_table(std::ostream& out, const std::vector<ErrandsRun>& runs, bool verbose);
/// Lists the guard's lost moves, or with `verbose` every assist's, and then the table.
void print_table(std::ostream& out, const std::vector<MovesRun>& runs, bool verbose);

}  // namespace lab
