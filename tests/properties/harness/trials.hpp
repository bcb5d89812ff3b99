// Seeded random trials, each kind built to tempt the guard into one sort of harm.
#pragma once

#include <cstdint>

#include "trial.hpp"

namespace properties {

/// Slabs, boulders, thin walls and lone triangles, some moving, some dropped on the character; sometimes a veto.
Trial rubble(std::uint64_t seed);
/// A roofed room of thin walls about the origin, `cell_half` to each side, with a slit too narrow to pass. The
/// character is buried or crushed in it.
Trial cell(std::uint64_t seed);
inline constexpr float cell_half = 1.1F;
/// The character walks along +x through a door at x = 0. The door closes, and the room beyond it fills up.
Trial closed_door(std::uint64_t seed);
/// A platform with its top at y = 0 ends at x = 0. The character is buried there, and the shortest way out is the drop.
Trial brink(std::uint64_t seed);
/// The same, but the character's centre may be inside what buries it, where no shift can be shown safe.
Trial brink_in_a_wall(std::uint64_t seed);
/// The character walks along the same platform's edge, into two obstacles whose open side is the drop.
Trial walkway(std::uint64_t seed);
/// A long, narrow bridge with its top at y = 0, and a sloping roof, a post or a gate on it.
Trial bridge(std::uint64_t seed);
/// A ribbed or leaning shaft that the capsule, often crouched, fits through. It drops down it, or holds jump in it.
Trial shaft(std::uint64_t seed);
/// The character drops between two steep faces that meet, and then holds jump.
Trial funnel(std::uint64_t seed);
/// The character pushes into a notch between steep, high faces.
Trial chimney(std::uint64_t seed);
/// An agent walks for 20 s at a long ledge that is too high for it.
Trial high_ledge(std::uint64_t seed);
/// The character is in the middle of a large solid.
Trial entombed(std::uint64_t seed);
/// A rigid body walks at a step.
Trial kerb(std::uint64_t seed);
/// A rigid body is gripped between two walls that it just fits between.
Trial grip(std::uint64_t seed);
/// An agent meets another character in a corridor that is too narrow for both. Odd and even seeds face opposite ways.
Trial meeting(std::uint64_t seed);
/// The character walks at a face of about 65 degrees with small ribs.
Trial ribbed_slope(std::uint64_t seed);
/// A gate comes at the character on a walkway with its top at y = 0, and leaves a strip beside it that is all rim.
Trial rim(std::uint64_t seed);
/// The character drops among other characters, and holds jump.
Trial crowd(std::uint64_t seed);

}  // namespace properties
