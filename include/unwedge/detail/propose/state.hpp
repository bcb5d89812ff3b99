// What the answers remember between steps. Each struct is written by one file, which its comment names. Places are in
// the local frame, relative to the character, and move with the ground. No struct has padding.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <new>
#include <type_traits>
#include <unwedge/detail/math/packed.hpp>
#include <unwedge/output.hpp>

namespace unwedge::detail {

enum class Rung : std::uint8_t { hop, move_clear, report };

/// rescue.hpp: how far up the ladder the character has come since it was first held.
struct RescueState {
  Timer pause;             ///< Until the next try.
  std::uint8_t moves = 0;  ///< Teleports, or walks in their place.
  Rung rung = Rung::hop;
};

inline constexpr std::uint8_t dead_end_slots = 3;

/// detour.hpp
struct DetourState {
  Vec2 goal;                                ///< As it was when the trouble began.
  PackedHeading dead_ends[dead_end_slots];  ///< From that goal, over `furthest_dead_end`.
  Fraction waits_from;                      ///< How far that goal was when it began to give way, on the same scale.
  std::uint16_t tries = 0;                  ///< Detours since the last progress.
  std::uint16_t waits = 0;                  ///< Times that it has given way since the last progress.
  Timer ground_checked;                     ///< Runs while the last check for a drop ahead holds.
  bool strayed = false;    ///< It was led off its straight way, and the game has not planned for where it is now.
  bool at_a_drop = false;  ///< By that check.
  std::uint8_t dead_end_count = 0;
  bool given_up = false;
};

/// Each holds off the next try of one answer. They all run down, whichever answer is given.
struct Pauses {
  Timer dodge;
  Timer detour;

  void count_down(float tick) {
    for (Timer* pause : {&dodge, &detour}) pause->count_down(tick);
  }
};

enum class ManoeuvreKind : std::uint16_t {
  none,
  slip,
  forced_walk,
  leg,
  giving_way,
  depenetration_search,
  exit_search,
  landing_search,
  way_round_search,
  classic,
};

/// The one manoeuvre or search under way: a tagged union of the structs that the answers define, each of which names
/// its tag as `kind`. Whoever starts one owns it until it ends, runs out of time, or an earlier answer starts its own.
class Manoeuvre {
 public:
  Vec2 target;  ///< The place that it steers by, or the best that a search has found.
  Timer time_left;

  [[nodiscard]] bool is(ManoeuvreKind kind) const { return kind_ == kind; }
  [[nodiscard]] bool is_idle() const { return is(ManoeuvreKind::none); }

  /// Null unless it is of this kind.
  template <class Details>
  Details* as() {
    return kind_ == Details::kind ? std::launder(reinterpret_cast<Details*>(storage_)) : nullptr;
  }

  template <class Details>
  [[nodiscard]] const Details* as() const {
    return kind_ == Details::kind ? std::launder(reinterpret_cast<const Details*>(storage_)) : nullptr;
  }

  template <class Details>
  Details& start(Details details, Vec2 place, float seconds) {
    static_assert(std::is_trivially_copyable_v<Details> && sizeof(Details) <= sizeof storage_);
    end();
    kind_ = Details::kind;
    target = place;
    time_left = Timer(seconds);
    return *new (storage_) Details(details);
  }

  /// For a search: it is dropped if it misses its next update.
  void keep_until_next_update(float horizon) { time_left = Timer(2.0F * horizon + step_variation); }

  /// The search under way if it is of this kind, else a new one.
  template <class Search>
  Search& resume(float horizon) {
    if (as<Search>() == nullptr) start(Search{}, {}, 0.0F);
    keep_until_next_update(horizon);
    return *as<Search>();
  }

  void end() { *this = Manoeuvre{}; }

  /// Call it on every update.
  void follow(Vec2 moved, float tick) {
    if (is_idle()) return;
    target = target - moved;
    time_left.count_down(tick);
    if (!time_left.running()) end();
  }

 private:
  static constexpr float step_variation = 0.05F;  // Seconds by which one step may be longer than the last.

  ManoeuvreKind kind_ = ManoeuvreKind::none;
  alignas(float) unsigned char storage_[20] = {};
};

/// What all the answers remember.
struct AnswerState {
  DetourState detour;
  Manoeuvre manoeuvre;
  Pauses pauses;
  RescueState rescue;
};

}  // namespace unwedge::detail
