// Seeded scenes that nobody has tuned for: every family at other sizes, speeds, angles, headings and places.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "scene.hpp"

namespace lab {

/// Sorted.
std::vector<std::string> variant_families();

/// Named FAMILY-sSEED-NUMBER, and decided by those three alone. Throws std::invalid_argument for an unknown family.
Scene make_variant(const std::string& family, std::uint32_t seed, std::uint32_t number);

}  // namespace lab
