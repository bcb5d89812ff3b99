#include "traps/trap_text.hpp"

#include <algorithm>

#include "text.hpp"

namespace lab::traps {
namespace {

int decimals_for(const Axes& axes) { return axes.metres_per_unit < 0.1F ? 0 : 2; }

std::string seconds_text(float seconds) { return fixed(seconds) + " s"; }

std::string result_text(const Trap& trap) {
  const Escape& escape = trap.with_guard;
  std::string text = trap.result();
  if (escape.seconds) text += " in " + seconds_text(*escape.seconds);
  if (escape.trapped_after) text += (trap.freed ? ", but trapped at " : " at ") + seconds_text(*escape.trapped_after);
  return trap.made_by_guard ? text + "; only the guard is held" : text;
}

}  // namespace

std::string point_text(glm::vec3 point, const Axes& axes) {
  return fixed(axes.convert_back(point), decimals_for(axes));
}

std::string length_text(float metres, const Axes& axes) {
  return fixed(metres / axes.metres_per_unit, decimals_for(axes));
}

std::vector<std::string> trap_headings() {
  return {"trap", "host", "kind", "feet at", "width", "rise to leave", "with the guard", "with a wiggled stick"};
}

std::vector<std::string> trap_row(std::size_t index, const Trap& trap, const Survey& survey, const Axes& axes) {
  const std::optional<float>& wiggling = trap.with_guard.seconds_wiggling;
  return {std::to_string(index),
          survey.setup.host,
          to_string(trap.kind),
          point_text(trap.place.feet, axes),
          length_text(trap.width, axes),
          trap.rise ? length_text(*trap.rise, axes) : "no way near",
          result_text(trap),
          wiggling ? "freed in " + seconds_text(*wiggling) : "held"};
}

std::vector<std::string> total_headings() {
  return {"host", "places",           "wedges without help", "with the guard", "median time to get free",
          "pits", "made by the guard"};
}

std::vector<std::string> total_row(const Survey& survey) {
  std::vector<float> times;
  int wedges = 0;
  int pits = 0;
  int made = 0;
  for (const Trap& trap : survey.traps) {
    int& of_its_kind = trap.kind == TrapKind::wedge ? wedges : pits;
    ++(trap.made_by_guard ? made : of_its_kind);
    if (trap.kind == TrapKind::wedge && trap.with_guard.seconds) times.push_back(*trap.with_guard.seconds);
  }
  std::sort(times.begin(), times.end());
  return {survey.setup.host,
          std::to_string(survey.places.size()),
          std::to_string(wedges),
          std::to_string(wedges - static_cast<int>(times.size())),
          times.empty() ? "-" : seconds_text(times[times.size() / 2]),
          std::to_string(pits),
          std::to_string(made)};
}

}  // namespace lab::traps
