// Jolt's ready-made call moves a character as the lab's host does, so the published figures are its own.
#include <unwedge/backends/jolt_motor.hpp>

#include "formats/scene_file.hpp"
#include "hosts/jolt_world.hpp"
#include "lab/fixtures.hpp"
#include "support/catch.hpp"

// After Jolt.h.
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>

using namespace lab;
using glm::vec3;

namespace {

constexpr float dt = 1.0F / 60;

JPH::Ref<JPH::CharacterVirtual> add_character(JoltWorld& world, CharacterSize size, vec3 feet) {
  JPH::CharacterVirtualSettings settings;
  settings.mShape = character_shape(size);
  settings.mShapeOffset = {0, size.height / 2, 0};
  settings.mMass = character_mass;
  settings.mMaxSlopeAngle = glm::radians(slope_limit_degrees);
  settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -size.radius);
  JPH::Ref<JPH::CharacterVirtual> character =
      new JPH::CharacterVirtual(&settings, to_jolt(feet), JPH::Quat::sIdentity(), &world.system());
  character->RefreshContacts({}, {}, {}, {}, world.allocator());
  return character;
}

struct Game {
  JoltWorld world;
  JPH::Ref<JPH::CharacterVirtual> character;
  unwedge::JoltMotor motor{world.system(), *character};

  explicit Game(const Scene& scene)
      : world(scene.shapes), character(add_character(world, scene.character.size, scene.character.start)) {}

  vec3 feet() const { return from_jolt(character->GetPosition()); }

  unwedge::Move step(vec3 wanted, float jump = 0) {
    world.aim_movers(dt);
    const unwedge::Move move = motor.update(wanted, dt, jump, world.allocator());
    world.step(dt);
    return move;
  }
};

}  // namespace

TEST_CASE("Jolt's motor makes the moves of the lab's host") {
  int compared = 0;
  int rescues = 0;
  for (const Scene& scene : read_scenes({test::example("scenes"), test::example("scenes/stairs")})) {
    // The lab reads a platform's velocity before the step has set it.
    if (std::any_of(scene.shapes.begin(), scene.shapes.end(),
                    [](const Shape& shape) { return moves(shape) || shape.mass > 0; }))
      continue;
    CAPTURE(scene.name);
    Game game(scene);
    Driver driver(Setup{"jolt-virtual"}, scene.shapes, scene.character);
    game.motor.guard.settings = *driver.assistant().settings();
    game.motor.update_settings.mWalkStairsStepUp = {0, step_height, 0};
    float furthest = 0;
    driver.set_observer([&](const Step& step) {
      unwedge::MoveInput input{vec3(0), step.intent.walk, dt, step.intent.jump ? jump_speed : 0.0F};
      input.distance_to_goal = step.intent.distance_to_goal;
      rescues += game.motor.update(input, game.world.allocator()).rescued ? 1 : 0;
      game.world.step(dt);
      furthest = std::max(furthest,
                          glm::distance(from_jolt(game.character->GetCenterOfMassPosition()), driver.host().center()));
    });
    play(scene, driver);
    CHECK(furthest < 0.01F);
    ++compared;
  }
  CHECK(compared > 30);
  CHECK(rescues > 0);
}

TEST_CASE("Jolt's motor reads the character, and follows a change of it") {
  Scene scene = test::open_floor(1);
  scene.character.size = {0.3F, 1.7F};
  Game game(scene);
  const unwedge::Settings& settings = game.motor.guard.settings;
  CHECK(settings.radius == Approx(0.3));
  CHECK(settings.height == Approx(1.7));
  CHECK(settings.padding == game.character->GetCharacterPadding());
  CHECK(settings.step_height == Approx(0.4));
  CHECK(settings.max_slope == Approx(glm::radians(slope_limit_degrees)));

  game.step(vec3(0));
  const JPH::Ref<JPH::Shape> crouched =
      new JPH::RotatedTranslatedShape({0, -0.35F, 0}, JPH::Quat::sIdentity(), character_shape({0.3F, 1}));
  REQUIRE(game.character->SetShape(crouched, 0.05F, {}, {}, {}, {}, game.world.allocator()));
  game.character->SetMaxSlopeAngle(0.5F);
  game.motor.update_settings.mWalkStairsStepUp = JPH::Vec3::sZero();
  const unwedge::Move move = game.step(vec3(0));
  CHECK(move.grounded);
  CHECK(std::abs(move.input.velocity.y) < 0.5F);
  CHECK(settings.height == Approx(1));
  CHECK(settings.max_slope == Approx(0.5));
  CHECK_FALSE(settings.controller_takes_steps);
}

TEST_CASE("Jolt's motor refuses a shape that is no upright capsule, and leaves a paused game alone") {
  Game game(test::open_floor(1));
  const vec3 start = game.feet();
  CHECK(game.motor.update({3, 0, 0}, 0, 0, game.world.allocator()).output.outcome == unwedge::Outcome::invalid_input);
  CHECK(game.feet() == start);

  const JPH::RefConst<JPH::Shape> box = new JPH::BoxShape({0.5F, 1, 0.5F});
  const JPH::RefConst<JPH::Shape> lying = new JPH::RotatedTranslatedShape(
      JPH::Vec3::sZero(), JPH::Quat::sRotation(JPH::Vec3::sAxisX(), JPH::JPH_PI / 2), character_shape({}));
  for (const auto& shape : {box, lying}) {
    REQUIRE(game.character->SetShape(shape, FLT_MAX, {}, {}, {}, {}, game.world.allocator()));
    const unwedge::Move move = game.step(vec3(0));
    REQUIRE(move.output.outcome == unwedge::Outcome::invalid_input);
    CHECK_THAT(move.output.cause, ContainsSubstring("upright capsule"));
  }
}

TEST_CASE("Jolt's motor sees the other characters as loose") {
  Game game(test::open_floor(1));
  const JPH::Ref<JPH::CharacterVirtual> other = add_character(game.world, {}, {3, 0, 0});
  JPH::CharacterVsCharacterCollisionSimple crowd;
  crowd.Add(game.character);
  crowd.Add(other);
  const unwedge::JoltMotor motor(game.world.system(), *game.character, &crowd);
  const auto hit = motor.physics.cast_ray({0, 1, 0}, {1, 0, 0}, 5, unwedge::all_layers);
  CHECK(hit.value_or(unwedge::Hit{}).loose);
}

TEST_CASE("a motor rides a turntable without drifting off it") {
  Scene scene = test::open_floor(6);
  scene.shapes[0].spin = {0, 1, 0};
  scene.shapes[0].seconds = 6;
  scene.character.start = {3, 0, 0};
  for (const std::string& host : host_names()) {
    if (host == "bullet-kinematic") continue;  // That engine owns the loop.
    CAPTURE(host);
    vec3 feet(0);
    float furthest = 0;
    play(scene, Setup{host}, [&](const Step& step) {
      feet = step.feet;
      furthest = std::max(furthest, glm::distance(feet, scene.character.start));
    });
    // Friction gives a rigid body the floor's velocity, which is along the tangent, whatever velocity was set.
    const double margin = host.find("rigid") == std::string::npos ? 0.05 : 0.2;
    CHECK(furthest == Approx(6).margin(margin));
    CHECK(glm::length(feet) == Approx(3).margin(margin));
  }
}
