// Errands ask whether an assist helps: an agent heads straight for a goal. docs/measuring.md has the method.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "driver.hpp"
#include "levels/level.hpp"
#include "levels/tally.hpp"

namespace lab {

struct Errand {
  glm::vec3 from{0.0F};  ///< Feet.
  glm::vec3 to{0.0F};
};

struct Attempt {
  std::size_t index = 0;
  Errand errand;
  bool arrived = false;
  glm::vec3 ended_at{0.0F};
  unwedge::Outcome outcome = unwedge::Outcome::ok;  ///< The last one other than `ok`, if there was any.
};

struct ErrandsResult {
  Tally tally;
  std::vector<Attempt> attempts;

  std::size_t arrivals() const;
};

/// The same for every host and assist, and a longer list starts with the shorter one. Returns fewer than `count` if
/// the level is too cramped.
std::vector<Errand> find_errands(const Level& level, std::uint32_t seed, std::size_t count);

using ErrandObserver = std::function<void(std::size_t errand, const Step&)>;

/// Errands before `first_counted` are run but left out of the result: engines keep caches from one errand to the next,
/// so only this repeats a later one exactly.
ErrandsResult run_errands(const Level& level, const std::vector<Errand>& errands, const Setup& setup,
                          const ErrandObserver& observer = {}, std::size_t first_counted = 0);

}  // namespace lab
