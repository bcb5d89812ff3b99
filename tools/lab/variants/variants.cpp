#include "variants/variants.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "variants/disguise.hpp"
#include "variants/draft.hpp"

namespace lab {
namespace {

using namespace variants;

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
  place_in_world(scene, random_placement(random));
}

}  // namespace

std::vector<Family> variants::all_families() {
  std::vector<Family> all;
  for (const auto& group :
       {calm_families(), dead_end_families(), detour_families(), fence_families(), furniture_families(),
        hand_families(), hollow_families(), ledge_families(), snag_families(), squeeze_families(), step_families()}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  std::sort(all.begin(), all.end(), [](const Family& a, const Family& b) { return a.name < b.name; });
  return all;
}

std::vector<std::string> variant_families() {
  std::vector<std::string> names;
  for (const Family& family : all_families()) names.push_back(family.name);
  return names;
}

Scene make_variant(const std::string& family, std::uint32_t seed, std::uint32_t number) {
  const std::vector<Family> families = all_families();
  const auto found =
      std::find_if(families.begin(), families.end(), [&](const Family& each) { return each.name == family; });
  if (found == families.end()) throw std::invalid_argument("no family of variants is called " + family);

  Draft draft(Random(seed, hash(family) + number));
  found->build(draft);
  disguise(draft.scene, draft.random);
  draft.scene.family = family;
  draft.scene.name = family + "-s" + std::to_string(seed) + "-" + std::to_string(number);
  return draft.scene;
}

}  // namespace lab
