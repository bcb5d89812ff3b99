// Breadcrumbs for the unstuck command: the path that a character took, as straight lines that were open when it passed.
#pragma once

#include <cstdint>
#include <glm/geometric.hpp>
#include <unwedge/detail/standing_place.hpp>

namespace unwedge::detail {

/// Plain bytes. A waypoint is a place to put the character back to, or just a bend in its way.
template <class T>
class Trail {
 public:
  static constexpr std::uint32_t capacity = 18;

  [[nodiscard]] std::uint32_t size() const { return count_; }
  /// The oldest first.
  [[nodiscard]] const Waypoint<T>& operator[](std::uint32_t index) const { return points_[index]; }

  /// How many of the waypoints are from before the last fall. Zero if there was none.
  [[nodiscard]] std::uint32_t before_fall() const { return before_fall_; }
  void note_fall() { before_fall_ = count_; }
  void forget_fall() { before_fall_ = 0; }

  /// The latest waypoint that can be stood on, or null.
  [[nodiscard]] const Waypoint<T>* last_place() const {
    const std::uint32_t index = last_place_before(count_);
    return index < count_ ? &points_[index] : nullptr;
  }

  /// Call it as the character moves. Each radius of the way costs a sweep, and where the last waypoint has gone out of
  /// sight, the place before becomes the next.
  void follow(const BasicSettings<T>& settings, WorldQueries<T>& queries, const Waypoint<T>& here) {
    if (count_ == 0 || glm::distance(last_seen_.feet.get(), here.feet.get()) < settings.radius) return;
    link_to(settings, queries, here);
  }

  void add_place(const BasicSettings<T>& settings, WorldQueries<T>& queries, Waypoint<T> here) {
    if (count_ > 0) link_to(settings, queries, here);
    here.was_open = count_ > 0 && last_seen_.was_open;
    here.can_stand = true;
    push(settings, queries, here);
  }

  /// The oldest waypoint that nothing has cut off from the character at `center` since it passed. `size()` if all are.
  [[nodiscard]] std::uint32_t first_reachable(const BasicSettings<T>& settings, WorldQueries<T>& queries,
                                              const Surroundings<T>& at_character) const {
    for (std::uint32_t older = count_; older-- > 0;) {
      const Waypoint<T>& newer = older + 1 == count_ ? last_seen_ : points_[older + 1];
      if (newer.was_open && has_closed(settings, queries, points_[older], newer, at_character)) return older + 1;
    }
    return 0;
  }

  /// Forgets the way since this waypoint.
  void go_back_to(std::uint32_t index) {
    count_ = index + 1;
    last_seen_ = points_[index];
    if (count_ <= before_fall_) before_fall_ = 0;
  }

 private:
  static bool is_open(const BasicSettings<T>& settings, WorldQueries<T>& queries, const Waypoint<T>& from,
                      const Waypoint<T>& to) {
    const LocalHit hit = Surroundings<T>(settings, queries, from).sweep_to(to.center(settings.height));
    return !hit.hit || hit.pushable;
  }

  /// From both ends, since a backend may not see a mesh from the inside, and a crate may hide a gate. What presses on
  /// the character is what it is to be freed from, and does not count.
  static bool has_closed(const BasicSettings<T>& settings, WorldQueries<T>& queries, const Waypoint<T>& older,
                         const Waypoint<T>& newer, const Surroundings<T>& at_character) {
    const auto is_blocked = [&](const Waypoint<T>& from, const Waypoint<T>& to) {
      const LocalHit hit = Surroundings<T>(settings, queries, from).sweep_to(to.center(settings.height));
      return hit.hit && !hit.pushable && !at_character.is_pressed_by(hit);
    };
    return is_blocked(newer, older) || is_blocked(older, newer);
  }

  void link_to(const BasicSettings<T>& settings, WorldQueries<T>& queries, Waypoint<T> here) {
    here.was_open = is_open(settings, queries, points_[count_ - 1], here);
    if (!here.was_open && last_seen_.feet.get() != points_[count_ - 1].feet.get()) {
      push(settings, queries, last_seen_);
      here.was_open = is_open(settings, queries, points_[count_ - 1], here);
    }
    // Still no line means a teleport, or a fall through the floor. The trail goes on from here.
    if (!here.was_open) push(settings, queries, here);
    last_seen_ = here;
    last_seen_.was_open = true;
  }

  void push(const BasicSettings<T>& settings, WorldQueries<T>& queries, const Waypoint<T> point) {
    if (count_ == capacity) make_room(settings, queries, point);
    points_[count_++] = point;
    last_seen_ = point;
    last_seen_.was_open = true;
  }

  [[nodiscard]] std::uint32_t last_place_before(std::uint32_t end) const {
    for (std::uint32_t index = end; index-- > 0;) {
      if (points_[index].can_stand) return index;
    }
    return count_;
  }

  /// How far a waypoint lies from every older one, as seen from `here`.
  [[nodiscard]] T worth_of(std::uint32_t index, const Waypoint<T>& here, T height) const {
    const BasicVec3<T> feet = points_[index].feet.get();
    T nearest = farthest<T>;
    for (std::uint32_t older = 0; older < index; ++older) {
      const T distance = glm::distance(feet, points_[older].feet.get());
      if (distance < nearest) nearest = distance;
    }
    return nearest / (glm::distance(feet, here.feet.get()) + height);
  }

  /// Drops the least worthy waypoint whose neighbours have a line between them, or else the oldest. So the trail thins
  /// out with distance, and pacing about never pushes out the way in.
  void make_room(const BasicSettings<T>& settings, WorldQueries<T>& queries, const Waypoint<T>& here) {
    const std::uint32_t kept = before_fall_ > 0 ? last_place_before(before_fall_) : count_;
    T worths[capacity] = {};
    for (std::uint32_t index = 1; index + 1 < count_; ++index) {
      worths[index] = index == kept ? farthest<T> : worth_of(index, here, settings.height);
    }
    for (;;) {
      std::uint32_t least = 1;
      for (std::uint32_t index = 2; index + 1 < count_; ++index) least = worths[index] < worths[least] ? index : least;
      if (worths[least] == farthest<T>) return drop(0);
      if (is_open(settings, queries, points_[least - 1], points_[least + 1])) {
        points_[least + 1].was_open = true;
        return drop(least);
      }
      worths[least] = farthest<T>;
    }
  }

  void drop(std::uint32_t index) {
    for (std::uint32_t i = index + 1; i < count_; ++i) points_[i - 1] = points_[i];
    if (index < before_fall_) --before_fall_;
    --count_;
  }

  Waypoint<T> points_[capacity];
  Waypoint<T> last_seen_;  // The latest place from which there was a line to the last waypoint.
  std::uint32_t count_ = 0;
  std::uint32_t before_fall_ = 0;
};

}  // namespace unwedge::detail
