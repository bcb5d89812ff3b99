// Why an answer is given. One table says what each reason means for the flags, the risk and the next step.
#pragma once

#include <cstdint>
#include <unwedge/detail/sense/state.hpp>

namespace unwedge::detail {

enum class Reason : std::uint8_t {
  none,
  slip,
  start_sliding_free,
  slide_free,
  slide_down_slope,
  dodge,
  obstacle_coming,
  hop_out_of_crevice,
  start_leap,
  leap,
  shift,
  seek_free_place,
  seek_landing,
  overlap,
  no_rescue,
  no_way_out,
  still_held,
  walled_in,
  crushed,
  seek_turn,
  turn_early,
  seek_way_round,
  start_leg,
  follow_leg,
  start_giving_way,
  give_way,
  stop_at_drop,
  give_up,
  has_given_up,
};

struct ReasonRow {
  Flags flags;  ///< Those that change the velocity count only with a direction or a top speed.
  float risk;
  FollowUp follow_up;
  const char* description;
};

constexpr ReasonRow row_of(Reason reason) {
  constexpr float some = 0.5F;
  switch (reason) {
    case Reason::none: break;
    case Reason::slip: return {flag::steered, some, FollowUp::none, "slipping past an edge"};
    case Reason::start_sliding_free:
    case Reason::slide_free: return {flag::input_locked, 1, FollowUp::keep_watching, "sliding free"};
    case Reason::slide_down_slope: return {flag::input_locked, some, FollowUp::keep_watching, "sliding down a slope"};
    case Reason::dodge: return {flag::input_locked | flag::pushed, 1, FollowUp::keep_watching, "stepping aside"};
    case Reason::obstacle_coming: return {0, some, FollowUp::none, "a mover is closing in"};
    case Reason::hop_out_of_crevice: return {0, 1, FollowUp::starts_afresh, "hopping out of a crevice"};
    case Reason::start_leap: return {flag::detouring, 1, FollowUp::starts_afresh, "hopping out of a crevice"};
    case Reason::leap: return {flag::detouring, some, FollowUp::keep_watching, "leaving a crevice"};
    case Reason::shift: return {0, 1, FollowUp::starts_afresh, "shifted to a free place"};
    case Reason::seek_free_place: return {0, 1, FollowUp::keep_watching, "searching for a free place"};
    case Reason::seek_landing: return {0, 1, FollowUp::keep_watching, "searching for a place to land"};
    case Reason::overlap: return {0, some, FollowUp::keep_watching, "inside something"};
    case Reason::no_rescue: return {0, some, FollowUp::none, "held up, with other ways to try"};
    case Reason::no_way_out:
    case Reason::still_held: return {0, 1, FollowUp::keep_watching, "no safe way out"};
    case Reason::walled_in: return {0, 1, FollowUp::keep_watching, "walled in by slopes"};
    case Reason::crushed: return {0, 1, FollowUp::keep_watching, "crushed"};
    case Reason::seek_turn: return {0, some, FollowUp::none, "a dead end is ahead"};
    case Reason::turn_early: return {flag::steered, some, FollowUp::none, "turning before a dead end"};
    case Reason::seek_way_round: return {flag::detouring, some, FollowUp::keep_watching, "looking for a way round"};
    case Reason::start_leg: return {flag::detouring, some, FollowUp::starts_afresh, "going round"};
    case Reason::follow_leg: return {flag::detouring, some, FollowUp::keep_watching, "going round"};
    case Reason::start_giving_way: return {flag::detouring, some, FollowUp::starts_afresh, "giving way"};
    case Reason::give_way: return {flag::detouring, some, FollowUp::keep_watching, "giving way"};
    case Reason::stop_at_drop: return {flag::detouring, some, FollowUp::keep_watching, "stopping before a drop"};
    case Reason::give_up: return {flag::gave_up | flag::detouring, some, FollowUp::none, "no way round"};
    case Reason::has_given_up: return {0, some, FollowUp::none, "no way round"};
  }
  return {0, 0, FollowUp::none, "clear"};
}

}  // namespace unwedge::detail
