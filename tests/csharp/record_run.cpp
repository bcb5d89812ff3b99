// Plays a run in C++ and writes down every input, query and answer as 32-bit words, for Replay.cs to repeat.
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <unwedge/motor.hpp>
#include <unwedge/testing/mock_character.hpp>
#include <unwedge/testing/mock_controller.hpp>
#include <vector>

#include "backends/collider_backend.hpp"

namespace {

using unwedge::testing::MockWorld;

enum Tag : std::uint32_t { end, start, step, ray, sweep, overlap, block, hit, push, description, answer, motor };

class Tape {
 public:
  explicit Tape(const char* path) : file_(path, std::ios::binary) {}

  template <class... Values>
  void write(const Values&... values) {
    (put(values), ...);
  }
  bool close() {
    file_.close();
    return file_.good();
  }

 private:
  void put(std::uint32_t word) { file_.write(reinterpret_cast<const char*>(&word), sizeof word); }
  void put(float number) { file_.write(reinterpret_cast<const char*>(&number), sizeof number); }
  void put(Tag tag) { put(std::uint32_t{tag}); }
  void put(bool yes) { put(yes ? 1U : 0U); }
  void put(glm::vec3 v) { write(v.x, v.y, v.z); }
  void put(const unwedge::Capsule& capsule) { write(capsule.a, capsule.b, capsule.radius); }

  std::ofstream file_;
};

std::uint32_t word(std::size_t number) { return static_cast<std::uint32_t>(number); }

/// Boxes that answer one at a time. The first does not block, like a character's own collider.
class Boxes {
 public:
  explicit Boxes(Tape& tape) : tape_(tape) { each_.emplace_back().add_box({0, 1, 0}, {9, 0.1F, 1}); }

  MockWorld solid;

  void add(glm::vec3 center, glm::vec3 half, const glm::quat& turn, glm::vec3 velocity = glm::vec3(0),
           bool loose = false) {
    for (MockWorld* world : {&solid, &each_.emplace_back()}) {
      const auto id = world->add_box(center, half, turn);
      world->set_layer(id, word(each_.size()));
      world->set_velocity(id, velocity);
      world->set_loose(id, loose);
    }
  }
  void advance(float dt) {
    solid.advance(dt);
    for (MockWorld& world : each_) world.advance(dt);
  }

  std::size_t cast_ray(glm::vec3 origin, glm::vec3 direction, float distance, unwedge::LayerMask mask) {
    tape_.write(ray, origin, direction, distance, mask);
    return list([&](const MockWorld& world) { return world.cast_ray(origin, direction, distance, mask); });
  }
  std::size_t cast_capsule(const unwedge::Capsule& capsule, glm::vec3 direction, float distance,
                           unwedge::LayerMask mask) {
    tape_.write(sweep, capsule, direction, distance, mask);
    return list([&](const MockWorld& world) {
      return world.penetration(capsule, mask) > 0 ? unwedge::Hit{}
                                                  : world.cast_capsule(capsule, direction, distance, mask);
    });
  }
  std::size_t overlap_capsule(const unwedge::Capsule& capsule, unwedge::LayerMask mask) {
    tape_.write(overlap, capsule, mask);
    return list([&](const MockWorld& world) -> std::optional<unwedge::Hit> {
      unwedge::Contact c;
      if (world.overlap_capsule(capsule, mask, &c, 1) == 0) return std::nullopt;
      return unwedge::Hit{c.point, c.normal, c.depth, c.velocity, c.layer, c.body, c.loose};
    });
  }

  bool blocks(std::size_t entry) {
    tape_.write(block, word(entry), entries_[entry].body != 0);
    return entries_[entry].body != 0;
  }
  bool is_mesh(std::size_t) const { return false; }
  unwedge::Hit hit_of(std::size_t entry) {
    const unwedge::Hit& found = entries_[entry];
    tape_.write(hit, word(entry), found.point, found.normal, found.distance);
    return found;
  }
  bool push_out(std::size_t entry, glm::vec3& direction, float& depth) {
    direction = entries_[entry].normal;
    depth = entries_[entry].distance;
    tape_.write(push, word(entry), direction, depth);
    return true;
  }
  template <class HitOrContact>
  void describe(std::size_t entry, HitOrContact& found) {
    const unwedge::Hit& known = entries_[entry];
    found.velocity = known.velocity;
    found.layer = known.layer;
    found.body = known.body;
    found.loose = known.loose;
    tape_.write(description, word(entry), found.point, found.velocity, found.layer, found.loose, word(found.body));
  }

 private:
  template <class Ask>
  std::size_t list(const Ask& ask) {
    entries_.clear();
    for (std::size_t i = 0; i < each_.size(); ++i) {
      if (const std::optional<unwedge::Hit> found = ask(each_[i])) entries_.emplace_back(*found).body = i;
    }
    tape_.write(word(entries_.size()));
    return entries_.size();
  }

  Tape& tape_;
  std::vector<MockWorld> each_;
  std::vector<unwedge::Hit> entries_;
};

/// A gap that is too narrow, a crevice, a wall, a moving block and a loose one.
void build_yard(Boxes& boxes) {
  const auto turned = [](float radians, glm::vec3 axis) { return glm::angleAxis(radians, axis); };
  const glm::quat square = turned(0, {0, 1, 0});
  boxes.add({0, -1, 0}, {50, 1, 50}, square);
  boxes.add({-0.5F, 1.5F, 0}, {0.2F, 1.5F, 9}, square);
  boxes.add({1.05F, 1.25F, 0}, {0.75F, 1.25F, 0.75F}, square);
  boxes.add({5, 1, 0}, {0.5F, 1, 3}, turned(0.1F, {0, 1, 0}));
  boxes.add({19.2F, 0.6F, 0}, {0.1F, 1.5F, 5}, turned(0.5F, {0, 0, 1}));
  boxes.add({20.1F, 0.6F, 0}, {0.1F, 1.5F, 5}, turned(-0.5F, {0, 0, 1}));
  boxes.add({4, 1, 20}, {0.5F, 1, 1}, square, {-1, 0, 0});
  boxes.add({3, 0.5F, 30}, {0.5F, 0.5F, 0.5F}, square, glm::vec3(0), true);
}

void record(Tape& tape, bool agent, glm::vec3 feet) {
  constexpr float dt = 1.0F / 60;
  Boxes boxes(tape);
  build_yard(boxes);
  unwedge::Guard guard{agent ? unwedge::Settings::agent(0.5F, 2) : unwedge::Settings::player(0.5F, 2)};
  guard.settings.body = agent ? unwedge::Body::kinematic : unwedge::Body::dynamic;
  guard.settings.skin = 0.03F;
  guard.settings.obstacle_layers = 0x8000FFFFU;
  unwedge::testing::BasicMockCharacterSettings<float> kind;
  kind.rigid = !agent;
  unwedge::testing::MockCharacter character(boxes.solid, feet, kind);
  tape.write(start, agent);
  for (int frame = 0; frame < 300; ++frame) {
    unwedge::Input in = character.input({frame < 60 ? 0 : 3, 0, 0}, dt);
    in.detail_level = frame < 250 ? unwedge::DetailLevel::full : unwedge::DetailLevel::low;
    in.mode = frame < 290 ? unwedge::Mode::automatic : unwedge::Mode::climbing;
    in.stagger = 2;
    in.jump = frame > 100 && frame < 200;
    if (agent) in.distance_to_goal = 40 - in.center.x;
    tape.write(step, in.center, in.desired_velocity, in.velocity, in.ground_velocity, in.grounded, in.jump, in.dt,
               agent, in.distance_to_goal, static_cast<std::uint32_t>(in.mode),
               static_cast<std::uint32_t>(in.detail_level), in.stagger);
    const unwedge::Output out = guard.step(colliders::Backend(boxes), in);
    tape.write(answer, out.velocity, out.impulse, out.displacement, out.supported,
               static_cast<std::uint32_t>(out.outcome), out.flags, out.wanted_direction, out.corrected_direction,
               out.correction_angle, out.risk, out.queries);
    boxes.advance(dt);
    character.move(out, dt, in.jump);
  }
}

/// Stairs, a ramp, a steep face, a rim and a low roof, each in a lane of its own.
void build_lanes(Boxes& boxes) {
  const auto tilted = [](float radians) { return glm::angleAxis(radians, glm::vec3(0, 0, 1)); };
  for (const float up : {0.0F, 0.25F}) boxes.add({-2 * up, up, -20}, {1, 0.25F, 1}, tilted(0));
  boxes.add({0, 0, -24}, {4, 1, 1}, tilted(-0.5F));
  boxes.add({0, 0, -28}, {4, 1, 1}, tilted(-1.1F));
  boxes.add({-1, 1, -32}, {1, 1, 1}, tilted(0));
  boxes.add({0, 2.9F, -36}, {9, 0.5F, 1}, tilted(0));
  boxes.add({0, 0, -40}, {4, 0.5F, 1}, tilted(0), {0.5F, -0.1F, 0});
}

void record_loop(Tape& tape, bool rigid, glm::vec3 center) {
  constexpr float dt = 1.0F / 60;
  constexpr int frames = 150;
  Boxes boxes(tape);
  build_yard(boxes);
  build_lanes(boxes);
  const colliders::Backend physics(boxes);
  unwedge::Motor mover{unwedge::Settings::player(0.5F, 2),
                       rigid ? unwedge::Drive::rigid_body : unwedge::Drive::displacement};
  unwedge::testing::MockController controller(boxes.solid, center);
  mover.guard.settings.padding = controller.padding;
  mover.acceleration = 30;
  mover.air_acceleration = 10;
  glm::vec3 velocity(0);
  tape.write(motor, rigid, word(frames));
  for (int frame = 0; frame < frames; ++frame) {
    unwedge::MoveInput input{controller.center(), {frame < 40 ? 0 : 3, 0, 0}, dt, frame > 100 ? 4.0F : 0.0F};
    if (rigid) input.body_velocity = velocity;
    if (frame == 80) input.knock_back = {-1, 1, 0};
    if (frame > 120) input.wind = {0, 0, 0.1F};
    tape.write(input.center, velocity, input.wanted, input.jump_speed, input.knock_back, input.wind);
    const unwedge::Move move = mover.step(physics, input);
    controller.set_center(move.start);
    controller.move(move.motion - glm::vec3(0, rigid ? 9.81F * dt * dt : 0.0F, 0));
    velocity = (controller.center() - move.start) / dt;
    tape.write(rigid ? move.velocity : move.motion, move.start, move.walk, move.grounded, move.jumped, move.rescued,
               move.ground.normal, move.ground_queries, move.output.flags, move.input.velocity, controller.center(),
               mover.stepped_height(controller.center()));
    boxes.advance(dt);
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::puts("usage: record_run FILE");
    return 2;
  }
  Tape tape(argv[1]);
  for (const bool rigid : {false, true}) {
    for (const glm::vec3 center : {glm::vec3(-0.5F, 1.7F, -20),
                                   {-1, 3.2F, -24},
                                   {0.5F, 4, -28},
                                   {0.53F, 2.9F, -32},
                                   {0, 1.1F, -36},
                                   {0, 1.6F, -40},
                                   {19.65F, 3, 0},
                                   {0, 1.1F, 0.1F}})
      record_loop(tape, rigid, center);
  }
  for (const bool agent : {false, true}) {
    for (const glm::vec3 feet : {glm::vec3(0, 0, 0.1F), {2.5F, 0, 3.3F}, {19.65F, 2, 0}, {1, 0, 20}, {0, 0, 30}})
      record(tape, agent, feet);
  }
  tape.write(end);
  return tape.close() ? 0 : 1;
}
