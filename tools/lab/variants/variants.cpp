#include "variants/variants.hpp"

#include <limits>
#include <map>
#include <stdexcept>

#include "variants/disguise.hpp"
#include "variants/draft.hpp"

namespace lab {
namespace {

using namespace variants;

std::map<std::string, Family> all_families() {
  std::map<std::string, Family> all;
  for (const auto& group :
       {calm_families(), dead_end_families(), detour_families(), fence_families(), furniture_families(),
        hand_families(), hollow_families(), ledge_families(), snag_families(), squeeze_families(), step_families()}) {
    for (const Family& family : group) all.emplace(family.name, family);
  }
  return all;
}

/// FNV-1a; std::hash differs between libraries.
std::uint32_t hash(const std::string& text) {
  std::uint32_t value = 2166136261U;
  for (const char letter : text) value = (value ^ static_cast<unsigned char>(letter)) * 16777619U;
  return value;
}

void disguise(Scene& scene, Random& random) {
  if (random.chance(0.5F)) {
    const bool subdivided = random.chance(0.4F);
    const bool merged = random.chance(0.5F);
    boxes_to_meshes(scene, subdivided ? random.between(0.5F, 1.5F) : std::numeric_limits<float>::infinity());
    if (merged) merge_meshes(scene);
    scene.about += std::string(" Boxes are ") + (merged ? "one mesh" : "meshes") + (subdivided ? ", subdivided." : ".");
  }
  Placement placement;
  placement.mirrored = random.chance(0.5F);
  // Some stay square to the axes, where ties and exact zeros occur.
  placement.turn = random.chance(0.2F) ? 90.0F * static_cast<float>(random.whole(0, 3)) : random.between(0, 360);
  if (random.chance(0.6F)) {
    placement.offset.x = random.spread(60);
    placement.offset.y = random.spread(15);
    placement.offset.z = random.spread(60);
  }
  place_in_world(scene, placement);
}

}  // namespace

std::vector<std::string> variant_families() {
  std::vector<std::string> names;
  for (const auto& entry : all_families()) names.push_back(entry.first);
  return names;
}

Scene make_variant(const std::string& family, std::uint32_t seed, std::uint32_t number) {
  const std::map<std::string, Family> families = all_families();
  const auto found = families.find(family);
  if (found == families.end()) throw std::invalid_argument("no family of variants is called " + family);

  Draft draft(Random(seed, hash(family) + number));
  found->second.build(draft);
  disguise(draft.scene, draft.random);
  draft.scene.family = family;
  draft.scene.name = family + "-s" + std::to_string(seed) + "-" + std::to_string(number);
  return draft.scene;
}

}  // namespace lab
