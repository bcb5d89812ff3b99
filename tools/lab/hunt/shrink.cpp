#include "hunt/shrink.hpp"

#include <cstddef>
#include <utility>

#include "plane.hpp"

namespace lab::hunt {

namespace {

bool starts_on_something(const Scene& scene) {
  const float radius = scene.character.size.radius;
  return Ruler(scene.shapes).ray(scene.character.start + upward(radius), upward(-1), 3 * radius).has_value();
}

}  // namespace

Trial shrink(Trial trial, HarmKind kind, const AssistMaker& make_assist) {
  const auto try_change = [&](const auto& change) {
    Trial simpler = trial;
    change(simpler);
    if (starts_on_something(trial.parts) && !starts_on_something(simpler.parts)) return false;
    const std::optional<Harm> harm = find_harm(simpler.scene(), simpler.setup, make_assist);
    if (!harm || harm->kind != kind) return false;
    trial = std::move(simpler);
    return true;
  };
  if (trial.one_mesh) try_change([](Trial& t) { t.one_mesh = false; });
  if (trial.setup.inertia) try_change([](Trial& t) { t.setup.inertia = false; });
  if (trial.setup.drops_zero_hits) try_change([](Trial& t) { t.setup.drops_zero_hits = false; });
  if (trial.setup.hz != Setup{}.hz) try_change([](Trial& t) { t.setup.hz = Setup{}.hz; });
  for (std::size_t cut = trial.parts.script.size() / 2; cut > 0;) {
    const bool shorter = cut < trial.parts.script.size() &&
                         try_change([&](Trial& t) { t.parts.script.resize(t.parts.script.size() - cut); });
    if (!shorter) cut /= 2;
  }
  // In runs that halve in length, since a flight of stairs or a field of rubble has many shapes.
  for (std::size_t run = trial.parts.shapes.size() / 4 + 1; run > 0; run /= 2) {
    for (std::size_t end = trial.parts.shapes.size(); end >= run; end -= run) {
      try_change([&](Trial& t) {
        const auto last = t.parts.shapes.begin() + static_cast<std::ptrdiff_t>(end);
        t.parts.shapes.erase(last - static_cast<std::ptrdiff_t>(run), last);
      });
    }
  }
  return trial;
}

}  // namespace lab::hunt
