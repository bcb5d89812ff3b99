// What a game chooses once for a kind of character. Lengths and speeds are in world units, times in seconds.
// The values written here are for metres; the presets scale them. `settings_check.hpp` knows the ranges.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <unwedge/detail/world/setting_rows.hpp>
#include <unwedge/input.hpp>
#include <unwedge/types.hpp>

namespace unwedge {

/// The game's axes and unit. The default is metres with Y up.
template <class T>
struct BasicWorld {
  /// The direction against gravity, along which the capsule stands. It must not be zero.
  BasicVec3<T> up{T(0), T(1), T(0)};
  /// World units in a metre: 100 for centimetres.
  T units_per_metre = T(1);
  /// Size of the pull against `up`, in world units. The presets take a plain 9.81 for the Earth's, in any unit.
  T gravity = T(9.81);
};

enum class Role : std::uint8_t {
  player,   ///< Control stays with the player.
  agent,    ///< Also goes round what blocks the way, and gives up when that fails.
  classic,  ///< The circulating recipe, as a baseline. It keeps none of the safety promises.
};

enum class Body : std::uint8_t {
  kinematic,  ///< A controller, which slides along walls by itself.
  dynamic,    ///< A rigid body, which is made to slide along walls as a controller does.
};

enum class OnCrush : std::uint8_t {
  step_aside,  ///< Walk or teleport the character clear, if there is a safe way.
  report,      ///< Only answer `Outcome::crushed`, for games in which that kills.
};

/// Switches for the parts of the guard.
struct Parts {
  bool lookahead = true;  ///< The sweep ahead, and the scan for doors and lifts.
  bool rays = true;       ///< The corner analyzer: the way past an edge, a dead end or an obstacle.
  bool monitor = true;    ///< Escapes, lifts over steps, and an agent's detours.
  bool solver = true;     ///< Slides the character along walls, and gives `Output::supported`.
};

/// Start from a preset, such as `player(radius, height)`.
template <class T>
struct BasicSettings {
  Role role = Role::player;
  Body body = Body::kinematic;
  BasicWorld<T> world;

  /// The capsule's radius. If it is wrong, the guard sees overlaps that are not there, or misses real ones.
  T radius = T(0.5);
  /// The capsule's full height, with both caps. Twice the radius is a sphere.
  T height = T(2);
  /// The highest step that is no obstacle. Match the controller. Lower: stairs count as walls.
  T step_height = T(0.3);
  /// The steepest ground that can be walked, in radians. Match the controller. Lower: ramps count as walls.
  T max_slope = T(0.7853981633974483);
  /// The clearance that the guard leaves beyond `padding`, and within which a surface counts as touched. Unity's skin
  /// width goes in `padding`, not here. Lower: surfaces that the character rests on go unnoticed. Higher: wider turns.
  T skin = T(0.025);

  /// Seconds of travel that the lookahead covers; an agent turns at half. Lower: late, sharp turns. Higher: costlier.
  T lookahead_time = T(0.4);
  /// Radius of the lookahead's probe over the collider's. Lower: small lips go unseen. Higher: more false alarms.
  T probe_scale = T(0.98);
  /// How long a sweep's result is trusted. Lower: more queries. Higher: new obstacles are noticed by touch.
  T clearance_lifetime = T(0.3);
  /// The top speed of doors and lifts that are to be seen coming. Zero stops watching for them.
  T max_obstacle_speed = T(3);

  /// Rays that read a corner, 4 to 12. Fewer: cheaper, but ledges and roofs beside the way go unseen.
  std::uint32_t ray_count = 8;
  /// The length of those rays, in radii. Lower: acute corners look like flat walls.
  T ray_reach = T(10);
  /// How many of them must be blocked to make a corner. Higher: more corners read as flat walls.
  std::uint32_t corner_rays = 1;
  /// Scales the turn from the wanted to the escape direction. Lower: edges snag. Higher: it turns at once.
  T blend_strength = T(1);
  /// Time for that turn to build up. Lower: abrupt. Higher: the edge is reached before the turn is made.
  T smoothing_time = T(0.05);
  /// Corner correction: how far an edge may stick into the path and still be steered past, in radii.
  /// Lower: door frames snag. Higher: the character seems to walk by itself. Zero turns it off.
  T edge_forgiveness = T(0.95);
  /// How hard the game can brake. It sets how far ahead a changed velocity must have ground, and how early an agent
  /// slows for a turn of its detour. Higher than the truth: a character with momentum can be led off a ledge. Lower: no
  /// help near ledges.
  T braking = T(15);

  /// A frame counts as stuck when more than this speed is wanted...
  T stuck_wanted_speed = T(0.5);
  /// ...and less than this is made. Wanting less than this counts as standing still.
  T stuck_speed = T(0.2);
  /// Stuck frames that start the monitor, at 60 Hz; the same time at any other rate. Lower: needless escapes.
  T stuck_frames = T(5);
  /// The penetration that is left to the engine. Lower: needless teleports. Higher: characters stay sunk in.
  T overlap_tolerance = T(0.04);
  /// The most that a character is lifted above its last walkable ground. Zero forbids every lift.
  T max_hop_height = T(0.6);
  /// False for games that cannot set a position: escapes then only use velocity.
  bool allow_displacement = true;
  /// The longest teleport. Lower: more `trapped`. Higher: longer searches and visible jumps.
  T max_displacement = T(2.5);
  /// The speed of an escape while no movement is wanted. Keep it at or below the walking speed.
  T escape_speed = T(2);
  /// How long an escape on foot, such as a step aside from a door, ignores a stick that turns elsewhere.
  /// Lower: the input undoes it. Higher: control feels lost.
  T input_lock_time = T(0.2);
  /// The pause between two escapes. Lower: they come in bursts. Higher: slow to get free.
  T cooldown = T(0.3);
  /// What to do when a door or a lift squeezes the character.
  OnCrush on_crush = OnCrush::step_aside;

  /// How far an agent looks for a way round. Lower: it gives up at long walls. Zero turns detours off.
  T detour_range = T(8);
  /// Detours without progress before an agent gives up.
  std::uint32_t detour_tries = 6;

  /// The most queries in one step, 12 or more. Lower: searches take more steps.
  std::uint32_t max_queries = 48;

  /// The layers that exist for the guard. Leave out decoration and whatever else the character passes through.
  LayerMask obstacle_layers = all_layers;
  /// Layers that give way, like bodies that the backend calls loose: never a wall or a crush, never teleported through.
  LayerMask yielding_layers = 0;
  /// For each layer, the share of the lookahead that is cut off: 0 sees it in full, 1 only by touch.
  T lookahead_cut[layer_count] = {};

  /// A part works when it is on here and in the mode.
  Parts enabled;
  Parts mode_parts[mode_count] = {
      {}, {}, {}, {false, false, false, false}, {false, false, true, false}, {}, {}, {},
  };

  /// Whether gravity pulls the character in each mode. Set it through `falls(mode)`.
  bool mode_falls[mode_count] = {true, true, true, false, false, true, true, true};

  /// The gap that the controller itself keeps from everything: PhysX's contact offset, Unity's skin width. Up to
  /// `skin` it needs no mention. Lower than the truth: faces that the character rests on go unnoticed.
  T padding = T(0);
  /// False for a tuned controller: the velocity always comes back as wanted, and only rescues are made.
  bool allow_steering = true;
  /// How far a player is walked aside from a door or lift that does not touch yet, in radii. It may stop short.
  /// Lower: more teleports. Higher: more walks from obstacles that would have done no harm.
  T dodge_reach = T(2);
  /// For a side-scroller: the horizontal axis along which the character cannot move. Zero for none.
  BasicVec3<T> locked_axis{T(0)};

  /// Turns a player before a corner, a gap that is too narrow or a low roof, as it does an agent. For auto-run and
  /// click-to-move: with a stick, the character seems to walk by itself.
  bool turn_before_dead_ends = false;
  /// False for a controller that never steps up by itself, such as Godot's. It is then lifted before it meets a step,
  /// and keeps its momentum. Otherwise it is lifted only after it has missed one.
  bool controller_takes_steps = true;
  /// False for a controller that pushes nothing, such as Godot's or Unity's. It then steps onto low props and slips
  /// past high ones, as it does with the level.
  bool pushes_props = true;

  /// The parts that work in a mode. By default none while climbing, and only the monitor while swimming.
  Parts& parts(Mode mode) { return mode_parts[static_cast<std::size_t>(mode) % mode_count]; }
  [[nodiscard]] const Parts& parts(Mode mode) const { return mode_parts[static_cast<std::size_t>(mode) % mode_count]; }

  /// Whether the character falls in a mode. By default it does in all but `climbing` and `swimming`. One that does not
  /// fall is never taken off a wall for hanging there.
  bool& falls(Mode mode) { return mode_falls[static_cast<std::size_t>(mode) % mode_count]; }
  [[nodiscard]] bool falls(Mode mode) const { return mode_falls[static_cast<std::size_t>(mode) % mode_count]; }

  /// For a character that a person steers. The height is the full one, and at least twice the radius.
  static BasicSettings player(T capsule_radius, T capsule_height, const BasicWorld<T>& in_world = {}) {
    BasicSettings made;
    const T metre = in_world.units_per_metre;
    made.world = in_world;
    if (in_world.gravity == BasicWorld<T>{}.gravity) made.world.gravity *= metre;
    made.radius = capsule_radius;
    made.height = capsule_height;

    // The default lengths suit anything from a child to a horse; a mouse or a giant needs them in proportion.
    const T at_most_a_horse = capsule_radius > metre ? metre : capsule_radius;
    const T usual_radius = capsule_radius < T(0.15) * metre ? T(0.15) * metre : at_most_a_horse;
    const auto scale = [&](const detail::SettingRow<T>& row, auto& field) {
      using detail::Unit;
      if constexpr (std::is_same_v<decltype(field), T&>) {
        if (row.unit == Unit::length || row.unit == Unit::speed || row.unit == Unit::acceleration) field *= metre;
        if (row.unit == Unit::length && usual_radius != capsule_radius) field *= capsule_radius / usual_radius;
      }
    };
    detail::for_each_row(made, scale, made);
    return made;
  }

  /// For an AI character. It is also steered round obstacles, and queues at doors.
  static BasicSettings agent(T capsule_radius, T capsule_height, const BasicWorld<T>& in_world = {}) {
    BasicSettings made = player(capsule_radius, capsule_height, in_world);
    made.role = Role::agent;
    return made;
  }

  /// For a tuned controller. It never steers or slows, and only frees a character that is buried, crushed or wedged.
  static BasicSettings rescue(T capsule_radius, T capsule_height, const BasicWorld<T>& in_world = {}) {
    BasicSettings made = player(capsule_radius, capsule_height, in_world);
    made.allow_steering = false;
    return made;
  }

  /// Exempt from the promises: it bounces in corners, hops at flat walls and climbs cliffs.
  static BasicSettings classic(T capsule_radius, T capsule_height, const BasicWorld<T>& in_world = {}) {
    BasicSettings made = player(capsule_radius, capsule_height, in_world);
    made.role = Role::classic;
    made.skin *= T(0.8);
    made.ray_reach = T(1.5);
    made.corner_rays = 2;
    return made;
  }
};

using World = BasicWorld<float>;
using Settings = BasicSettings<float>;

}  // namespace unwedge
