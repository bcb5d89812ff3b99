#include "hunt/trial.hpp"

#include <algorithm>
#include <array>

#include "hunt/hazards.hpp"
#include "hunt/inputs.hpp"
#include "text.hpp"
#include "variants/disguise.hpp"

namespace lab::hunt {
namespace {

using variants::Draft;

/// Returns the site for further hazards. The families build their own round the origin.
glm::vec3 start_from_family(Draft& d, std::vector<std::string>& names) {
  static const std::vector<variants::Family> families = variants::all_families();
  const variants::Family& family = families[d.random.below(families.size())];
  family.build(d);
  names.push_back(family.name);
  d.scene.character.choices = {};  // The hunt is of the default settings.
  return upward(d.scene.character.start.y);
}

glm::vec3 start_from_floor(Draft& d) {
  d.add_floor();
  d.start_at({d.random.chance(0.3F) ? 0.0F : -d.random.between(0.5F, 3), 0, 0});
  return glm::vec3(0.0F);
}

/// How far the loose shapes are inside the solid ones, and the character inside any, in metres.
float overlap_at_start(const Scene& scene) {
  Ruler ruler(scene.shapes);
  std::vector<Pose> poses;
  float sum = 0.0F;
  for (const Shape& shape : scene.shapes) {
    if (!is_loose(shape)) continue;
    const float radius = shape.kind == Shape::Kind::sphere ? shape.radius : std::min(shape.half.x, shape.half.z);
    ruler.set_loose_poses(poses);
    sum += ruler.depth({shape.center, shape.center, radius});
    poses.push_back(pose_at(shape, 0.0F));
  }
  ruler.set_loose_poses(poses);
  const CharacterSize size = scene.character.size;
  return sum + ruler.depth(capsule_at(scene.character.start + upward(size.height / 2), size));
}

/// Leaves the hazard out, and returns false, if it finds no place that buries nothing.
bool try_adding(const Hazard& hazard, Draft& d, glm::vec3 site) {
  constexpr int tries = 6;
  constexpr float rounding = 0.01F;
  const Scene before = d.scene;
  const float overlap = overlap_at_start(before);
  for (int i = 0; i < tries; ++i) {
    hazard.add(d, site);
    if (overlap_at_start(d.scene) <= overlap + rounding) return true;
    d.scene = before;
  }
  return false;
}

void add_hazards(Draft& d, glm::vec3 site, std::vector<std::string>& names) {
  std::vector<Hazard> hazards = all_hazards();
  const std::size_t wanted = static_cast<std::size_t>(d.random.whole(2, 3)) - names.size();
  while (hazards.size() > wanted) {
    hazards.erase(hazards.begin() + static_cast<std::ptrdiff_t>(d.random.below(hazards.size())));
  }
  for (const Hazard& hazard : hazards) {
    if (try_adding(hazard, d, site)) names.emplace_back(hazard.name);
  }
}

Setup random_setup(Random& random) {
  constexpr std::array<int, 5> rates{30, 50, 60, 60, 144};
  Setup setup;
  setup.hz = rates.at(random.below(rates.size()));
  setup.inertia = random.chance(0.4F);
  setup.drops_zero_hits = random.chance(0.3F);
  return setup;
}

}  // namespace

Scene Trial::scene() const { return one_mesh ? variants::as_one_mesh(parts) : parts; }

Trial make_trial(std::uint32_t seed, std::uint32_t number) {
  Draft d(Random(seed, number));
  std::vector<std::string> names;
  const glm::vec3 site = d.random.chance(0.5F) ? start_from_family(d, names) : start_from_floor(d);
  add_hazards(d, site, names);
  const char* input = add_input(d, site);
  d.scene.name = "hunt-s" + std::to_string(seed) + "-" + std::to_string(number);
  d.scene.family = "hunt";
  d.scene.about = join(names, ", ") + "; " + input;
  d.scene.bounds = {};
  variants::place_in_world(d.scene, variants::random_placement(d.random));
  const bool one_mesh = d.random.chance(0.35F);
  return {d.scene, random_setup(d.random), one_mesh};
}

}  // namespace lab::hunt
