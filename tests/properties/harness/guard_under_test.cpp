#include "guard_under_test.hpp"

#include <string_view>
#include <type_traits>
#include <unwedge/settings_table.hpp>
#include <unwedge/unwedge.hpp>

namespace properties {
namespace {

template <class T>
unwedge::BasicSettings<T> settings_in(const Frame& frame, const GuardChoice& choice) {
  using Settings = unwedge::BasicSettings<T>;
  const Framed<T> framed(frame);
  const unwedge::BasicWorld<T> world{framed.direction_in({0, 1, 0}), framed.length_in(1), framed.length_in(9.81F)};
  auto preset = choice.preset == Preset::agent ? Settings::agent : Settings::player;
  if (choice.preset == Preset::classic) preset = Settings::classic;
  Settings settings = preset(framed.length_in(choice.radius), framed.length_in(choice.height), world);
  settings.body = choice.dynamic ? unwedge::Body::dynamic : unwedge::Body::kinematic;
  settings.padding = framed.length_in(choice.padding);
  unwedge::for_each_setting(settings, [&](const unwedge::SettingInfo& info, auto& field) {
    const auto chosen = choice.choices.named.find(info.name);
    if (chosen == choice.choices.named.end()) return;
    const std::string_view unit = info.unit;
    const bool scales = unit == "length" || unit == "speed" || unit == "acceleration";
    field = static_cast<std::decay_t<decltype(field)>>(chosen->second *
                                                       (scales ? static_cast<double>(framed.length_in(1)) : 1.0));
  });
  return settings;
}

template <class T>
Stepper framed_guard(const GuardChoice& choice, const Frame& frame) {
  return [frame, guard = unwedge::BasicGuard<T>(settings_in<T>(frame, choice))](const Backend& backend,
                                                                                const unwedge::Input& in) mutable {
    const Framed<T> framed(frame, &backend);
    return framed.output_out(guard.step(framed, framed.input_in(in)), in);
  };
}

}  // namespace

unwedge::Settings settings_for(const GuardChoice& choice) { return settings_in<float>({}, choice); }

Stepper make_guard(const GuardChoice& choice, const Frame& frame) {
  return frame.in_double ? framed_guard<double>(choice, frame) : framed_guard<float>(choice, frame);
}

unwedge::Output step(const unwedge::Settings& settings, unwedge::State& state, const Backend& backend,
                     const unwedge::Input& in, unwedge::Trace* trace) {
  return unwedge::step(settings, state, backend, in, trace);
}

}  // namespace properties
