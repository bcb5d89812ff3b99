// Finds mistakes in how a game feeds the guard and uses its answers. For development: unwedge.hpp leaves it out.
#pragma once

#include <cstdint>
#include <unwedge/backend.hpp>
#include <unwedge/detail/setup/watch.hpp>
#include <unwedge/detail/world/backend_queries.hpp>
#include <unwedge/input.hpp>
#include <unwedge/output.hpp>
#include <unwedge/settings.hpp>

namespace unwedge {

/// More may be added at the end.
enum class SetupMistake : std::uint8_t {
  own_body_seen,             ///< The backend does not ignore the character's own body.
  wrong_unit,                ///< `World::units_per_metre` is not the game's.
  center_at_feet,            ///< `Input::center` is the position of the feet.
  wrong_capsule,             ///< `Settings::radius` or `height` is not the collider's.
  padding_too_low,           ///< The controller keeps a wider gap than `Settings::padding`.
  velocity_not_measured,     ///< `Input::velocity` is the wanted velocity, or is never set.
  displacement_not_applied,  ///< The game drops `Output::displacement`.
  grounded_flickers,         ///< `Input::grounded` is false while the character stands on a floor.
  grounded_on_steep_face,    ///< `Input::grounded` is true on a face that cannot be walked.
  step_height_too_low,       ///< The controller climbs higher steps than `Settings::step_height`.
  max_slope_too_low,         ///< The controller walks up steeper slopes than `Settings::max_slope`.
  wrong_up,                  ///< `World::up` is not the game's.
  wrong_gravity,             ///< `World::gravity` is not what slows the character's jumps.
  untrue_answers,            ///< The backend gives fractions, reversed normals or contacts that cannot be true.
  velocity_not_applied,      ///< The game moves by the wanted velocity, not by `Output::velocity`.
  impulse_not_applied,       ///< The game drops `Output::impulse`.
  grounded_in_the_air,       ///< `Input::grounded` stays true through jumps and falls.
};

/// Watches one character. It is plain data; assign `{}` to start afresh.
template <class T>
class BasicSetupCheck {
 public:
  /// Call it after each step of the guard and before moving the character, with what the guard got and answered.
  /// Returns null, or once for each kind of mistake a static sentence that says what is wrong and what to change.
  /// It makes a few queries of its own, and changes nothing for the guard.
  template <class Backend>
  const char* watch(const BasicSettings<T>& settings, const Backend& backend, const BasicInput<T>& input,
                    const BasicOutput<T>& output) {
    if constexpr (detail::require_backend<Backend, T>()) {
      detail::BackendQueries<T, Backend> queries(backend);
      detail::setup::watch(settings, queries, input, output, memory_);
    }
    return next_sentence();
  }

  /// Whether `watch` has reported this mistake.
  [[nodiscard]] bool has_seen(SetupMistake mistake) const { return (seen_ & bit_of(mistake)) != 0; }

 private:
  static constexpr std::uint32_t bit_of(SetupMistake mistake) { return layer_bit(static_cast<std::uint32_t>(mistake)); }

  const char* next_sentence() {
    struct Row {
      SetupMistake mistake;
      const detail::setup::Suspicion& suspicion;
      const char* sentence;
    };
    const detail::setup::Memory& m = memory_;
    const Row rows[] = {
        {SetupMistake::own_body_seen, m.fit.own_body,
         "The backend's queries hit the character's own body: tell the backend to ignore it, or leave its layer out of "
         "Settings::obstacle_layers."},
        {SetupMistake::own_body_seen, m.fit.inside,
         "The backend's overlaps put the character deep in a body while it walks freely: tell the backend to ignore "
         "the character's own body, or if it does, test its depths with check_backend."},
        {SetupMistake::untrue_answers, m.answers.fraction,
         "The backend gives Hit::distance as a fraction of the way: multiply it by the length of the cast."},
        {SetupMistake::untrue_answers, m.answers.contacts,
         "The backend gives contacts that cannot be true, such as near misses or depths that their points do not bear "
         "out: test it with check_backend."},
        {SetupMistake::untrue_answers, m.answers.normals,
         "The backend gives normals that point into the obstacle: reverse them, and test it with check_backend."},
        {SetupMistake::wrong_up, m.fit.up,
         "The character stands on a floor that is not below it: set World::up to the direction against the game's "
         "gravity, or if it is that, check Settings::height."},
        {SetupMistake::wrong_unit, m.fit.unit,
         "The character's size and speed make no sense in the unit that is set: give the preset a World with the "
         "game's units_per_metre, and the radius and height in the game's units."},
        {SetupMistake::center_at_feet, m.fit.feet,
         "Input::center is at the character's feet: pass the centre of the capsule, which is half its height further "
         "up."},
        {SetupMistake::wrong_capsule, m.fit.height,
         "The capsule in the settings does not end at the floor that the character stands on: set Settings::height to "
         "the collider's full height with both caps, call resize on a crouch, and pass its middle as Input::center."},
        {SetupMistake::wrong_capsule, m.fit.radius,
         "The capsule in the settings does not end at the walls that stop the character: set Settings::radius to the "
         "collider's radius."},
        {SetupMistake::padding_too_low, m.fit.padding,
         "The character stays further from the floor than the settings say: set Settings::padding to the controller's "
         "contact offset or skin width, or if it has none, raise Settings::height to the collider's."},
        {SetupMistake::velocity_not_measured, m.movement.velocity,
         "Input::velocity is not how the character really moved: pass its change of position over the last step "
         "divided by that step's time, not the velocity that was wanted."},
        {SetupMistake::displacement_not_applied, m.movement.displacement,
         "Output::displacement is not applied: add it to the position before moving and leave it out of "
         "Input::velocity, or set Settings::allow_displacement to false, or Settings::locked_axis in a side-scroller."},
        {SetupMistake::grounded_flickers, m.ground.flicker,
         "Input::grounded is false at times while the character stands on a level floor: keep pushing the controller "
         "down while it stands, so that it finds the floor on every step."},
        {SetupMistake::grounded_on_steep_face, m.ground.steep,
         "Input::grounded is true on a face that is too steep to walk up: pass true only when the ground's slope is "
         "within Settings::max_slope."},
        {SetupMistake::step_height_too_low, m.ground.step,
         "The controller climbs higher steps than Settings::step_height: raise that to the highest step that it really "
         "takes, or make the controller keep to its limit."},
        {SetupMistake::max_slope_too_low, m.ground.slope,
         "The character walks up slopes that are steeper than Settings::max_slope: set that to the controller's slope "
         "limit, in radians, or if it is that, see that Input::grounded is false on such slopes."},
        {SetupMistake::grounded_in_the_air, m.ground.in_the_air,
         "Input::grounded is true while the character flies freely: pass true only when it stands on walkable ground."},
        {SetupMistake::wrong_gravity, m.ground.gravity,
         "The character's jumps do not slow down at World::gravity: set that to the game's gravity on the way up, in "
         "world units, or if it is that, check World::units_per_metre and Input::dt."},
        {SetupMistake::velocity_not_applied, m.movement.steering,
         "The character goes straight on when it is steered aside: move it by Output::velocity, not by the velocity "
         "that was wanted."},
        {SetupMistake::impulse_not_applied, m.movement.impulse,
         "The character does not rise when it is lifted: add Output::impulse to its vertical speed, and do not snap it "
         "to the ground while it rises."},
    };
    for (const Row& row : rows) {
      if (!row.suspicion.is_proven() || has_seen(row.mistake)) continue;
      seen_ |= bit_of(row.mistake);
      return row.sentence;
    }
    return nullptr;
  }

  detail::setup::Watch<T> memory_;
  std::uint32_t seen_ = 0;
};

using SetupCheck = BasicSetupCheck<float>;

}  // namespace unwedge
