// A game that runs the setup check beside its guard, and may be wired up wrongly.
#pragma once

#include <functional>
#include <string>
#include <unwedge/setup_check.hpp>
#include <vector>

#include "driver.hpp"

namespace lab::test {

/// As it comes, it is correct.
struct Wiring {
  std::function<void(unwedge::Settings&)> change_settings;
  std::function<void(unwedge::Input&, const Physics&)> change_input;
  std::function<void(unwedge::Output&, const unwedge::Input&)> change_output;
  /// The number is the length of the cast, which is a ray if the flag is set.
  std::function<void(unwedge::Hit&, float, bool)> change_hit;
  std::function<void(std::vector<unwedge::Contact>&)> change_contacts;
  /// The backend's overlaps reach this much further, and give the size of a gap as a depth.
  float near_misses = 0.0F;
  bool sees_own_body = false;
  /// Of the game's positions and queries. The settings stay in metres unless they are changed.
  float units_per_metre = 1.0F;
};

struct Complaint {
  unwedge::SetupMistake mistake;
  std::string sentence;
  double time = 0.0;
  glm::vec3 center{0.0F};
};

/// Gives the driver a guard with the lab's settings and this wiring. `complaints` must outlive its steps.
void wire_up(Driver& driver, const Wiring& wiring, std::vector<Complaint>& complaints);

/// One line for each; empty if there are none.
std::string text_of(const std::vector<Complaint>& complaints);

}  // namespace lab::test
