// Results as text for people.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <vector>

#include "runs.hpp"

namespace lab {

using Row = std::vector<std::string>;

/// The first `labels` columns are set to the left, and the figures to the right.
void print_rows(std::ostream& out, const std::vector<Row>& rows, std::size_t labels);

/// Such as "corner-20 on jolt-rigid (guard)".
std::string run_title(const std::string& name, const Setup& setup);

/// The options that the hunt varies, as they are typed: such as "--host jolt-rigid --hz 30 --inertia".
std::string setup_options(const Setup& setup);

/// Lists the guard's failures, and with `verbose` those of every assist.
void print_table(std::ostream& out, const std::vector<SceneRun>& runs, bool verbose);
/// With `verbose`, lists every escape, trap, fall and foul.
void print_table(std::ostream& out, const std::vector<RoamRun>& runs, bool verbose);
/// With `verbose`, lists every failed errand, escape, fall and foul.
void print_table(std::ostream& out, const std::vector<ErrandsRun>& runs, bool verbose);
/// Lists the guard's lost moves, or with `verbose` every assist's, and then the table.
void print_table(std::ostream& out, const std::vector<MovesRun>& runs, bool verbose);
/// With `verbose`, lists the startled plays.
void print_table(std::ostream& out, const std::vector<ThumbsRun>& runs, bool verbose);

}  // namespace lab
