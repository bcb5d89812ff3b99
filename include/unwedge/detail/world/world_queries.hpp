// Converts a backend's answers from the game's world to the local frame, and takes none of them on trust.
#pragma once

#include <optional>
#include <unwedge/backend.hpp>
#include <unwedge/detail/world/contact_filter.hpp>
#include <unwedge/detail/world/frame.hpp>
#include <unwedge/detail/world/queries.hpp>
#include <unwedge/detail/world/validate.hpp>

namespace unwedge::detail {

template <class T>
BasicCapsule<T> world_capsule(const Frame<T>& frame, const Probe& probe) {
  const Vec3 half = upward * probe.half_axis;
  return {frame.world_point(probe.center - half), frame.world_point(probe.center + half),
          frame.world_length(probe.radius)};
}

/// The part of the queries that depends on the game's scalar. `BackendQueries` adds the calls to the backend.
template <class T>
class WorldQueries : public Queries {
 public:
  /// Begins a new count of queries, round the origin of `frame`. It goes on referring to `settings`, and to the
  /// contacts of `input`.
  WorldQueries& start(const BasicSettings<T>& settings, const Frame<T>& frame, const BasicInput<T>& input = {}) {
    restart(settings.max_queries);
    settings_ = &settings;
    frame_ = frame;
    ground_velocity_ = input.ground_velocity;
    given_ = input.contacts;
    given_count_ = input.contact_count;
    return *this;
  }

  /// `probe` is where the cast began.
  LocalHit read_hit(const std::optional<BasicHit<T>>& answer, const Probe& probe, Vec3 direction, float distance) {
    if (!answer) {
      LocalHit miss;
      miss.distance = distance;
      return miss;
    }
    LocalHit hit = blocked(probe.center, direction);
    if (!bounded(answer->distance, farthest<T> * frame_.metre())) return hit;
    hit.distance = clamp(frame_.local_length(answer->distance), 0.0F, distance);
    hit.point = probe.center + direction * hit.distance;
    hit.layer = answer->layer;
    hit.body = answer->body;
    hit.loose = answer->loose;
    hit.pushable = pushable(*answer);
    hit.velocity = read_velocity(answer->velocity);
    if (hit.layer < layer_count) hit.share = 1.0F - static_cast<float>(settings_->lookahead_cut[hit.layer]);
    const Vec3 normal = read_normal(answer->normal);
    if (is_zero(normal)) return hit;
    hit.normal = dot(normal, direction) > 0.0F ? flipped(normal) : normal;
    hit.point = read_point(answer->point, Probe{hit.point, probe.half_axis, probe.radius}, hit.normal, 0.0F);
    hit.trusted = hit.distance > 0.0F;
    return hit;
  }

  /// A normal pointed into its obstacle. For the setup check.
  bool flipped_a_normal = false;

 protected:
  static constexpr std::size_t buffer_size = 24;

  WorldQueries() = default;
  ~WorldQueries() = default;

  [[nodiscard]] const Frame<T>& frame() const { return frame_; }
  [[nodiscard]] LayerMask mask() const { return settings_->obstacle_layers; }

  [[nodiscard]] bool input_has_contacts() const { return given_ != nullptr; }

  void read_given_contacts(const Probe& collider, float margin, ContactList& out) {
    out.incomplete = false;
    read_contacts(given_, given_count_, collider, 0.0F, margin, out);
  }

  /// The depths are against `probe` made fatter by `padding`.
  void read_contacts(const BasicContact<T>* contacts, std::size_t count, const Probe& probe, float padding,
                     float margin, ContactList& out) {
    LocalContact raw[buffer_size];
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const BasicContact<T>& contact = contacts[i];
      if (contact.layer < layer_count && (mask() & layer_bit(contact.layer)) == 0) continue;
      LocalContact local;
      // The game's own contacts are a step old, and their points may lag behind their depths.
      if (!read_contact(contact, probe, padding, local) ||
          (contacts != given_ && point_contradicts_depth(contact, local, probe, padding))) {
        out.incomplete = true;
      } else if (local.gap <= margin) {
        keep_if_near(local, raw, kept);
      }
    }
    filter_contacts(raw, kept, probe.radius, out);
  }

 private:
  Vec3 flipped(Vec3 normal) {
    flipped_a_normal = true;
    return -normal;
  }

  template <class HitOrContact>
  [[nodiscard]] bool pushable(const HitOrContact& found) const {
    return found.loose || (settings_->yielding_layers & layer_bit(found.layer)) != 0;
  }

  static void keep_if_near(const LocalContact& local, LocalContact* raw, std::size_t& kept) {
    if (kept < buffer_size) {
      raw[kept++] = local;
      return;
    }
    std::size_t last = 0;
    for (std::size_t i = 1; i < kept; ++i) last = comes_before(raw[last], raw[i]) ? i : last;
    if (comes_before(local, raw[last])) raw[last] = local;
  }

  bool read_contact(const BasicContact<T>& contact, const Probe& probe, float padding, LocalContact& local) {
    local.normal = read_normal(contact.normal);
    if (is_zero(local.normal) || !bounded(contact.depth, T(1e4) * frame_.metre())) return false;
    local.gap = padding - frame_.local_length(contact.depth);
    local.point = read_point(contact.point, probe, local.normal, local.gap);
    local.velocity = read_velocity(contact.velocity);
    local.layer = contact.layer;
    local.loose = contact.loose;
    local.pushable = pushable(contact);
    local.body = folded(contact.body);
    // While the axis is well outside the obstacle, a true normal points towards it.
    const float half_radius = probe.radius / 2.0F;
    const float facing = dot(local.normal, probe.axis_near(local.point) - local.point);
    if (local.gap > -half_radius && facing < -half_radius / 2.0F) local.normal = flipped(local.normal);
    return true;
  }

  /// True for a near miss that was given a depth, and for a depth far beyond the point. Either of the two may be the
  /// wrong one, so the place does not count as free.
  [[nodiscard]] bool point_contradicts_depth(const BasicContact<T>& contact, const LocalContact& local,
                                             const Probe& probe, float padding) const {
    const float radius = probe.radius + padding;
    const float depth = padding - local.gap;
    const float from_axis = length(local.point - probe.axis_near(local.point));
    const float outside = min_of(depth, from_axis - max_of(radius, depth));
    const float too_deep = depth - from_axis - 2.0F * (radius + probe.half_axis);
    const bool has_point = !bounded(contact.point, T(0));
    return has_point && max_of(outside, too_deep) > slop_share * probe.radius + 2.0F * frame_.resolution();
  }

  [[nodiscard]] Vec3 read_normal(const BasicVec3<T>& normal) const {
    return bounded(normal, T(1e6)) ? unit(frame_.local_direction(normal)) : Vec3{};
  }

  Vec3 read_velocity(const BasicVec3<T>& velocity) {
    if (!bounded(velocity, fastest<T> * frame_.metre())) return {};
    knows_velocities = knows_velocities || !bounded(velocity, T(0));
    return knows_velocities ? frame_.local_vector(velocity - ground_velocity_) : Vec3{};
  }

  /// The backend's point if it lies anywhere near the probe, else the one that the normal and the gap imply.
  [[nodiscard]] Vec3 read_point(const BasicVec3<T>& given, const Probe& probe, Vec3 normal, float gap) const {
    if (probe.radius > 0.0F && bounded(given, T(2) * farthest<T> * frame_.metre())) {
      const Vec3 point = frame_.local_point(given);
      const Vec3 offset = point - probe.axis_near(point);
      if (bounded(offset.x, unbounded) && bounded(offset.y, unbounded) && bounded(offset.z, unbounded) &&
          dot(offset, offset) <= square(2.0F * probe.radius + abs_of(gap))) {
        return point;
      }
    }
    constexpr float level = 0.01F;
    const float nearer_end = normal.y > 0.0F ? -probe.half_axis : probe.half_axis;
    const float cap = abs_of(normal.y) < level ? 0.0F : nearer_end;
    return probe.center + upward * cap - normal * (probe.radius + gap);
  }

  const BasicSettings<T>* settings_ = nullptr;
  Frame<T> frame_;
  BasicVec3<T> ground_velocity_{T(0)};
  const BasicContact<T>* given_ = nullptr;
  std::size_t given_count_ = 0;
};

}  // namespace unwedge::detail
