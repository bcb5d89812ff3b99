// Numbers in 16 bits each, which keep a character's state within 256 bytes.
#pragma once

#include <cstdint>
#include <unwedge/detail/math/angles.hpp>

namespace unwedge::detail {

/// From -1 to 1.
class Fraction {
 public:
  constexpr Fraction() = default;
  constexpr explicit Fraction(float value)
      : parts_(static_cast<std::int16_t>(clamp(value, -1.0F, 1.0F) * whole + (value < 0.0F ? -0.5F : 0.5F))) {}
  [[nodiscard]] constexpr float get() const { return static_cast<float>(parts_) / whole; }

 private:
  static constexpr float whole = 16384.0F;  // A power of two, so that 1 is exact.
  std::int16_t parts_ = 0;
};

/// A horizontal unit vector, or zero.
class PackedHeading {
 public:
  constexpr PackedHeading() = default;
  constexpr explicit PackedHeading(Vec2 direction) : x_(direction.x), z_(direction.z) {}
  [[nodiscard]] constexpr Vec2 get() const { return {x_.get(), z_.get()}; }

 private:
  Fraction x_;
  Fraction z_;
};

/// The same in half the room, for a sine and a cosine more.
class PackedAngle {
 public:
  constexpr PackedAngle() = default;
  constexpr explicit PackedAngle(Vec2 direction)
      : turns_(is_zero(direction) ? 0.0F : angle_of(direction.z, direction.x) / (2.0F * full_turn) + 0.5F) {}
  [[nodiscard]] constexpr Vec2 get() const {
    const float angle = (turns_.get() - 0.5F) * 2.0F * full_turn;
    return turns_.get() == 0.0F ? Vec2{} : Vec2{cosine(angle), sine(angle)};
  }

 private:
  Fraction turns_;
};

/// A unit vector, or zero.
class PackedDirection {
 public:
  constexpr PackedDirection() = default;
  constexpr explicit PackedDirection(Vec3 direction) : x_(direction.x), y_(direction.y), z_(direction.z) {}
  [[nodiscard]] constexpr Vec3 get() const { return {x_.get(), y_.get(), z_.get()}; }

 private:
  Fraction x_;
  Fraction y_;
  Fraction z_;
};

/// Up to `longest` seconds, to about a millisecond. Count it with what a `Clock` gives, or each step's rounding adds
/// up.
class Timer {
 public:
  static constexpr float longest = 63.0F;
  static constexpr float ticks_a_second = 1024.0F;

  constexpr Timer() = default;
  constexpr explicit Timer(float seconds) : ticks_(ticks_in(seconds)) {}

  [[nodiscard]] constexpr float seconds() const { return static_cast<float>(ticks_) / ticks_a_second; }
  [[nodiscard]] constexpr bool running() const { return ticks_ > 0; }

  constexpr void count_up(float tick) { *this = Timer(seconds() + tick); }
  constexpr void count_down(float tick) {
    if (running()) *this = Timer(seconds() - tick);
  }

 private:
  static constexpr std::uint16_t ticks_in(float seconds) {
    const float rounded_up_from_half = clamp(seconds, 0.0F, longest) * ticks_a_second + 0.5F;
    return static_cast<std::uint16_t>(rounded_up_from_half);
  }

  std::uint16_t ticks_ = 0;
};

/// Rounds the time of each step to what a timer can hold, and carries the rest into the next.
class Clock {
 public:
  constexpr float advance(float elapsed) {
    const float owed = elapsed + static_cast<float>(rest_) / parts_a_second;
    const float tick = Timer(owed).seconds();
    const float rest = clamp((owed - tick) * parts_a_second, -127.0F, 127.0F);
    rest_ = static_cast<std::int8_t>(rest + (rest < 0.0F ? -0.5F : 0.5F));
    return tick;
  }

 private:
  static constexpr float parts_a_second = 250.0F * Timer::ticks_a_second;
  std::int8_t rest_ = 0;
};

}  // namespace unwedge::detail
