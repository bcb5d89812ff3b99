// The unstuck command: somewhere to put a character that is trapped or crushed, or whose player asks.
#pragma once

#include <cstdint>
#include <glm/geometric.hpp>
#include <optional>
#include <unwedge/detail/trail.hpp>
#include <unwedge/detail/world/backend_queries.hpp>
#include <unwedge/output.hpp>

namespace unwedge {

/// Remembers a few places where one character stood free on still, walkable ground, away from any rim. It is plain
/// bytes, like `State`, and they too are valid within one version of the library.
template <class T>
class BasicUnstuck {
 public:
  /// Call it after each step, with that step's arguments. It makes a sweep for each radius that the character moves,
  /// about eight queries for each body height, and up to four more tries a second where the ground is unfit. It ignores
  /// a step that is invalid.
  template <class Backend>
  void watch(const BasicSettings<T>& settings, const Backend& backend, const BasicInput<T>& input,
             const BasicOutput<T>& output) {
    if constexpr (detail::require_backend<Backend, T>()) {
      detail::BackendQueries<T, Backend> queries(backend);
      note(settings, queries, input, output);
    }
  }

  /// Where to teleport the centre of the character that is now at `center`. The place and the way back to it are
  /// checked afresh, so it is never behind a door that has shut since. The backend's `can_stand` has a veto. Later
  /// places are forgotten. Nothing if no place is left, or the arguments are invalid.
  template <class Backend>
  std::optional<BasicVec3<T>> request(const BasicSettings<T>& settings, const Backend& backend,
                                      const BasicVec3<T>& center) {
    if constexpr (detail::require_backend<Backend, T>()) {
      detail::BackendQueries<T, Backend> queries(backend);
      return go_back(settings, queries, center);
    } else {
      return std::nullopt;
    }
  }

  /// When the level has changed, or the game has respawned the character.
  void clear() { *this = {}; }

 private:
  using Vec3 = BasicVec3<T>;
  using Point = detail::PlainVec3<T>;

  static constexpr T widest_trap = T(15);    // In heights of the character.
  static constexpr T longest_jump = T(1.5);  // Seconds. Whoever is off the ground for longer hangs, or falls for ever.
  static constexpr T retry_time = T(0.25);

  void note(const BasicSettings<T>& settings, detail::WorldQueries<T>& queries, const BasicInput<T>& input,
            const BasicOutput<T>& output) {
    if (output.outcome == Outcome::invalid_input) return;
    const bool caught = output.outcome == Outcome::trapped || output.outcome == Outcome::crushed;
    time_aloft_ = input.grounded ? T(0) : time_aloft_ + input.dt;
    wedged_ = caught || time_aloft_ > longest_jump ? 1 : 0;
    if (retry_in_ > T(0)) retry_in_ -= input.dt;
    if (detail::step_fault(settings, input) != nullptr) return;

    const Vec3 up = glm::normalize(settings.world.up);
    const Vec3 feet = input.center - up * (settings.height / T(2));
    const auto here = detail::Waypoint<T>::of(feet, up);
    trail_.follow(settings, queries, here);
    if (!input.grounded || caught) return;

    follow_falls(settings, feet, up);
    if (!is_near(last_given_, feet, widest_trap * settings.height)) asked_ = 0;

    const detail::Waypoint<T>* last = trail_.last_place();
    const bool known = last != nullptr && is_near(last->feet, feet, settings.height);
    const bool rides = !detail::is_still(detail::in_float(input.ground_velocity / settings.world.units_per_metre));
    if (known || rides || retry_in_ > T(0)) return;
    if (detail::Surroundings<T>(settings, queries, here).is_safe()) {
      trail_.add_place(settings, queries, here);
    } else {
      retry_in_ = retry_time;
    }
  }

  /// A fall may have ended in a pit, until the character is back at the height that it fell from. A jump off something
  /// that stands in the pit is no new fall.
  void follow_falls(const BasicSettings<T>& settings, const Vec3& feet, const Vec3& up) {
    const auto is_below = [&](const Point& other) {
      return glm::dot(other.get() - feet, up) > settings.step_height + settings.skin;
    };
    if (!is_below(takeoff_)) trail_.forget_fall();
    const bool same_pit = trail_.before_fall() > 0 && is_near(landing_, feet, widest_trap * settings.height);
    if (is_below(last_ground_) && (!same_pit || is_below(landing_))) {
      trail_.note_fall();
      takeoff_ = last_ground_;
      landing_ = Point::of(feet);
      asked_ = 0;
    }
    last_ground_ = Point::of(feet);
  }

  std::optional<Vec3> go_back(const BasicSettings<T>& settings, detail::WorldQueries<T>& queries, const Vec3& center) {
    if (detail::settings_fault(settings) != nullptr) return std::nullopt;
    if (!detail::bounded(center, detail::farthest<T> * settings.world.units_per_metre)) return std::nullopt;
    const std::optional<std::uint32_t> chosen = choose(settings, queries, center);
    if (!chosen) return std::nullopt;
    trail_.go_back_to(*chosen);
    last_given_ = last_ground_ = trail_[*chosen].feet;
    asked_ = 1;
    wedged_ = 0;
    time_aloft_ = T(0);
    return trail_[*chosen].center(settings.height);
  }

  /// A wedged character gets the latest place, the first time. One that can walk about needs a place that it cannot
  /// walk to, and if it asks again, the trap is larger than it seemed.
  [[nodiscard]] std::optional<std::uint32_t> choose(const BasicSettings<T>& settings, detail::WorldQueries<T>& queries,
                                                    const Vec3& center) const {
    std::optional<std::uint32_t> latest;
    std::optional<std::uint32_t> oldest;
    std::optional<std::uint32_t> cut_off;
    const bool just_wedged = wedged_ != 0 && asked_ == 0;
    const bool asks_again = wedged_ == 0 && asked_ != 0;
    const bool in_pit = trail_.before_fall() > 0 && is_near(landing_, center, widest_trap * settings.height);
    const Vec3 up = glm::normalize(settings.world.up);
    detail::Surroundings<T> here(settings, queries,
                                 detail::Waypoint<T>::of(center - up * (settings.height / T(2)), up));
    here.sense_pressure();
    const std::uint32_t first = trail_.first_reachable(settings, queries, here);
    for (std::uint32_t i = trail_.size(); i-- > first;) {
      const T away = glm::distance(trail_[i].center(settings.height), center);
      detail::Surroundings<T> there(settings, queries, trail_[i]);
      if (!trail_[i].can_stand || away < T(2) * settings.radius) continue;
      if (!there.is_safe() || there.is_under_what_presses(here)) continue;
      const bool far_away = away > widest_trap * settings.height;
      const bool above_the_pit = i < trail_.before_fall();
      const bool beyond_any_trap = far_away && (above_the_pit || trail_.before_fall() == 0);
      if (just_wedged || (asks_again ? beyond_any_trap : in_pit && above_the_pit)) return i;
      if (!latest) latest = i;
      if (!cut_off && !far_away && !there.has_straight_way_to(center)) cut_off = i;
      oldest = i;
    }
    if (asks_again) return oldest;
    return cut_off ? cut_off : latest;
  }

  static bool is_near(const Point& point, const Vec3& other, T distance) {
    const Vec3 way = point.get() - other;
    return glm::dot(way, way) < distance * distance;
  }

  detail::Trail<T> trail_;
  Point last_ground_;
  Point takeoff_;
  Point landing_;
  Point last_given_;
  T time_aloft_ = T(0);
  T retry_in_ = T(0);
  // Whole words, so that there is no padding.
  std::uint32_t wedged_ = 0;
  std::uint32_t asked_ = 0;  // It was given a place, and has neither fallen nor gone far since.
};

using Unstuck = BasicUnstuck<float>;

}  // namespace unwedge
