// The world as the logic may ask about it: in the local frame, with sane answers, and within the cap on queries.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unwedge/detail/math/vec.hpp>

namespace unwedge::detail {

/// What an engine's geometry may be off by, in radii. It is the one rounding tolerance, as `Config::slop` in metres.
inline constexpr float slop_share = 0.02F;

/// An upright capsule.
struct Probe {
  Vec3 center;
  float half_axis = 0.0F;  ///< From the centre to the centre of a cap.
  float radius = 0.0F;

  /// The point of the axis that is nearest to `point`.
  [[nodiscard]] Vec3 axis_near(Vec3 point) const {
    return {center.x, clamp(point.y, center.y - half_axis, center.y + half_axis), center.z};
  }
};

/// What a ray or a sweep met.
struct LocalHit {
  Vec3 point;
  Vec3 normal;
  Vec3 velocity;          ///< Relative to the ground.
  float distance = 0.0F;  ///< The full length for a miss.
  float share = 1.0F;     ///< Of the lookahead, in which this obstacle's layer is heeded.
  std::uint32_t layer = 0;
  std::uint64_t body = 0;
  bool hit = false;
  bool loose = false;     ///< By the backend's word.
  bool pushable = false;  ///< Loose, or on a layer that gives way.
  /// False where only "blocked" is known: the query began inside something, or its answer made no sense.
  bool trusted = false;
};

/// A sweep that was made, for whoever draws it.
struct Sweep {
  Probe probe;  ///< Where it began.
  Vec3 direction;
  LocalHit hit;
};

constexpr std::uint32_t folded(std::uint64_t body) { return static_cast<std::uint32_t>(body ^ (body >> 32U)); }

enum class Surface : std::uint8_t { floor, step, wall, roof };

/// A contact.
struct LocalContact {
  Vec3 point;
  Vec3 normal;
  Vec3 velocity;     ///< Relative to the ground.
  float gap = 0.0F;  ///< To the surface of the probe; negative inside it.
  std::uint32_t layer = 0;
  std::uint32_t body = 0;  ///< Folded from 64 bits.
  bool loose = false;
  bool pushable = false;
  Surface surface = Surface::wall;
};

/// Contacts, nearest first, in an order that does not depend on the backend's.
struct ContactList {
  static constexpr std::size_t capacity = 12;
  LocalContact items[capacity];
  std::size_t count = 0;
  bool incomplete = false;  ///< An answer was lost, so the place cannot be called free.

  [[nodiscard]] const LocalContact* begin() const { return items; }
  [[nodiscard]] const LocalContact* end() const { return items + count; }
  LocalContact* begin() { return items; }
  LocalContact* end() { return items + count; }
  [[nodiscard]] float depth() const { return count == 0 ? -unbounded : -items[0].gap; }
};

class Queries {
 public:
  Queries(const Queries&) = delete;
  Queries& operator=(const Queries&) = delete;

  [[nodiscard]] std::uint32_t cap() const { return cap_; }
  [[nodiscard]] std::uint32_t used() const { return used_; }
  [[nodiscard]] std::uint32_t left() const { return cap_ - used_; }
  [[nodiscard]] bool ran_out() const { return ran_out_; }

  /// Whether this many queries are left. Work that gets a no goes on in the next step.
  bool afford(std::uint32_t count) {
    if (count <= left()) return true;
    ran_out_ = true;
    return false;
  }

  // Beyond the cap every way is blocked and no place is free, so running out can never pass for safety.

  LocalHit ray(Vec3 from, Vec3 direction, float distance) {
    if (distance <= tiny) return {};
    return is_unit(direction) && spend(1) ? cast(Probe{from, 0.0F, 0.0F}, direction, distance)
                                          : blocked(from, direction);
  }

  LocalHit sweep(const Probe& probe, Vec3 direction, float distance) {
    if (distance <= tiny) return {};
    return is_unit(direction) && spend(1) ? cast(probe, direction, distance) : blocked(probe.center, direction);
  }

  void rays(Vec3 from, const Vec3* directions, std::uint32_t count, float distance, LocalHit* out) {
    if (spend(count)) return cast_fan(from, directions, count, distance, out);
    for (std::uint32_t i = 0; i < count; ++i) out[i] = blocked(from, directions[i]);
  }

  /// The contacts within `margin` of the probe, with their gaps to it.
  void overlap(const Probe& probe, float margin, ContactList& out) {
    out.count = 0;
    out.incomplete = !spend(1);
    if (!out.incomplete) collide(probe, margin, out);
  }

  /// Whether the game handed over its engine's contacts, which `given_contacts` then reads for free.
  [[nodiscard]] virtual bool has_given_contacts() const = 0;
  virtual void given_contacts(const Probe& collider, float margin, ContactList& out) = 0;
  virtual bool can_stand(Vec3 center) = 0;

  /// An obstacle's zero velocity may mean "unknown". Until the backend has shown that it reports velocities, such an
  /// obstacle is better taken for part of the platform underfoot than for a wall rushing by.
  bool knows_velocities = false;

 protected:
  Queries() = default;
  ~Queries() = default;

  void restart(std::uint32_t cap) {
    cap_ = cap;
    used_ = 0;
    ran_out_ = knows_velocities = false;
  }

  static LocalHit blocked(Vec3 from, Vec3 direction) {
    LocalHit hit;
    hit.hit = true;
    hit.point = from;
    hit.normal = -direction;
    return hit;
  }

 private:
  /// A probe without a radius is a ray.
  virtual LocalHit cast(const Probe& probe, Vec3 direction, float distance) = 0;
  virtual void cast_fan(Vec3 from, const Vec3* directions, std::uint32_t count, float distance, LocalHit* out) = 0;
  virtual void collide(const Probe& probe, float margin, ContactList& out) = 0;

  static constexpr float unit_error = 1e-3F;

  /// A backend's lies can cancel a direction out; it is never asked along such a one.
  static bool is_unit(Vec3 direction) { return abs_of(dot(direction, direction) - 1.0F) < unit_error; }

  bool spend(std::uint32_t count) {
    if (!afford(count)) return false;
    used_ += count;
    return true;
  }

  std::uint32_t cap_ = 0;
  std::uint32_t used_ = 0;
  bool ran_out_ = false;
};

}  // namespace unwedge::detail
