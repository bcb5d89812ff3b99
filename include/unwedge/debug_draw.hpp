// Shows a Trace: as lines through any engine's debug renderer, and as one line of text.
#pragma once

#include <cstdint>
#include <cstdio>
#include <unwedge/detail/math/angles.hpp>
#include <unwedge/detail/world/frame.hpp>
#include <unwedge/trace.hpp>

namespace unwedge {

struct Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
};

constexpr bool operator==(Color x, Color y) { return x.r == y.r && x.g == y.g && x.b == y.b; }
constexpr bool operator!=(Color x, Color y) { return !(x == y); }

namespace colors {
inline constexpr Color probe{80, 160, 255};
inline constexpr Color hit{255, 140, 0};
inline constexpr Color ray_hit{255, 0, 0};
inline constexpr Color ray_miss{0, 255, 0};
inline constexpr Color contact{0, 255, 255};
inline constexpr Color wanted{255, 255, 255};
inline constexpr Color corrected{255, 255, 0};
inline constexpr Color escape{255, 0, 255};
}  // namespace colors

namespace detail {

/// Draws in a frame whose unit is the character's radius, so that markers suit any size of world.
template <class T, class Sink>
class Pen {
 public:
  Pen(const BasicTrace<T>& trace, Sink& sink)
      : frame_({trace.up, trace.collider.radius, T(0)}, trace.center), sink_(sink) {}

  void arrow(const BasicVec3<T>& from, const BasicVec3<T>& direction, float size, Color color) {
    const Vec3 start = frame_.local_point(from);
    const Vec3 along = unit(frame_.local_direction(direction));
    if (is_zero(along)) return;
    const Vec3 tip = start + along * size;
    const float barb = min_of(size / 3.0F, 0.3F);
    line(start, tip, color);
    line(tip, tip + (tangent_of(along) * 0.5F - along) * barb, color);
    line(tip, tip - (tangent_of(along) * 0.5F + along) * barb, color);
  }

  void capsule(const BasicCapsule<T>& shape, Color color) {
    const Vec3 low = frame_.local_point(shape.a);
    const Vec3 high = frame_.local_point(shape.b);
    const float radius = frame_.local_length(shape.radius);
    const Vec3 sides[] = {{radius, 0.0F, 0.0F}, {0.0F, 0.0F, radius}, {-radius, 0.0F, 0.0F}, {0.0F, 0.0F, -radius}};
    for (int i = 0; i < 4; ++i) {
      line(low + sides[i], high + sides[i], color);
      quarter(low, sides[i], sides[(i + 1) % 4], color);
      quarter(high, sides[i], sides[(i + 1) % 4], color);
      quarter(low, sides[i], downward * radius, color);
      quarter(high, sides[i], upward * radius, color);
    }
  }

 private:
  void line(Vec3 from, Vec3 to, Color color) { sink_.line(frame_.world_point(from), frame_.world_point(to), color); }

  void quarter(Vec3 center, Vec3 from, Vec3 to, Color color) {
    constexpr int segments = 4;
    Vec3 last = center + from;
    for (int i = 1; i <= segments; ++i) {
      const float angle = quarter_turn * static_cast<float>(i) / segments;
      const Vec3 next = center + from * cosine(angle) + to * sine(angle);
      line(last, next, color);
      last = next;
    }
  }

  Frame<T> frame_;
  Sink& sink_;
};

}  // namespace detail

/// The sink is any object with `line(vec3 from, vec3 to, Color)`. `colors` has the key.
template <class T, class Sink>
void draw(const BasicTrace<T>& trace, Sink&& sink) {
  if (trace.collider.radius <= T(0)) return;  // No step has filled it yet.
  detail::Pen<T, Sink&> pen(trace, sink);
  if (trace.probe) pen.capsule(*trace.probe, colors::probe);
  if (trace.hit) pen.arrow(trace.hit->point, trace.hit->normal, 1.0F, colors::hit);
  for (std::size_t i = 0; i < trace.ray_count; ++i) {
    sink.line(trace.rays[i].from, trace.rays[i].to, trace.rays[i].hit ? colors::ray_hit : colors::ray_miss);
  }
  for (std::size_t i = 0; i < trace.contact_count; ++i) {
    pen.arrow(trace.contacts[i].point, trace.contacts[i].normal, 0.6F, colors::contact);
  }
  // Of three lengths, so that each shows when they coincide.
  pen.arrow(trace.center, trace.desired_velocity, 4.0F, colors::wanted);
  pen.arrow(trace.center, trace.output.velocity, 3.0F, colors::corrected);
  pen.arrow(trace.center, trace.escape_direction, 2.0F, colors::escape);
  pen.arrow(trace.center, trace.output.impulse, 3.0F, colors::escape);
  if ((trace.output.flags & flag::shifted) != 0) {
    const BasicVec3<T>& shift = trace.output.displacement;
    pen.capsule({trace.collider.a + shift, trace.collider.b + shift, trace.collider.radius}, colors::escape);
  }
}

struct Description {
  char text[256] = {};
  [[nodiscard]] const char* c_str() const { return text; }
};

/// The numbers behind a decision, for a log. For people: the wording may change.
template <class T>
Description describe(const BasicTrace<T>& trace) {
  Description made;
  const auto number = [](T value) { return static_cast<double>(value); };
  const int written = std::snprintf(
      made.text, sizeof made.text,
      "%s: %s | %s, %u of %u rays blocked, mean normal (%.2f, %.2f, %.2f), blend %.2f | stuck %.1f, risk %.2f, "
      "%u queries",
      to_string(trace.output.outcome), trace.reason, to_string(trace.corner), static_cast<unsigned>(trace.blocked_rays),
      static_cast<unsigned>(trace.ray_count), number(trace.mean_normal.x), number(trace.mean_normal.y),
      number(trace.mean_normal.z), number(trace.blend_weight), number(trace.stuck_frames), number(trace.output.risk),
      static_cast<unsigned>(trace.output.queries));
  if (written < 0) made.text[0] = '\0';
  return made;
}

}  // namespace unwedge
