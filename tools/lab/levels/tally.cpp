#include "levels/tally.hpp"

#include <algorithm>

#include "text.hpp"

namespace lab {

const char* to_string(Incident::Kind kind) {
  switch (kind) {
    case Incident::Kind::held_up: return "held_up";
    case Incident::Kind::escape: return "escape";
    case Incident::Kind::trap: return "trap";
    case Incident::Kind::fall: return "fall";
    case Incident::Kind::foul: return "foul";
  }
  return "unknown";
}

void Tally::add(const Step& step) {
  constexpr double recount_seconds = 0.5 - 1e-6;
  ++steps_;
  seconds_ += step.input.dt;
  queries_ += step.output.queries;
  worst_queries_ = std::max<unsigned>(worst_queries_, step.output.queries);
  if (step.foul) add({Incident::Kind::foul, step.time, step.feet_before, *step.foul});

  const bool shifted = step.output.displacement != glm::vec3(0.0F);
  if ((!shifted && step.output.impulse == glm::vec3(0.0F)) || (step.output.flags & unwedge::flag::stepped) != 0) {
    escape_counted_at_.reset();
  } else if (!escape_counted_at_ || step.time - *escape_counted_at_ >= recount_seconds) {
    escape_counted_at_ = step.time;
    add({Incident::Kind::escape, step.time, step.feet_before,
         shifted ? "displacement " + fixed(step.output.displacement, 3) : "impulse " + fixed(step.output.impulse)});
  }
}

void Tally::add(const Tally& other) {
  incidents_.insert(incidents_.end(), other.incidents_.begin(), other.incidents_.end());
  steps_ += other.steps_;
  seconds_ += other.seconds_;
  queries_ += other.queries_;
  worst_queries_ = std::max(worst_queries_, other.worst_queries_);
}

long Tally::count(Incident::Kind kind) const {
  return std::count_if(incidents_.begin(), incidents_.end(), [&](const Incident& each) { return each.kind == kind; });
}

double Tally::escapes_an_hour() const {
  return steps_ == 0 ? 0.0 : static_cast<double>(count(Incident::Kind::escape)) * 3600.0 / seconds_;
}

double Tally::mean_queries() const {
  return steps_ == 0 ? 0.0 : static_cast<double>(queries_) / static_cast<double>(steps_);
}

}  // namespace lab
