// What the lab refuses to read: far above real use, and low enough that no file makes it hang or run out of memory.
#pragma once

#include <cstddef>

namespace lab::limits {

inline constexpr std::size_t json_megabytes = 64;
inline constexpr std::size_t obj_megabytes = 256;
inline constexpr std::size_t nesting = 32;
inline constexpr std::size_t triangles = 2'000'000;
inline constexpr std::size_t vertices = 3 * triangles;
inline constexpr std::size_t polygon_corners = 4096;
/// Of the squares of all faces' corners, as cutting a face into triangles takes that long.
inline constexpr std::size_t squared_corners = 100'000'000;
inline constexpr std::size_t shapes = 10'000;
inline constexpr std::size_t shapes_in_one_place = 256;
inline constexpr std::size_t phases = 100'000;
inline constexpr std::size_t spawns = 100'000;
inline constexpr float seconds = 3600.0F;        ///< Of a whole script.
inline constexpr float coordinate = 100'000.0F;  ///< Metres. A float's step is 8 mm there.
inline constexpr float speed = 1000.0F;

// Of a level that is searched for traps.
inline constexpr double trap_places = 100'000;
inline constexpr float trap_width = 5000.0F;  ///< In radii of the character.

}  // namespace lab::limits
