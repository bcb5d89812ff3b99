#include "traffic/lab/building.hpp"

#include <array>

namespace lab {
namespace {

// Metres. The building is the same in each quarter about the origin: doors lead along x, and corridors along z.
constexpr float room_side = 10.0F;
constexpr float door_width = 1.3F;
constexpr float corridor_width = 1.8F;
constexpr float corridor_length = 6.0F;
constexpr float wall = 0.3F;
constexpr float wall_height = 3.0F;
constexpr float goal_margin = 1.5F;
constexpr float start_spacing = 1.1F;
constexpr std::size_t starts_in_a_row = 8;

constexpr std::size_t room_count = 4;
static_assert(most_agents <= room_count * starts_in_a_row * starts_in_a_row);

/// Which quarter the room is in, as the signs of x and z.
glm::vec2 quarter_of(std::size_t room) { return {room % 2 == 0 ? 1.0F : -1.0F, room / 2 == 0 ? 1.0F : -1.0F}; }
std::size_t room_at(glm::vec3 feet) { return (feet.x < 0.0F ? 1U : 0U) + (feet.z < 0.0F ? 2U : 0U); }
glm::vec2 middle_of(std::size_t room) {
  return quarter_of(room) * glm::vec2(wall + room_side, corridor_length + room_side) / 2.0F;
}

}  // namespace

std::vector<navigation::Box> building() {
  const glm::vec2 middle = middle_of(0);
  const glm::vec2 low = middle - room_side / 2.0F;
  const glm::vec2 high = middle + room_side / 2.0F;
  const glm::vec2 outside = high + wall;
  const float left = middle.x - corridor_width / 2.0F;
  const float right = middle.x + corridor_width / 2.0F;
  const std::vector<std::array<glm::vec2, 2>> walls_of_a_quarter{
      {{{0.0F, high.y}, outside}},                                // The two outer walls.
      {{{high.x, low.y}, {outside.x, high.y}}},                   //
      {{{0.0F, low.y}, {low.x, middle.y - door_width / 2.0F}}},   // Each side of the door.
      {{{0.0F, middle.y + door_width / 2.0F}, {low.x, high.y}}},  //
      {{{0.0F, 0.0F}, {left, low.y}}},                            // Each side of the corridor.
      {{{right, 0.0F}, {outside.x, low.y}}}};

  std::vector<navigation::Box> boxes{{in_world(-outside, -wall), in_world(outside)}};
  for (std::size_t room = 0; room < room_count; ++room) {
    for (const auto& corners : walls_of_a_quarter) {
      const glm::vec2 a = corners[0] * quarter_of(room);
      const glm::vec2 b = corners[1] * quarter_of(room);
      boxes.push_back({in_world(glm::min(a, b)), in_world(glm::max(a, b), wall_height)});
    }
  }
  return boxes;
}

std::vector<glm::vec3> starting_places(std::size_t count, Random& random) {
  std::array<std::vector<glm::vec3>, room_count> vacant;
  for (std::size_t room = 0; room < room_count; ++room) {
    for (std::size_t i = 0; i < starts_in_a_row * starts_in_a_row; ++i) {
      const glm::vec2 on_grid = glm::vec2(i % starts_in_a_row, i / starts_in_a_row) - (starts_in_a_row - 1) / 2.0F;
      vacant.at(room).push_back(in_world(middle_of(room) + on_grid * start_spacing));
    }
  }
  std::vector<glm::vec3> places;
  while (places.size() < count) {
    std::vector<glm::vec3>& choice = vacant.at(places.size() % room_count);
    std::swap(choice.at(random.below(choice.size())), choice.back());
    places.push_back(choice.back());
    choice.pop_back();
  }
  return places;
}

glm::vec3 next_goal(glm::vec3 last, Random& random) {
  const std::size_t room = (room_at(last) + 1 + random.below(room_count - 1)) % room_count;
  const float x = random.spread(room_side / 2.0F - goal_margin);
  const float z = random.spread(room_side / 2.0F - goal_margin);
  return in_world(middle_of(room) + glm::vec2(x, z));
}

}  // namespace lab
