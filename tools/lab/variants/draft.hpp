// A scene variant while it is built. Families build near the origin, on a floor at zero, with the character heading
// along +x; `place_in_world` turns and moves the result.
#pragma once

#include <string>
#include <vector>

#include "random.hpp"
#include "scene.hpp"

namespace lab::variants {

// Angles are in degrees throughout the families.
inline float sine(float degrees) { return std::sin(glm::radians(degrees)); }
inline float cosine(float degrees) { return std::cos(glm::radians(degrees)); }
inline float tangent(float degrees) { return std::tan(glm::radians(degrees)); }
inline glm::vec2 heading(float degrees) { return heading_at(glm::radians(degrees)); }
/// Turns +x towards +z.
inline glm::quat yaw(float degrees) { return glm::angleAxis(glm::radians(-degrees), glm::vec3(0, 1, 0)); }
/// Turns +x towards +y.
inline glm::quat pitch(float degrees) { return glm::angleAxis(glm::radians(degrees), glm::vec3(0, 0, 1)); }
/// Turns +z towards +y.
inline glm::quat roll(float degrees) { return glm::angleAxis(glm::radians(-degrees), glm::vec3(1, 0, 0)); }

/// How high a body flies that leaves the ground at this upward speed.
inline float flight_height(float upward_speed) { return upward_speed * upward_speed / (2.0F * gravity); }

/// Seconds in which a body falls this far from rest, or just rises this far.
inline float fall_time(float height) { return std::sqrt(2.0F * height / gravity); }
/// The share of its speed that a rigid body keeps while it presses into a wall at this angle, with the hosts' friction.
inline float sliding_share(float pressing) { return cosine(pressing) - 0.6F * sine(pressing); }

inline constexpr float wall_thickness = 0.3F;
/// Jolt's controller keeps 2 cm from every wall.
inline constexpr float least_side_room = 0.03F;
/// Seconds from a jump to the landing, on level ground.
inline constexpr float jump_time = 2.0F * jump_speed / gravity;
/// Metres that a jump rises at 30 Hz, where the hosts' integration takes the most off it.
inline constexpr float lowest_jump = jump_speed * (jump_time / 4.0F - 1.0F / 60.0F);

class Draft {
 public:
  /// Draws the character's size and speed.
  explicit Draft(const Random& source);

  Random random;
  Scene scene;

  float radius() const { return scene.character.size.radius; }
  float height() const { return scene.character.size.height; }
  float speed() const { return scene.character.speed; }
  /// Too high to jump onto.
  float wall_height() const { return height() + 1.5F; }

  /// A random length, in radii.
  float radii(float least, float most) { return radius() * random.between(least, most); }
  /// Seconds in which to walk this far, with half as much again and a moment to spare.
  float time_for(float distance) const { return 1.5F * distance / speed() + 0.5F; }
  /// How much higher a slope of 45 degrees throws this character than one that walks at 5 m/s.
  float extra_flight() const;
  /// How high a rigid body flies that is driven over an edge of this height: it leaves along the tangent there, or
  /// along the steepest walkable slope.
  float flight_over_edge(float rise) const;

  void start_at(glm::vec3 feet, Role role = Role::player);

  // Each returns what it added, valid until the next is added.

  /// From corner `low` to corner `high`, in a frame that is turned by `turn` and has its origin at `origin`.
  Shape& add_box(glm::vec3 low, glm::vec3 high, glm::quat turn = yaw(0), glm::vec3 origin = glm::vec3(0.0F));
  Shape& add_sphere(glm::vec3 center, float sphere_radius);
  /// An upright prism as a mesh, turned at random about its axis.
  Shape& add_column(glm::vec3 foot, float column_radius, int sides, float length);
  /// An upright box of `wall_height`, between two corners on the ground plane.
  Shape& add_block(glm::vec2 low, glm::vec2 high);
  /// The block, and its mirror image at -z.
  void add_block_pair(glm::vec2 low, glm::vec2 high);
  /// Two walls whose inner faces meet at the origin and open towards -x. They reach `spare` further up and down.
  void add_corner(float angle, float length, float spare = 0.0F);
  /// Two walls along x, each with a rib that stands out by `rib` at each of the heights. The ribs leave `half_gap`.
  void add_ribbed_walls(float half_gap, float rib, const std::vector<float>& rib_heights, float top);
  /// `faces` slopes that meet at the origin, the first rising towards +x, with level ground round them at `rim`.
  void add_hollow(int faces, float slope, float rim);
  void add_floor();

  Phase& stand(float seconds);
  Phase& walk(glm::vec2 direction, float seconds);
  /// Heads for the point and must reach it.
  Phase& go_to(glm::vec3 point, float seconds);
  /// Walks `distance` into a dead end, must come to rest there clear of it, and must get back to the start.
  void push_and_back_out(glm::vec2 direction, float distance);
};

/// Of the feet, where the character rests in a hollow made by `add_hollow`.
inline float resting_height(float radius, float slope) { return radius / cosine(slope) - radius; }

struct Family {
  std::string name;
  void (*build)(Draft&);
};

/// Sorted by name.
std::vector<Family> all_families();

std::vector<Family> calm_families();
std::vector<Family> dead_end_families();
std::vector<Family> detour_families();
std::vector<Family> fence_families();
std::vector<Family> furniture_families();
std::vector<Family> hand_families();
std::vector<Family> hollow_families();
std::vector<Family> ledge_families();
std::vector<Family> snag_families();
std::vector<Family> squeeze_families();
std::vector<Family> step_families();

}  // namespace lab::variants
