// Fills the game's Trace for debug drawing, in world space.
#pragma once

#include <unwedge/detail/sense/facts.hpp>
#include <unwedge/detail/world/world_queries.hpp>
#include <unwedge/trace.hpp>

namespace unwedge::detail {

template <class T>
BasicVec3<T> world_velocity(const Frame<T>& frame, const Request& request, Vec3 velocity) {
  return frame.world_vector(is_zero(velocity) ? Vec3{} : velocity + request.ground_velocity);
}

template <class T>
BasicHit<T> world_hit(const Frame<T>& frame, const Request& request, const LocalHit& hit) {
  return {frame.world_point(hit.point),
          frame.world_direction(hit.normal),
          frame.world_length(hit.distance),
          world_velocity(frame, request, hit.velocity),
          hit.layer,
          hit.body,
          hit.loose};
}

template <class T>
class TraceNotes {
 public:
  TraceNotes(BasicTrace<T>& trace, const Frame<T>& frame, const Request& request)
      : trace_(trace), frame_(frame), request_(request) {}

  /// Notes stay while the guard acts on them.
  void fade_trace() {
    constexpr T lifetime = T(0.5);  // Seconds.
    const T elapsed = (trace_.output.flags & velocity_flags) != 0 ? T(0) : static_cast<T>(request_.dt);
    const auto faded = [&](T& age) { return (age += elapsed) > lifetime; };
    if (faded(trace_.probe_age)) {
      trace_.probe.reset();
      trace_.hit.reset();
    }
    if (faded(trace_.rays_age)) note_ring({}, CornerKind::none, 0, {});
    if (faded(trace_.contacts_age)) trace_.contact_count = 0;
  }

  void note_sweep(const Sweep& sweep) {
    Probe stopped = sweep.probe;
    stopped.center = stopped.center + sweep.direction * sweep.hit.distance;
    trace_.probe = world_capsule(frame_, stopped);
    trace_.hit.reset();
    if (sweep.hit.hit) trace_.hit = world_hit(frame_, request_, sweep.hit);
    trace_.probe_age = T(0);
  }

  void note_ring(const RayRing& ring, CornerKind kind, std::uint32_t blocked_rays, Vec3 mean_normal) {
    static_assert(most_rays <= BasicTrace<T>::capacity);
    for (std::uint32_t i = 0; i < ring.count; ++i) {
      const Vec3 to = ring.from + ring.directions[i] * ring.hits[i].distance;
      trace_.rays[i] = {frame_.world_point(ring.from), frame_.world_point(to), ring.hits[i].hit};
    }
    trace_.ray_count = ring.count;
    trace_.corner = kind;
    trace_.blocked_rays = blocked_rays;
    trace_.mean_normal = frame_.world_direction(mean_normal);
    if (ring.count > 0) trace_.rays_age = T(0);
  }

  void note_facts(const Facts& facts) {
    static_assert(ContactList::capacity <= BasicTrace<T>::capacity);
    trace_.stuck_frames = static_cast<T>(facts.trouble.stuck_time * frames_a_second);
    if (facts.ahead.sweep) note_sweep(*facts.ahead.sweep);
    if (const auto& read = facts.corner.reading)
      note_ring(read->ring, read->kind, read->blocked_rays, read->mean_normal);
    if (!facts.contacts.queried) return;
    trace_.contact_count = 0;
    trace_.contacts_age = T(0);
    for (const LocalContact& contact : facts.contacts.list) {
      trace_.contacts[trace_.contact_count++] = {frame_.world_point(contact.point),
                                                 frame_.world_direction(contact.normal),
                                                 frame_.world_length(-contact.gap),
                                                 world_velocity(frame_, request_, contact.velocity),
                                                 contact.layer,
                                                 0,
                                                 contact.loose};
    }
  }

  void note_stuck_time(float seconds) { trace_.stuck_frames = static_cast<T>(seconds * frames_a_second); }

  void note_answer(const Config& config, const Answer& answer, const BasicInput<T>& input,
                   const BasicOutput<T>& output) {
    trace_.center = input.center;
    trace_.up = frame_.world_direction(upward);
    trace_.collider = world_capsule(frame_, config.collider());
    trace_.desired_velocity = input.desired_velocity;
    trace_.output = output;
    trace_.escape_direction = frame_.world_direction(answer.escape_direction);
    trace_.blend_weight = static_cast<T>(answer.blend_weight);
    trace_.reason = answer.description;
  }

 private:
  BasicTrace<T>& trace_;
  const Frame<T>& frame_;
  const Request& request_;
};

}  // namespace unwedge::detail
