// What `check_backend` takes and gives.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace unwedge::testing {

struct ConformanceOptions {
  /// The world's unit of length: 100 for centimetres.
  double units_per_metre = 1.0;
  /// How far a distance, depth or point may be off, in metres. Raise it for an engine with thick margins.
  double tolerance = 0.01;
};

/// More may be added.
enum class Fault : std::uint8_t {
  missed,                ///< No answer where there is an obstacle.
  false_hit,             ///< An answer where there is none, or beyond the distance asked for.
  not_nearest,           ///< A cast gave a hit behind the first.
  not_finite,            ///< NaN or infinity.
  normal_sign,           ///< The normal points into the obstacle.
  normal_length,         ///< It is not a unit vector.
  normal_direction,      ///< It is not the surface's.
  distance_is_fraction,  ///< `distance` is a share of the way.
  distance,
  point,               ///< It is not on the obstacle.
  capsule_convention,  ///< Spheres are right, but a capsule's length or axis is not.
  depth,
  buffer_overrun,   ///< More contacts were written or counted than the buffer holds.
  deepest_dropped,  ///< A full buffer lacks the deepest contact.
  hits_itself,
  hits_trigger,
  layers,
  velocity,
  batch_differs,    ///< `cast_rays` does not answer as `cast_ray` does.
  merged_contacts,  ///< A warning only: the two walls of a mesh's corner do not each get a contact.
};

struct Problem {
  Fault fault = Fault::missed;
  /// The query, what came back and what should have.
  std::string message;
};

struct ConformanceReport {
  std::vector<Problem> problems;
  /// The optional calls that the fixture lacks, whose checks did not run.
  std::vector<std::string> skipped;
  /// What the contract allows, but the guard does worse with. `passed` and `has` do not count these.
  std::vector<Problem> warnings{};

  bool passed() const { return problems.empty(); }

  bool has(Fault fault) const {
    for (const Problem& problem : problems) {
      if (problem.fault == fault) return true;
    }
    return false;
  }

  /// A line for each problem, each warning and each skipped check.
  std::string text() const {
    std::string lines;
    for (const Problem& problem : problems) lines += problem.message + "\n";
    for (const Problem& warning : warnings) lines += "warning: " + warning.message + "\n";
    for (const std::string& call : skipped) lines += "not checked: the fixture has no " + call + "\n";
    return lines;
  }
};

}  // namespace unwedge::testing
