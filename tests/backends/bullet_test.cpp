#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletDynamicsCommon.h>

#include <memory>
#include <unwedge/backends/bullet.hpp>
#include <unwedge/backends/bullet_lines.hpp>

#include "engine_fixture.hpp"
#include "lines_check.hpp"

namespace {

template <class T>
class BasicFixture {
 public:
  using Vec3 = unwedge::BasicVec3<T>;

  static btVector3 to(Vec3 v) {
    return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
  }

  template <class Shape, class... Arguments>
  Shape* make(Arguments... arguments) {
    return static_cast<Shape*>(shapes_.emplace_back(std::make_unique<Shape>(arguments...)).get());
  }

  btRigidBody& add(btCollisionShape* shape, Vec3 center, btScalar mass = 0, int group = 1, int mask = -1,
                   const btQuaternion& turn = btQuaternion::getIdentity()) {
    btRigidBody& body = *bodies_.emplace_back(std::make_unique<btRigidBody>(mass, nullptr, shape));
    body.setWorldTransform(btTransform(turn, to(center)));
    world.addRigidBody(&body, group, mask);
    return body;
  }

  btBvhTriangleMeshShape* make_mesh(const std::vector<Vec3>& vertices, const Triangles& triangles) {
    for (const auto& corner : triangles)
      mesh_.addTriangle(to(vertices[corner[0]]), to(vertices[corner[1]]), to(vertices[corner[2]]));
    return make<btBvhTriangleMeshShape>(&mesh_, true);
  }

  btRigidBody& add_box(Vec3 center, Vec3 half) { return add(make<btBoxShape>(to(half)), center); }
  void add_mesh(const std::vector<Vec3>& vertices, const Triangles& triangles) {
    add(make_mesh(vertices, triangles), Vec3(T(0)));
  }
  void add_character(const unwedge::BasicCapsule<T>& capsule) {
    self = &add(make<btCapsuleShape>(static_cast<btScalar>(capsule.radius), to(capsule.b - capsule.a).length()),
                (capsule.a + capsule.b) / T(2), 80);
  }
  void add_trigger(Vec3 center, Vec3 half) {
    add_box(center, half).setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
  }
  void add_box_on_layer(Vec3 center, Vec3 half, std::uint32_t layer) {
    add(make<btBoxShape>(to(half)), center, 0, static_cast<int>(unwedge::layer_bit(layer)));
  }
  void add_moving_box(Vec3 center, Vec3 half, Vec3 velocity) {
    add(make<btBoxShape>(to(half)), center, 1).setLinearVelocity(to(velocity));
  }
  void add_turned_box(Vec3 center, Vec3 half, glm::quat turn) {
    add(make<btBoxShape>(to(half)), center, 0, 1, -1, {turn.x, turn.y, turn.z, turn.w});
  }
  unwedge::BasicBulletBackend<T> backend() const { return unwedge::BasicBulletBackend<T>(world, self); }

 private:
  btTriangleMesh mesh_;
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;
  std::vector<std::unique_ptr<btRigidBody>> bodies_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;

 public:
  btDiscreteDynamicsWorld world{&dispatcher_, &broadphase_, &solver_, &configuration_};
  btRigidBody* self = nullptr;
};

using Fixture = BasicFixture<float>;

}  // namespace

TEMPLATE_TEST_CASE("the Bullet backend conforms", "", float, double) {
  BasicFixture<TestType> fixture;
  unwedge::testing::ConformanceOptions options;
  options.units_per_metre = GENERATE(1.0, 100.0);
  CHECK(unwedge::testing::check_backend<TestType>(fixture, options).text() == "");
}

TEST_CASE("Bullet: threads get the same answers") {
  Fixture fixture;
  REQUIRE(unwedge::testing::check_backend(fixture).passed());
  check_threads_agree(fixture.backend());
}

TEST_CASE("Bullet: every kind of shape is found") {
  Fixture fixture;
  const btQuaternion y_to_minus_x({0, 0, 1}, SIMD_HALF_PI);
  const std::array<float, 25> flat{};
  SECTION("sphere") { fixture.add(fixture.make<btSphereShape>(1.0F), {3, 0, 0}); }
  SECTION("capsule") { fixture.add(fixture.make<btCapsuleShapeX>(1.0F, 2.0F), {4, 0, 0}); }
  SECTION("cylinder") { fixture.add(fixture.make<btCylinderShape>(btVector3(1, 2, 1)), {3, 0, 0}); }
  SECTION("plane") {
    fixture.add(fixture.make<btStaticPlaneShape>(btVector3(0, 1, 0), 1.0F), {3, 0, 0}, 0, 1, -1, y_to_minus_x);
  }
  SECTION("height field") {
    fixture.add(fixture.make<btHeightfieldTerrainShape>(5, 5, flat.data(), -1.0F, 1.0F, 1, false), {2, 0.1F, 0.2F}, 0,
                1, -1, y_to_minus_x);
  }
  SECTION("scaled mesh") {
    auto* mesh = fixture.make_mesh({{1, -2, -2}, {1, -2, 2}, {1, 2, 0}}, {{0, 1, 2}});
    fixture.add(fixture.make<btScaledBvhTriangleMeshShape>(mesh, btVector3(3, 1, 1)), {-1, 0, 0});
  }
  SECTION("turned mesh") {
    fixture.add(fixture.make_mesh({{-2, 1, -2}, {-2, 1, 2}, {2, 1, 0}}, {{0, 1, 2}}), {3, 0, 0}, 0, 1, -1,
                y_to_minus_x);
  }
  SECTION("compound") {
    auto* compound = fixture.make<btCompoundShape>(GENERATE(true, false));
    for (const btScalar y : {-4.0F, 2.0F}) {
      compound->addChildShape(btTransform(btQuaternion::getIdentity(), {0, y, 0}),
                              fixture.make<btBoxShape>(btVector3(1, 1, 1)));
    }
    fixture.add(compound, {5, 0, 0}, 0, 1, -1, y_to_minus_x);
  }
  check_surface_at_two(fixture.backend());
}

TEST_CASE("Bullet: the backend sees exactly what blocks a controller or a rigid body") {
  struct Verdict final : btOverlapFilterCallback {
    bool needBroadphaseCollision(btBroadphaseProxy*, btBroadphaseProxy*) const override { return pairs; }
    bool pairs = true;
  } filter;
  const bool rigid = GENERATE(false, true);
  CAPTURE(rigid);
  btGhostPairCallback ghost_pairs;
  btCapsuleShape capsule(0.5F, 1);
  btPairCachingGhostObject ghost;
  ghost.setCollisionShape(&capsule);
  ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
  btKinematicCharacterController controller(&ghost, &capsule, 0, {0, 1, 0});
  controller.setGravity({0, 0, 0});
  ghost.setWorldTransform(btTransform::getIdentity());
  Fixture fixture;
  fixture.world.setGravity({0, 0, 0});
  fixture.world.getPairCache()->setInternalGhostPairCallback(&ghost_pairs);
  constexpr int unheeded = 4;
  if (rigid) fixture.self = &fixture.add(&capsule, {0, 0, 0}, 80, 1, ~unheeded);
  if (!rigid) fixture.world.addCollisionObject(&ghost, 1, ~unheeded);
  btCollisionObject& self = rigid ? static_cast<btCollisionObject&>(*fixture.self) : ghost;
  const auto wall = [&](int group = 2, int mask = -1) -> btRigidBody& {
    return fixture.add(fixture.make<btBoxShape>(Fixture::to(wall_half)), wall_center, 0, group, mask);
  };

  bool blocks = false;
  SECTION("a wall") {
    wall();
    blocks = true;
  }
  SECTION("a triangle, from either side") {
    fixture.add_mesh(sheet(GENERATE(true, false)), {{0, 1, 2}});
    blocks = true;
  }
  SECTION("a trigger") { fixture.add_trigger(wall_center, wall_half); }
  SECTION("a group that the character's mask lacks") { wall(unheeded); }
  SECTION("a mask that lacks the character's group") { wall(2, ~1); }
  SECTION("such a group, which the overlap filter pairs") {
    fixture.world.getPairCache()->setOverlapFilterCallback(&filter);
    wall(unheeded);
    blocks = rigid;
  }
  SECTION("a wall that the overlap filter refuses") {
    filter.pairs = false;
    fixture.world.getPairCache()->setOverlapFilterCallback(&filter);
    wall();
  }
  SECTION("a wall on the ignore list") {
    self.setIgnoreCollisionCheck(&wall(), true);
    blocks = !rigid;
  }
  CHECK(count_overlaps(unwedge::BulletBackend(fixture.world)) == 1);  // Without a character, its body is seen too.
  check_sees_what_blocks(unwedge::BulletBackend(fixture.world, &self), blocks, [&](glm::vec3 velocity, float dt) {
    if (rigid) fixture.self->setLinearVelocity(Fixture::to(velocity));
    controller.setWalkDirection(Fixture::to(velocity * dt));
    if (!rigid) controller.updateAction(&fixture.world, dt);
    fixture.world.stepSimulation(dt, 0);
    return self.getWorldTransform().getOrigin().x();
  });
}

TEST_CASE("Bullet: a box that is scaled thinner than its margin keeps its size") {
  Fixture fixture;
  auto* pane = fixture.make<btBoxShape>(btVector3(1, 2, 2));
  pane->setLocalScaling({0.01F, 1, 1});
  fixture.add(pane, {2.01F, 0, 0});
  check_surface_at_two(fixture.backend(), 0.001);
  const auto back = fixture.backend().cast_capsule({{4, 0, 0}, {4, 0, 0}, 0.5F}, {-1, 0, 0}, 5, unwedge::all_layers);
  CHECK(back.value().distance == Approx(1.48).margin(0.001));
}

TEST_CASE("Bullet: dynamic bodies and characters are loose, whatever else their flags say") {
  const auto [mass, flags, loose] = GENERATE(table<btScalar, int, bool>({
      {1.0F, 0, true},
      {0.0F, 0, false},
      {0.0F, btCollisionObject::CF_STATIC_OBJECT, false},
      {1.0F, btCollisionObject::CF_KINEMATIC_OBJECT, false},
      {0.0F, btCollisionObject::CF_STATIC_OBJECT | btCollisionObject::CF_CHARACTER_OBJECT, true},
  }));
  Fixture fixture;
  fixture.add(fixture.make<btSphereShape>(1.0F), {3, 0, 0}, mass).setCollisionFlags(flags);
  CHECK(fixture.backend().cast_ray({0, 0, 0}, {1, 0, 0}, 5, unwedge::all_layers).value().loose == loose);
}

TEST_CASE("Bullet: the game may give the layers, and each object has an id") {
  Fixture fixture;
  btRigidBody& crate = fixture.add_box({3, 0, 0}, {1, 1, 1});
  crate.setUserIndex(9);
  fixture.add_box({1, 0, 0}, {0.1F, 1, 1}).setUserIndex(32);
  unwedge::BulletBackend backend = fixture.backend();
  backend.layer_of = [](const btCollisionObject& object) { return static_cast<std::uint32_t>(object.getUserIndex()); };
  const unwedge::Hit hit = backend.cast_ray({0, 0, 0}, {1, 0, 0}, 5, unwedge::all_layers).value();
  CHECK(hit.layer == 9);
  CHECK(hit.body == unwedge::BulletBackend::body_id(crate));
  CHECK(hit.body != 0);
}

TEST_CASE("Bullet: manifolds become contacts, whichever body comes first, without triggers or other pairs") {
  Fixture fixture;
  const bool character_first = GENERATE(true, false);
  if (character_first) fixture.add_character(upright());
  fixture.add_moving_box({1.4F, 0, 0}, {1, 1, 1}, {0, 0, 3});
  if (!character_first) fixture.add_character(upright());
  fixture.add_trigger({-1.4F, 0, 0}, {1, 1, 1});
  fixture.add_box({3, 0, 0}, {1, 1, 1});
  fixture.world.performDiscreteCollisionDetection();
  fixture.self->translate({0.05F, 0, 0});
  std::array<unwedge::Contact, 16> contacts;
  REQUIRE(fixture.backend().manifold_contacts(contacts.data(), contacts.size()) == 1);
  CHECK(contacts[0].normal == About(-1, 0, 0, 0.001));
  CHECK(contacts[0].depth == Approx(0.15).margin(0.001));
  CHECK(contacts[0].point.x == Approx(0.4).margin(0.001));
  CHECK(contacts[0].velocity == About(0, 0, 3));
}

TEST_CASE("Bullet: debug lines reach its drawer, with colours from 0 to 1") {
  struct Drawer final : btIDebugDraw {
    using btIDebugDraw::drawLine;
    void drawLine(const btVector3& from, const btVector3& to, const btVector3& color) override {
      const auto byte = [&](int i) { return static_cast<std::uint8_t>(std::lround(color[i] * 255)); };
      lines.line({from.x(), from.y(), from.z()}, {to.x(), to.y(), to.z()}, {byte(0), byte(1), byte(2)});
    }
    void drawContactPoint(const btVector3&, const btVector3&, btScalar, int, const btVector3&) override {}
    void reportErrorWarning(const char*) override {}
    void draw3dText(const btVector3&, const char*) override {}
    void setDebugMode(int) override {}
    int getDebugMode() const override { return 0; }

    DrawnLines lines;
  } drawer;
  check_lines_arrive(unwedge::BulletLines(drawer), drawer.lines);
}
