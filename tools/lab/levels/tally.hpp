// What both measurements count on every step, and the places where something happened.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver.hpp"

namespace lab {

struct Incident {
  /// `held_up` is a leg of under 0.5 m, or the end of an errand that did not arrive.
  enum class Kind { held_up, escape, trap, fall, foul };
  Kind kind = Kind::held_up;
  double time = 0.0;
  glm::vec3 feet{0.0F};
  std::string note;
};

const char* to_string(Incident::Kind kind);

class Tally {
 public:
  /// Counts the step's queries, and notes its escape and its foul.
  void add(const Step& step);
  void add(Incident incident) { incidents_.push_back(std::move(incident)); }
  /// For totals over several runs.
  void add(const Tally& other);

  const std::vector<Incident>& incidents() const { return incidents_; }
  long count(Incident::Kind kind) const;
  long steps() const { return steps_; }
  double seconds() const { return seconds_; }
  double escapes_an_hour() const;
  double mean_queries() const;
  unsigned worst_queries() const { return worst_queries_; }

 private:
  std::vector<Incident> incidents_;
  long steps_ = 0;
  double seconds_ = 0.0;
  long queries_ = 0;
  unsigned worst_queries_ = 0;
  std::optional<double> escape_counted_at_;  // While an escape is unbroken.
};

}  // namespace lab
