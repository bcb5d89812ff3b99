// What the senses remember between steps. Each struct is written by one file, which its comment names. Places are in
// the local frame, relative to the character, and move with the ground. No struct has padding.
#pragma once

#include <cstdint>
#include <unwedge/corner_kind.hpp>
#include <unwedge/detail/math/packed.hpp>
#include <unwedge/output.hpp>

namespace unwedge::detail {

/// motion.hpp
struct MotionState {
  Vec3 velocity;
  PackedHeading held;  ///< The wanted direction when it last turned; zero while idle.
  PackedDirection frame_lead;
  Timer airborne_time;
  Timer held_time;
  Clock clock;
  bool frictionless = false;  ///< A property of the body, so it outlasts a teleport.
};

/// What an answer means for the next update.
enum class FollowUp : std::uint8_t {
  none,
  keep_watching,  ///< The work under way needs a contact query.
  starts_afresh,  ///< So does a new try, and the failures before it say nothing about it.
};

/// Radii for which the ground gained by a hop is counted.
inline constexpr float hop_reach = 4.0F;

/// gate/gate.hpp. `Motion` tells the senses what they need of it.
struct LastAnswer {
  static constexpr float fastest_step_rise = 64.0F;  // Metres a second.

  Vec2 velocity;
  Fraction hop_progress;  ///< Along the wanted direction since the last hop, over `hop_reach`.
  PackedHeading heading;  ///< Where the character was led, before any slowdown.
  Fraction shift_share;   ///< The length of the displacement, over the longest allowed.
  Fraction risk;
  Fraction step_rise_share;
  Fraction edge_height;  ///< Of the step that is being followed, over the centre, in heights of the character.
  Timer on_stairs;       ///< Runs for a moment after each step, up or down.
  std::uint16_t flags = 0;
  bool on_step = false;
  bool was_refused = false;
  Outcome outcome = Outcome::ok;
  std::uint8_t failed_hops = 0;     ///< In a row, counting the last as failed until it has gained ground.
  std::uint8_t ignored_shifts = 0;  ///< In a row, that the game did not apply.
  FollowUp follow_up = FollowUp::none;

  [[nodiscard]] bool has(Flags any) const { return (flags & any) != 0; }
  [[nodiscard]] float step_rise() const { return step_rise_share.get() * fastest_step_rise; }
  [[nodiscard]] bool is_near_a_hop() const { return failed_hops > 0 && abs_of(hop_progress.get()) < 1.0F; }
};

enum class Nearby : std::uint8_t { floor_alone, upright_walls, slanted_surfaces, moving_obstacles };

/// contacts.hpp
struct ContactState {
  float ground_height = 0.0F;  ///< Where the centre was on the last walkable ground, or the lowest since.
  PackedAngle wall;    ///< The normal of the one wall that a standing character touched at the last contact query.
  Fraction travelled;  ///< Radii since the last contact query.
  Timer since_query;
  Nearby nearby = Nearby::floor_alone;  ///< The most demanding thing that the last contact query found.
  bool on_ground = false;               ///< By the game's word or by the last contact query.
  bool supported = false;
  bool must_query_contacts =
      true;  ///< The next contact query is due at once, and asks the backend whatever the game hands over.
  bool knows_velocities = false;  ///< The backend has reported a velocity, so its zeros mean "at rest".
  bool sunk = false;              ///< The last contact query found a surface inside the capsule.
};

enum class WayEnd : std::uint8_t {
  open,      ///< Or an obstacle that is still far off.
  slope,     ///< Rising ground that is too steep to walk.
  obstacle,  ///< Near enough to act on.
};

/// lookahead.hpp: the last sweep.
struct ClearWay {
  Vec3 origin;
  float length = 0.0F;
  PackedHeading direction;
  Timer expires;
  WayEnd end = WayEnd::open;
  bool along_wall = false;  ///< A wall has been met, so the next sweep follows the engine's slide along it.
};

/// corner.hpp
struct CornerState {
  PackedHeading way_out;  ///< Zero if the rays saw none.
  Fraction full_weight;
  Fraction weight;  ///< Of the blend towards the way out; it follows `full_weight` smoothly.
  CornerKind kind = CornerKind::none;
  bool open_left = false;  ///< The side that was last chosen.
};

/// What the engine did with a velocity that nobody had slowed.
enum class Failure : std::uint8_t {
  none,
  hanging,      ///< A surface holds the character in the air.
  jittering,    ///< It throws the character to and fro.
  penetrating,  ///< It lets the character into a surface.
};

/// What keeps a character from moving, as far as the queries show.
enum class Hold : std::uint8_t {
  none,
  gripped,  ///< Steep surfaces touch it from opposite sides.
  cradled,  ///< Slopes hold it off the ground, or stand all round it.
  buried,   ///< Something solid overlaps it.
};

/// stall.hpp
struct StallState {
  float stuck_time = 0.0F;
  PackedHeading anchor;    ///< Progress is getting away from here. In radii.
  PackedHeading heading;   ///< That was wanted when the trouble began.
  Fraction anchor_height;  ///< Radii.
  Timer anchor_age;
};

/// monitor.hpp
struct MonitorState {
  StallState stall;
  Timer blocked_time;
  Timer held_time;        ///< The stuck timer, from which every rescue is timed.
  PackedHeading heading;  ///< When the failure was seen.
  Failure failure = Failure::none;
  // At the last contact query.
  Hold hold = Hold::none;
  bool blocked = false;
  bool should_move = false;
};

}  // namespace unwedge::detail
