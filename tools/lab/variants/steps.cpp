// Families in which a player climbs real steps, up to the hosts' step height, without jumping.
#include <algorithm>

#include "text.hpp"
#include "variants/draft.hpp"

namespace lab::variants {
namespace {

constexpr float run_up = 1.5F;

struct Flight {
  int steps = 0;
  float rise = 0.0F;
  float tread = 0.0F;

  float top() const { return static_cast<float>(steps) * rise; }
  float length() const { return static_cast<float>(steps) * tread; }
  std::string text() const {
    return std::to_string(steps) + " stairs of " + fixed(rise) + " by " + fixed(tread) + " m";
  }
};

/// Also draws a speed for stairs, from a slow walk to a jog.
float draw_rise(Draft& d) {
  d.scene.character.speed = d.random.between(1.2F, std::min(d.speed(), 5.0F));
  return d.random.between(0.1F, step_height - 0.01F);
}

/// The line of the edges stays well under the slope limit.
Flight draw_flight(Draft& d, int least_steps, int most_steps) {
  constexpr float steepest = 36.0F;
  constexpr float shortest_tread = 0.26F;
  Flight flight;
  flight.steps = d.random.whole(least_steps, most_steps);
  flight.rise = draw_rise(d);
  flight.tread = std::max(shortest_tread, flight.rise / tangent(steepest)) + d.random.between(0, 0.12F);
  d.scene.bounds.top += flight.top() + d.flight_over_edge(flight.rise);
  return flight;
}

/// Rises from the origin towards +x, and ends in a long landing.
void add_flight(Draft& d, const Flight& flight, float half_width) {
  constexpr float end = 16.0F;
  d.add_floor();
  for (int i = 0; i < flight.steps; ++i) {
    const auto step = static_cast<float>(i);
    d.add_box({step * flight.tread, step * flight.rise, -half_width}, {end, (step + 1) * flight.rise, half_width});
  }
}

/// Seconds for the walk, for a lift that just clears each step, and for a body that the last edge throws to come down.
float time_to_climb(const Draft& d, float distance, int steps, float rise) {
  return d.time_for(distance) + static_cast<float>(steps) * fall_time(rise) + 2 * fall_time(d.flight_over_edge(rise));
}

void stairs_by_wall(Draft& d) {
  const Flight flight = draw_flight(d, 4, 8);
  const float pressing = d.random.between(10, 45);
  d.scene.about = "Climb " + flight.text() + ", pressing " + fixed(pressing, 0) + " degrees into the wall beside them.";
  add_flight(d, flight, 3);
  d.add_box({-6, 0, d.radius()}, {16, d.scene.bounds.top + d.height(), d.radius() + 0.5F});
  d.start_at({-run_up, 0, -0.05F});
  // The heading is held, so the goal lies beyond where a thrown body lands.
  const float goal = flight.length() + 1 + 2 * fall_time(d.flight_over_edge(flight.rise)) * d.speed();
  const float seconds = time_to_climb(d, (run_up + goal) / sliding_share(pressing), flight.steps, flight.rise);
  d.walk(heading(pressing), seconds).expect.reach = glm::vec3(goal, flight.top(), 0);
}

void stairs_under_roof(Draft& d) {
  const Flight flight = draw_flight(d, 2, 5);
  const float headroom = d.random.between(0.12F, 0.35F);
  const float roof = flight.top() + d.height() + headroom;
  const float goal = flight.length() + 2.5F;
  d.scene.about = "Climb " + flight.text() + " under a roof that leaves " + fixed(headroom) + " m over the head.";
  add_flight(d, flight, 3);
  d.add_box({-1, roof, -3}, {goal + 4, roof + 0.5F, 3});
  d.start_at({-2 * run_up, 0, 0});
  d.go_to({goal, flight.top(), 0}, time_to_climb(d, 2 * run_up + goal, flight.steps, flight.rise)).expect.clear = true;
}

void stairs_at_angle(Draft& d) {
  const Flight flight = draw_flight(d, 3, 8);
  const float angle = d.random.between(15, 60);
  const glm::vec2 slant(1, tangent(angle));
  const float goal = flight.length() + 1.5F;
  d.scene.about = "Climb " + flight.text() + ", " + fixed(angle, 0) + " degrees off straight.";
  add_flight(d, flight, 16);
  d.start_at(in_world(slant * -run_up));
  d.go_to(in_world(slant * goal, flight.top()),
          time_to_climb(d, (run_up + goal) / cosine(angle), flight.steps, flight.rise));
}

/// The steps fan out from a post at the origin. The character heads for every second edge in turn.
void turning_stairs(Draft& d) {
  constexpr float most_turn = 170.0F;  // Any further and the landing would stand on the way in.
  const Flight flight = draw_flight(d, 5, 9);
  const float post = d.random.between(0.1F, 0.4F);
  const float tightest = std::max(post + 2 * d.radius(), flight.length() / glm::radians(most_turn));
  const float line = std::max(tightest, d.random.between(1.2F, 2));
  const float turn_a_step = glm::degrees(flight.tread / line);
  const float outer = line + d.radius() + 1;
  d.scene.about = "Climb " + flight.text() + " that turn by " + fixed(turn_a_step, 0) + " degrees each.";
  d.add_floor();
  d.add_column({0, 0, 0}, post, 12, d.scene.bounds.top + d.height());
  d.start_at({line, 0, -run_up});

  const auto climb_to = [&](float angle, float height) {
    d.go_to(in_world(heading(angle) * line, height), time_to_climb(d, run_up + 2 * flight.tread, 3, flight.rise));
  };
  for (int i = 0; i < flight.steps; ++i) {
    const float angle = static_cast<float>(i) * turn_a_step;
    const float top = static_cast<float>(i + 1) * flight.rise;
    d.add_box({0, 0, 0}, {outer, top, outer}, yaw(angle));
    if (i + 1 == flight.steps) {
      climb_to(angle + 45, top);
    } else if (i % 2 == 0) {
      climb_to(angle, top + resting_height(d.radius(), slope_limit_degrees));
    }
  }
}

/// Between the road's edge and the lintel the capsule always has a third of a radius of height to spare.
void porch(Draft& d) {
  const float rise = draw_rise(d);
  const float gap = d.radii(1.3F, 2.2F);
  const float door = d.height() + std::max(0.12F, rise - d.radii(-0.2F, 0.15F));
  const float half_width = d.radii(1.5F, 2);
  d.scene.about = "A road " + fixed(rise) + " m high ends " + fixed(gap) + " m before a door of " + fixed(door) +
                  " m: step down and in under the lintel, then out again.";
  d.add_floor();
  d.add_box({-9, 0, -3}, {-gap, rise, 3});
  d.add_block_pair({0, half_width}, {wall_thickness, 6});
  d.add_box({0, door, -half_width}, {wall_thickness, d.wall_height(), half_width});
  d.start_at({-gap - 2, rise, 0});
  const float seconds = time_to_climb(d, gap + 4, 1, rise) + fall_time(rise);
  d.go_to({2, 0, 0}, seconds);
  d.go_to(d.scene.character.start, seconds);
  d.scene.bounds.top += rise + d.flight_over_edge(rise);
}

void slow_kerb(Draft& d) {
  const float rise = d.random.between(0.12F, step_height - 0.02F);
  const glm::vec3 way = in_world(heading(d.random.between(0, 40)) * 1.5F);
  d.scene.character.speed = d.random.between(1, 2.5F);
  d.scene.about = "Walk slowly at a kerb of " + fixed(rise) + " m.";
  d.add_floor();
  d.add_box({0, 0, -12}, {10, rise, 12});
  d.start_at(-way);
  d.go_to(way + upward(rise), d.time_for(3) + 1.5F);
  d.scene.bounds.top += rise;
}

/// The steps are too high for the round foot to ride over.
void sprint_upstairs(Draft& d) {
  Flight flight;
  flight.steps = d.random.whole(6, 14);
  d.scene.character.size = {d.random.between(0.28F, 0.4F), 1.8F};
  d.scene.character.speed = d.random.between(5, 8);
  flight.rise = d.random.between(0.15F, 0.26F);
  flight.tread = d.random.between(0.29F, 0.4F);
  const float goal = flight.length() + 3;
  d.scene.about = "Sprint up " + flight.text() + ", and do not fly off the top.";
  add_flight(d, flight, 3);
  d.start_at({-2 * run_up, 0, 0});
  d.go_to({goal, flight.top(), 0}, (2 * run_up + goal + flight.length()) / d.speed());
  d.scene.bounds.top = flight.top() + 0.15F;
}

}  // namespace

std::vector<Family> step_families() {
  return {{"kerb-slow", slow_kerb},
          {"porch", porch},
          {"sprint-upstairs", sprint_upstairs},
          {"stairs-angled", stairs_at_angle},
          {"stairs-roofed", stairs_under_roof},
          {"stairs-turning", turning_stairs},
          {"stairs-walled", stairs_by_wall}};
}

}  // namespace lab::variants
