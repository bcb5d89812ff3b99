#include "traffic/building.hpp"

#include <array>

namespace lab {
namespace {

// Metres. Doors join the rooms along x, and corridors along z.
constexpr float room_side = 8.0F;
constexpr float door_width = 1.3F;
constexpr float corridor_width = 1.8F;
constexpr float corridor_length = 4.0F;
constexpr float wall = 0.3F;
constexpr float wall_height = 3.0F;
constexpr float goal_margin = 1.5F;
constexpr float start_spacing = 1.2F;

constexpr std::size_t rooms_in_a_row = 3;
constexpr std::size_t room_count = rooms_in_a_row * rooms_in_a_row;
constexpr std::size_t starts_in_a_row = 6;
static_assert(most_agents <= room_count * starts_in_a_row * starts_in_a_row);

/// The cell with this index in a square grid, as steps from the grid's middle.
glm::vec2 on_grid(std::size_t index, std::size_t side) {
  const std::size_t row = index / side;
  return glm::vec2(index % side, row) - static_cast<float>(side - 1) / 2.0F;
}

glm::vec2 middle_of(std::size_t room) {
  return on_grid(room, rooms_in_a_row) * glm::vec2(room_side + wall, room_side + corridor_length);
}

/// Any room but the one that the feet are in, with even chances.
std::size_t other_room(glm::vec3 feet, Random& random) {
  std::size_t room = 0;
  const auto distance = [&](std::size_t each) { return glm::distance(on_plane(feet), middle_of(each)); };
  for (std::size_t each = 1; each < room_count; ++each) room = distance(each) < distance(room) ? each : room;
  return (room + 1 + random.below(room_count - 1)) % room_count;
}

/// Fills the rectangle, but for a gap in the middle of its extent along `axis`.
void add_wall(std::vector<navigation::Box>& boxes, glm::vec2 low, glm::vec2 high, int axis = 0, float gap = 0.0F) {
  if (gap > 0.0F) {
    glm::vec2 before_gap = high;
    before_gap[axis] = (low[axis] + high[axis] - gap) / 2.0F;
    boxes.push_back({in_world(low), in_world(before_gap, wall_height)});
    low[axis] = before_gap[axis] + gap;
  }
  boxes.push_back({in_world(low), in_world(high, wall_height)});
}

}  // namespace

std::vector<navigation::Box> building() {
  const glm::vec2 inside = middle_of(room_count - 1) + room_side / 2.0F;
  const glm::vec2 outside = inside + wall;
  std::vector<navigation::Box> boxes{{in_world(-outside, -wall), in_world(outside)}};
  add_wall(boxes, -outside, {outside.x, -inside.y});
  add_wall(boxes, -outside, {-inside.x, outside.y});
  add_wall(boxes, {-outside.x, inside.y}, outside);
  add_wall(boxes, {inside.x, -outside.y}, outside);
  for (std::size_t room = 0; room < room_count; ++room) {
    const glm::vec2 low = middle_of(room) - room_side / 2.0F;
    const glm::vec2 high = middle_of(room) + room_side / 2.0F;
    if (room % rooms_in_a_row != rooms_in_a_row - 1) {
      add_wall(boxes, {high.x, low.y}, {high.x + wall, high.y}, 1, door_width);
    }
    if (room / rooms_in_a_row != rooms_in_a_row - 1) {
      add_wall(boxes, {low.x - wall, high.y}, {high.x + wall, high.y + corridor_length}, 0, corridor_width);
    }
  }
  return boxes;
}

std::vector<glm::vec3> starting_places(std::size_t count, Random& random) {
  std::array<std::vector<glm::vec3>, room_count> vacant;
  for (std::size_t room = 0; room < room_count; ++room) {
    for (std::size_t i = 0; i < starts_in_a_row * starts_in_a_row; ++i) {
      vacant.at(room).push_back(in_world(middle_of(room) + on_grid(i, starts_in_a_row) * start_spacing));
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

std::vector<navigation::Box> wall_with_door(float width) {
  constexpr float half_side = 30.0F;
  std::vector<navigation::Box> boxes{{in_world(glm::vec2(-half_side), -wall), in_world(glm::vec2(half_side))}};
  add_wall(boxes, {-wall / 2.0F, -half_side}, {wall / 2.0F, half_side}, 1, width);
  return boxes;
}

std::vector<glm::vec3> places_before_door(std::size_t count, Random& random) {
  constexpr float scatter = 0.2F;
  const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(count))));
  std::vector<glm::vec3> places;
  while (places.size() < count) {
    const float back = random.spread(scatter) + 2.0F + static_cast<float>(side) * start_spacing / 2.0F;
    places.push_back(in_world(on_grid(places.size(), side) * start_spacing + glm::vec2(-back, random.spread(scatter))));
  }
  return places;
}

glm::vec3 next_goal(glm::vec3 last, Random& random) {
  const std::size_t room = other_room(last, random);
  const float x = random.spread(room_side / 2.0F - goal_margin);
  const float z = random.spread(room_side / 2.0F - goal_margin);
  return in_world(middle_of(room) + glm::vec2(x, z));
}

}  // namespace lab
