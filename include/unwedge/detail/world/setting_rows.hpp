// One row for each setting: its unit, its limits and its help. The presets' scaling, validation, the conversion to
// metres, `for_each_setting` and the manual's table all read it.
#pragma once

#include <cstdint>

namespace unwedge::detail {

enum class Unit : std::uint8_t {
  none,      ///< A switch or a choice.
  collider,  ///< A length that the game gives.
  length,    ///< A length that the presets also scale for a mouse or a giant.
  speed,
  acceleration,
  world,  ///< Gravity: an acceleration that the game gives.
  radii,
  radians,
  ratio,
  seconds,
  frames,
  count,
  mask,
};

constexpr bool is_in_world_units(Unit unit) { return unit >= Unit::collider && unit <= Unit::world; }

template <class T>
struct Range {
  T low = T(0);
  T high = T(0);
};

template <class T>
struct SettingRow {
  const char* cause;  ///< As `Output::cause` names it.
  Unit unit;
  Range<T> valid;  ///< Outside it, a step is refused.
  Range<T> works;  ///< Outside it, the settings check warns.
  const char* help;
};

/// An escape's safety checks and one contact query must fit in a step.
inline constexpr std::uint32_t fewest_queries = 12;
inline constexpr std::uint32_t fewest_rays = 4;
inline constexpr std::uint32_t most_rays = 12;

/// Calls `visit(row, fields...)` with the same field of each of `each`. The limits are those that hold for `s`.
template <class Settings, class Visitor, class... Each>
void for_each_row(const Settings& s, Visitor&& visit, Each&... each) {
  using T = decltype(s.radius);
  using Row = SettingRow<T>;
  const T m = s.world.units_per_metre;
  const T r = s.radius;
  const T h = s.height;
  const Range<T> any_length{0, (r > 10 * m ? 100 * r : 1000 * m)};
  const Range<T> any_speed{0, 1000 * m};
  const Range<T> any_time{0, 60};
  const bool classic = s.role == decltype(s.role)::classic;
  // clang-format off
  visit(Row{"settings.role", Unit::none, {}, {},
            "A player keeps control. An agent is also steered round obstacles. Classic is the common recipe, for "
            "comparison."}, each.role...);
  visit(Row{"settings.body", Unit::none, {}, {},
            "Kinematic for a character controller, dynamic for a rigid body. A motor sets it."}, each.body...);
  visit(Row{"settings.world.units_per_metre", Unit::ratio, {T(1e-6), T(1e6)}, {T(1e-3), 1000},
            "World units in a metre. Give it to the preset, which scales the rest."}, each.world.units_per_metre...);
  visit(Row{"settings.world.gravity", Unit::world, {0, 1000 * m}, {m, 60 * m},
            "The size of your game's gravity. If it is wrong, hops fall short or overshoot."},
        each.world.gravity...);
  visit(Row{"settings.radius", Unit::collider, {m / 1000, 1000 * m}, {m / 50, 5 * m},
            "The capsule's radius. If it is wrong, overlaps are imagined or missed."}, each.radius...);
  visit(Row{"settings.height", Unit::collider, {T(1.999) * r, 4 * any_length.high}, {2 * r, 20 * r},
            "The capsule's full height, with both caps. Twice the radius makes a sphere."}, each.height...);
  visit(Row{"settings.step_height", Unit::length, any_length, {0, h / 2},
            "The highest step that the character walks up. Lower: stairs count as walls."}, each.step_height...);
  visit(Row{"settings.controller_takes_steps", Unit::none, {}, {},
            "Turn it off if your controller has no step-up. It is then lifted before it hits a step."},
        each.controller_takes_steps...);
  visit(Row{"settings.pushes_props", Unit::none, {}, {},
            "Turn it off if your controller pushes nothing. It then steps onto low props and steers past high ones."},
        each.pushes_props...);
  visit(Row{"settings.max_slope", Unit::radians, {0, T(1.56)}, {T(0.25), T(1.2)},
            "The steepest ground that can be walked. Lower: ramps count as walls."}, each.max_slope...);
  visit(Row{"settings.padding", Unit::length, {0, r}, {0, r / 2},
            "The gap that your controller keeps from everything, such as Unity's skin width. Lower: walls that it "
            "touches go unnoticed."}, each.padding...);
  visit(Row{"settings.skin", Unit::length, {0, r / 2}, {r / 200, r / 4},
            "The extra clearance that the guard leaves, and within which a surface counts as touched. Unity's skin "
            "width goes in padding, not here. Higher: wider turns."}, each.skin...);
  visit(Row{"settings.lookahead_time", Unit::seconds, any_time, {T(0.1), 1},
            "How far ahead the capsule is swept, in travel time. Lower: late, sharp turns. Higher: costlier sweeps."},
        each.lookahead_time...);
  visit(Row{"settings.probe_scale", Unit::radii, {T(0.1), 2}, {T(0.85), T(1.2)},
            "The radius of the swept capsule. Lower: small lips go unseen. Higher: more false alarms."},
        each.probe_scale...);
  visit(Row{"settings.clearance_lifetime", Unit::seconds, any_time, {T(0.05), 1},
            "How long a sweep is trusted. Lower: more queries. Higher: new obstacles are noticed by touch."},
        each.clearance_lifetime...);
  visit(Row{"settings.max_obstacle_speed", Unit::speed, any_speed, {0, 10 * m},
            "The top speed of doors and lifts to be seen coming. Higher: a wider, costlier scan. Zero turns it off."},
        each.max_obstacle_speed...);
  visit(Row{"settings.ray_count", Unit::count, {fewest_rays, most_rays}, {fewest_rays, most_rays},
            "The number of rays that read a corner. Fewer: cheaper, but ledges and roofs go unseen."},
        each.ray_count...);
  visit(Row{"settings.ray_reach", Unit::radii, {T(0.1), 100}, {T(classic ? 1 : 4), 30},
            "The length of those rays. Lower: acute corners look like flat walls. Higher: "
            "costlier rays."}, each.ray_reach...);
  visit(Row{"settings.corner_rays", Unit::count, {1, most_rays}, {1, static_cast<T>(s.ray_count) / 2},
            "How many of them must be blocked to make a corner. Higher: more corners read as flat walls."},
        each.corner_rays...);
  visit(Row{"settings.blend_strength", Unit::ratio, {0, 100}, {T(0.5), 4},
            "Scales the turn towards the escape direction. Lower: edges snag. Higher: it turns at once."},
        each.blend_strength...);
  visit(Row{"settings.smoothing_time", Unit::seconds, any_time, {0, T(0.2)},
            "The time for that turn to build up. Lower: abrupt. Higher: the edge is reached first."},
        each.smoothing_time...);
  visit(Row{"settings.edge_forgiveness", Unit::radii, {0, 4}, {0, T(1.5)},
            "Corner correction: how far an edge may stick into the path and still be steered past. Lower: door frames"
            " snag. Higher: the character walks by itself. Zero turns it off."}, each.edge_forgiveness...);
  visit(Row{"settings.braking", Unit::acceleration, {m / 100, 100000 * m}, {4 * m, 200 * m},
            "How hard your game can brake. It sets how far ahead the guard checks for ledges. Higher than the truth: "
            "a character can be led off one."}, each.braking...);
  visit(Row{"settings.stuck_wanted_speed", Unit::speed, any_speed, {s.stuck_speed, 2 * m},
            "A frame counts as stuck when more than this is wanted. Higher: slow walkers get no help."},
        each.stuck_wanted_speed...);
  visit(Row{"settings.stuck_speed", Unit::speed, any_speed, {m / 50, m},
            "A frame counts as stuck when less than this is made. Wanting less than this counts as standing still."},
        each.stuck_speed...);
  visit(Row{"settings.stuck_frames", Unit::frames, {1, 3600}, {3, 30},
            "How many stuck frames make the character stuck. A player's rescue waits longer. Lower: needless escapes."},
        each.stuck_frames...);
  visit(Row{"settings.overlap_tolerance", Unit::length, {0, r}, {r / 50, r / 2},
            "The penetration that is left to the engine. Lower: needless teleports. Higher: characters stay sunk in."},
        each.overlap_tolerance...);
  visit(Row{"settings.max_hop_height", Unit::length, any_length, {0, h},
            "The most that a character is lifted above its last walkable ground. Higher: it clears low fences. Zero "
            "forbids every lift."}, each.max_hop_height...);
  visit(Row{"settings.allow_steering", Unit::none, {}, {},
            "Turn it off to keep only the rescues. The velocity then always comes back as wanted."},
        each.allow_steering...);
  visit(Row{"settings.allow_displacement", Unit::none, {}, {},
            "Turn it off if your game cannot set a position. Escapes then use only velocity."},
        each.allow_displacement...);
  visit(Row{"settings.max_displacement", Unit::length, any_length, {r, 20 * r},
            "The longest teleport. Lower: more characters are trapped. Higher: longer searches and visible jumps."},
        each.max_displacement...);
  visit(Row{"settings.escape_speed", Unit::speed, any_speed, {m / 2, 10 * m},
            "The speed at which an idle character is walked out of danger. Keep it at or below the walking speed."},
        each.escape_speed...);
  visit(Row{"settings.input_lock_time", Unit::seconds, any_time, {T(0.05), T(0.5)},
            "How long an escape on foot ignores a stick that turns elsewhere. Lower: the input undoes it. Higher: control feels lost."},
        each.input_lock_time...);
  visit(Row{"settings.cooldown", Unit::seconds, any_time, {T(0.1), 2},
            "The pause between two escapes. Lower: they come in bursts. Higher: slow to get free."}, each.cooldown...);
  visit(Row{"settings.on_crush", Unit::none, {}, {},
            "Step aside from a closing door or a lift, or only report crushed."}, each.on_crush...);
  visit(Row{"settings.dodge_reach", Unit::radii, {0, 1000}, {0, 20},
            "How far a player is walked aside before a door or lift touches. Higher: fewer teleports, but more "
            "needless walks."}, each.dodge_reach...);
  visit(Row{"settings.detour_range", Unit::length, any_length, {0, 80 * r},
            "How far an agent looks for a way round. Lower: it gives up at long walls. Zero turns detours off."},
        each.detour_range...);
  visit(Row{"settings.turn_before_dead_ends", Unit::none, {}, {},
            "Turns a player before a dead end, as it does an agent. For auto-run and click-to-move."},
        each.turn_before_dead_ends...);
  visit(Row{"settings.detour_tries", Unit::count, {0, 250}, {0, 20},
            "Detours without progress before an agent gives up."}, each.detour_tries...);
  visit(Row{"settings.max_queries", Unit::count, {fewest_queries, T(1e10)}, {fewest_queries, 256},
            "The most queries in one step. Lower: searches take more steps."}, each.max_queries...);
  visit(Row{"settings.obstacle_layers", Unit::mask, {}, {},
            "The collision layers that the guard sees. Leave out only what the character passes through."},
        each.obstacle_layers...);
  visit(Row{"settings.yielding_layers", Unit::mask, {}, {},
            "Layers of pushable things. They count as loose: never a wall, and never teleported through."},
        each.yielding_layers...);
  visit(Row{"settings.enabled.lookahead", Unit::none, {}, {},
            "Sweeps ahead for edges, and scans for doors and lifts."}, each.enabled.lookahead...);
  visit(Row{"settings.enabled.rays", Unit::none, {}, {},
            "Reads corners, and so finds the way past an edge or a dead end."}, each.enabled.rays...);
  visit(Row{"settings.enabled.monitor", Unit::none, {}, {},
            "Makes rescues, follows steps, and finds an agent's detours."}, each.enabled.monitor...);
  visit(Row{"settings.enabled.solver", Unit::none, {}, {},
            "Makes the character slide along walls, and finds support between steep slopes."},
        each.enabled.solver...);
  // clang-format on
}

}  // namespace unwedge::detail
