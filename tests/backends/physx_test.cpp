#include <algorithm>
#include <cmath>
#include <unwedge/backends/physx.hpp>
#include <unwedge/testing/mock_world.hpp>

#include "engine_fixture.hpp"
#include "hosts/physx_world.hpp"
#include "support/random.hpp"

using namespace physx;
using unwedge::all_layers;

namespace {

PxShape& shape_of(const PxRigidActor& actor) {
  PxShape* shape = nullptr;
  actor.getShapes(&shape, 1);
  return *shape;
}

template <class T>
class BasicFixture {
 public:
  using Vec3 = unwedge::BasicVec3<T>;

  static PxVec3 to(Vec3 v) { return lab::to_physx(glm::vec3(v)); }

  PxRigidStatic& add(const PxGeometry& geometry, Vec3 center, const PxQuat& turn = PxQuat(PxIdentity)) {
    return world.add_static(geometry, {to(center), turn});
  }
  PxRigidStatic& add_box(Vec3 center, Vec3 half) { return add(PxBoxGeometry(to(half)), center); }
  void add_mesh(const std::vector<Vec3>& vertices, const Triangles& triangles) {
    add(PxTriangleMeshGeometry(&world.cook({vertices.begin(), vertices.end()}, triangles)), Vec3(T(0)));
  }
  void add_character(const unwedge::BasicCapsule<T>& capsule) {
    const PxCapsuleGeometry geometry(static_cast<float>(capsule.radius), to(capsule.b - capsule.a).magnitude() / 2);
    self = &world.add_body(geometry, {to((capsule.a + capsule.b) / T(2)), lab::x_to_up()}, 80, world.material());
  }
  void add_trigger(Vec3 center, Vec3 half) {
    shape_of(add_box(center, half)).setFlags(PxShapeFlag::eTRIGGER_SHAPE | PxShapeFlag::eSCENE_QUERY_SHAPE);
  }
  void add_box_on_layer(Vec3 center, Vec3 half, std::uint32_t layer) {
    shape_of(add_box(center, half)).setQueryFilterData({unwedge::layer_bit(layer), 0, 0, 0});
  }
  void add_moving_box(Vec3 center, Vec3 half, Vec3 velocity) {
    world.add_body(PxBoxGeometry(to(half)), PxTransform(to(center)), 1, world.material())
        .setLinearVelocity(to(velocity));
  }
  void add_turned_box(Vec3 center, Vec3 half, glm::quat turn) {
    add(PxBoxGeometry(to(half)), center, {turn.x, turn.y, turn.z, turn.w});
  }
  unwedge::BasicPhysXBackend<T> backend() const { return unwedge::BasicPhysXBackend<T>(world.scene(), self); }

  /// A cube with corners at 1 and -1.
  PxConvexMesh& convex_cube() {
    const std::array<PxVec3, 8> corners{
        {{-1, -1, -1}, {-1, -1, 1}, {-1, 1, -1}, {-1, 1, 1}, {1, -1, -1}, {1, -1, 1}, {1, 1, -1}, {1, 1, 1}}};
    PxConvexMeshDesc hull;
    hull.points.count = corners.size();
    hull.points.stride = sizeof(PxVec3);
    hull.points.data = corners.data();
    hull.flags = PxConvexFlag::eCOMPUTE_CONVEX;
    return world.own(PxCreateConvexMesh(PxCookingParams(PxTolerancesScale()), hull));
  }

  /// Level, with 64 by 64 samples. The last row is raised by `rim`.
  PxHeightField& height_field(PxI16 rim = 0) {
    constexpr PxU32 side = 64;
    std::vector<PxHeightFieldSample> samples(std::size_t{side} * side, PxHeightFieldSample{});
    for (std::size_t i = samples.size() - side; i < samples.size(); ++i) samples[i].height = rim;
    PxHeightFieldDesc field;
    field.nbRows = field.nbColumns = side;
    field.samples.data = samples.data();
    field.samples.stride = sizeof(PxHeightFieldSample);
    return world.own(PxCreateHeightField(field));
  }

  lab::PhysXWorld world{{}};
  PxRigidDynamic* self = nullptr;
};

using Fixture = BasicFixture<float>;

}  // namespace

TEMPLATE_TEST_CASE("the PhysX backend conforms", "", float, double) {
  BasicFixture<TestType> fixture;
  unwedge::testing::ConformanceOptions options;
  options.units_per_metre = GENERATE(1.0, 100.0);
  CHECK(unwedge::testing::check_backend<TestType>(fixture, options).text() == "");
}

TEST_CASE("PhysX: threads get the same answers") {
  Fixture fixture;
  REQUIRE(unwedge::testing::check_backend(fixture).passed());
  check_threads_agree(fixture.backend());
}

TEST_CASE("PhysX: every kind of shape is found") {
  Fixture fixture;
  const bool back_faces = GENERATE(true, false);
  const PxQuat y_to_minus_x(PxHalfPi, {0, 0, 1});
  SECTION("sphere") { fixture.add(PxSphereGeometry(1), {3, 0, 0}); }
  SECTION("capsule") { fixture.add(PxCapsuleGeometry(1, 1), {4, 0, 0}); }
  SECTION("plane") { fixture.add(PxPlaneGeometry(), {2, 0, 0}, PxQuat(PxPi, {0, 1, 0})); }
  SECTION("scaled convex mesh") {
    fixture.add(PxConvexMeshGeometry(&fixture.convex_cube(), PxMeshScale({2, 3, 2})), {5, 0, 0}, y_to_minus_x);
  }
  SECTION("cylinder") { fixture.add(PxConvexCoreGeometry(PxConvexCore::Cylinder(2, 2)), {3, 0, 0}); }
  SECTION("height field") {
    fixture.add(PxHeightFieldGeometry(&fixture.height_field()), {2, -3.3F, -3.6F}, y_to_minus_x);
  }
  SECTION("scaled and mirrored mesh") {
    PxTriangleMesh& mesh = fixture.world.cook({{-2, 1, -2}, {-2, 1, 2}, {2, 1, 0}}, {{0, 1, 2}});
    fixture.add(PxTriangleMeshGeometry(&mesh, PxMeshScale({-1, 3, 1})), {5, 0, 0}, y_to_minus_x);
  }
  SECTION("one of an actor's shapes") {
    PxRigidStatic& actor = fixture.add(PxSphereGeometry(1), {5, 0, 0}, y_to_minus_x);
    PxRigidActorExt::createExclusiveShape(actor, PxBoxGeometry(2, 1, 2), fixture.world.material())
        ->setLocalPose(PxTransform(0, 2, 0));
  }
  unwedge::PhysXBackend backend = fixture.backend();
  backend.back_faces = back_faces;
  check_surface_at_two(backend);
}

TEST_CASE("PhysX: a convex mesh and a convex core answer as the same box does, with points on it") {
  Fixture fixture;
  Random random(3);
  const glm::quat turn = glm::normalize(random.rotation());
  const PxQuat rotation = lab::to_physx(lab::Pose{{0, 0, 0}, turn}).q;
  const bool mesh = GENERATE(true, false);
  if (mesh) fixture.add(PxConvexMeshGeometry(&fixture.convex_cube(), PxMeshScale({1, 0.3F, 2})), {0, 0, 0}, rotation);
  if (!mesh) fixture.add(PxConvexCoreGeometry(PxConvexCore::Box(2, 0.6F, 4)), {0, 0, 0}, rotation);
  unwedge::testing::MockWorld mock;
  mock.add_box({0, 0, 0}, {1, 0.3F, 2}, turn);
  int overlaps = 0;
  int rough = 0;
  for (int i = 0; i < 2000; ++i) {
    const glm::vec3 center = random.in_cube(2.5F);
    const unwedge::Capsule capsule{center, center + glm::vec3(0, i % 2, 0), 0.5F};
    const glm::vec3 direction = random.direction();
    unwedge::Contact exact;
    mock.overlap_capsule(capsule, all_layers, &exact, 1);
    if (exact.depth < 0.01F || exact.depth > 0.45F) continue;
    ++overlaps;
    CAPTURE(mesh, i);
    unwedge::Contact contact;
    REQUIRE(fixture.backend().overlap_capsule(capsule, all_layers, &contact, 1) == 1);
    if (std::abs(contact.depth - exact.depth) > 0.005F) {
      ++rough;
      continue;
    }
    REQUIRE(glm::distance(contact.normal, exact.normal) < 0.05F);
    REQUIRE(glm::distance(contact.point, exact.point) < 0.05F);
    const float inward = -glm::dot(exact.normal, direction);
    const auto hit = fixture.backend().cast_capsule(capsule, direction, 1, all_layers);
    if (std::abs(inward) > 0.1F) REQUIRE(hit.has_value() == (inward > 0));
    if (hit) REQUIRE((hit->distance == 0 && glm::distance(hit->normal, exact.normal) < 0.05F));
  }
  CHECK(overlaps > 100);
  CHECK(rough <= (mesh ? 0 : overlaps / 50));  // PhysX itself measures a convex core, and now and then is off.
  unwedge::Contact buried;
  const glm::vec3 inside = turn * glm::vec3(0.2F, 0.1F, 0.5F);
  REQUIRE(fixture.backend().overlap_capsule({inside, inside, 0.5F}, all_layers, &buried, 1) == 1);
  CHECK(buried.depth == Approx(0.7).margin(0.005));
  CHECK(glm::distance(buried.normal, turn * glm::vec3(0, 1, 0)) < 0.05F);
  CHECK_FALSE(fixture.backend().cast_ray({0, 0, 0}, {1, 0, 0}, 9, all_layers));
}

TEST_CASE("PhysX: no number of shapes or triangles hides the last one") {
  Fixture fixture;
  SECTION("shapes") {
    for (int i = 0; i < 600; ++i) fixture.add(PxSphereGeometry(0.1F), {-0.6F, 1.4F, static_cast<float>(i) * 0.0005F});
    fixture.add_box({3, 0, 0}, {1, 1, 1});
  }
  SECTION("triangles") {
    fixture.add(PxHeightFieldGeometry(&fixture.height_field(1000), {}, 1, 0.05F, 0.05F),
                {2 - 62 * 0.05F, -0.5F, -1.6F});
  }
  SECTION("a mesh, whose search ignores the index to start from") {
    std::vector<glm::vec3> vertices = sheet(true);
    Triangles triangles{{0, 1, 2}};
    for (std::uint32_t i = 0; i < 3000; ++i) {
      const float z = static_cast<float>(i) * 0.0005F - 0.75F;
      vertices.insert(vertices.end(), {{-0.5F, -0.5F, z}, {0, -0.5F, z + 0.1F}, {0, -0.5F, z}});
      triangles.push_back({3 * i + 3, 3 * i + 4, 3 * i + 5});
    }
    fixture.add_mesh(vertices, triangles);
  }
  // The ball covers thousands of the level triangles, and the wall comes last.
  std::array<unwedge::Contact, 16> contacts;
  fixture.backend().overlap_capsule({{0.6F, 0, 0}, {0.6F, 0, 0}, 1.5F}, all_layers, contacts.data(), contacts.size());
  CHECK(std::any_of(contacts.begin(), contacts.end(), [](const unwedge::Contact& contact) {
    return contact.normal.x < -0.99F && contact.depth == Approx(0.1).margin(0.001);
  }));
}

TEST_CASE("PhysX: the backend sees exactly what blocks a controller or a rigid body") {
  const bool rigid = GENERATE(false, true);
  CAPTURE(rigid);
  Fixture fixture;
  fixture.world.scene().setGravity({0, 0, 0});
  PxCapsuleControllerDesc capsule;
  capsule.radius = 0.5F;
  capsule.height = 1;
  capsule.material = &fixture.world.material();
  PxController* controller = nullptr;
  if (rigid) {
    fixture.add_character(upright());
    fixture.self->setMassSpaceInertiaTensor({0, 0, 0});
  } else {
    controller = fixture.world.own(PxCreateControllerManager(fixture.world.scene())).createController(capsule);
  }
  const auto wall = [&]() -> PxRigidStatic& { return fixture.add_box(wall_center, wall_half); };

  bool blocks = !rigid;
  SECTION("a wall") {
    wall();
    blocks = true;
  }
  SECTION("a triangle, from either side, double-sided or not") {
    blocks = GENERATE(true, false);
    PxTriangleMeshGeometry mesh(&fixture.world.cook(sheet(blocks), {{0, 1, 2}}));
    if (GENERATE(true, false)) mesh.meshFlags = PxMeshGeometryFlag::eDOUBLE_SIDED;
    fixture.add(mesh, {0, 0, 0});
  }
  SECTION("a trigger") {
    fixture.add_trigger(wall_center, wall_half);
    blocks = false;
  }
  SECTION("a convex core") {
    fixture.add(PxConvexCoreGeometry(PxConvexCore::Box(1, 8, 8)), wall_center);
    blocks = rigid;
  }
  SECTION("an actor that is not simulated") { wall().setActorFlag(PxActorFlag::eDISABLE_SIMULATION, true); }
  SECTION("a shape that is not simulated") { shape_of(wall()).setFlag(PxShapeFlag::eSIMULATION_SHAPE, false); }
  SECTION("a shape that the filter shader lets through") {
    shape_of(wall()).setSimulationFilterData({lab::PhysXWorld::is_passed_through, 0, 0, 0});
  }
  const unwedge::PhysXBackend backend =
      rigid ? fixture.backend() : unwedge::PhysXBackend(fixture.world.scene(), *controller);
  check_sees_what_blocks(backend, blocks, [&](glm::vec3 velocity, float dt) {
    if (rigid) fixture.self->setLinearVelocity(Fixture::to(velocity));
    if (!rigid) controller->move(Fixture::to(velocity * dt), 0, dt, backend.filters);
    fixture.world.step(dt);
    return (rigid ? fixture.self : controller->getActor())->getGlobalPose().p.x;
  });
}

TEST_CASE("PhysX: without a character, backs block unless that is turned off, and a double-sided mesh's always do") {
  Fixture fixture;
  PxTriangleMeshGeometry wall(&fixture.world.cook({{2, -9, 9}, {2, -9, -9}, {2, 9, 0}}, {{0, 1, 2}}));
  PxShape& shape = shape_of(fixture.add(wall, {0, 0, 0}));
  unwedge::PhysXBackend backend = fixture.backend();
  check_surface_at_two(backend);
  backend.back_faces = false;
  CHECK_FALSE(backend.cast_ray({0, 0, 0}, {1, 0, 0}, 5, all_layers));
  CHECK_FALSE(backend.cast_capsule(upright(), {1, 0, 0}, 5, all_layers));
  CHECK(backend.cast_capsule({{4, 0, 0}, {4, 0, 0}, 0.5F}, {-1, 0, 0}, 5, all_layers));
  wall.meshFlags = PxMeshGeometryFlag::eDOUBLE_SIDED;
  shape.setGeometry(wall);
  check_surface_at_two(backend);
}

TEST_CASE("PhysX: what the game's filters refuse hides nothing") {
  struct NoCurtain final : PxQueryFilterCallback {
    PxQueryHitType::Enum answer(const PxRigidActor* actor) const {
      return actor == curtain ? PxQueryHitType::eNONE : PxQueryHitType::eTOUCH;
    }
    PxQueryHitType::Enum preFilter(const PxFilterData&, const PxShape*, const PxRigidActor* actor,
                                   PxHitFlags&) override {
      return answer(actor);
    }
    PxQueryHitType::Enum postFilter(const PxFilterData&, const PxQueryHit&, const PxShape*,
                                    const PxRigidActor* actor) override {
      return answer(actor);
    }
    const PxRigidActor* curtain = nullptr;
  } callback;
  Fixture fixture;
  fixture.add_character(upright());
  callback.curtain =
      &fixture.world.add_body(PxBoxGeometry(0.1F, 2, 2), PxTransform(1.5F, 0, 0), 1, fixture.world.material());
  fixture.add_box_on_layer({3, 0, 0}, {1, 2, 2}, 4);
  unwedge::PhysXBackend backend = fixture.backend();
  CHECK(backend.cast_ray({0, 0, 0}, {1, 0, 0}, 5, all_layers).value().distance == Approx(1.4));

  const PxFilterData only_walls(unwedge::layer_bit(4), 0, 0, 0);
  SECTION("filter data") { backend.filters.mFilterData = &only_walls; }
  SECTION("pre-filter") { backend.filters.mFilterCallback = &callback; }
  SECTION("post-filter") {
    backend.filters.mFilterCallback = &callback;
    backend.filters.mFilterFlags = PxQueryFlag::eSTATIC | PxQueryFlag::eDYNAMIC | PxQueryFlag::ePOSTFILTER;
  }
  SECTION("static only") { backend.filters.mFilterFlags = PxQueryFlag::eSTATIC; }
  SECTION("not simulated") { shape_of(*callback.curtain).setFlag(PxShapeFlag::eSIMULATION_SHAPE, false); }
  SECTION("layer_of") {
    backend.layer_of = [](const PxShape&, const PxRigidActor& actor) { return actor.is<PxRigidStatic>() ? 0U : 32U; };
  }
  check_surface_at_two(backend);
}

TEST_CASE("PhysX: other controllers are loose, at their true size and place, unless their filter refuses them") {
  Fixture fixture;
  PxControllerManager& manager = fixture.world.own(PxCreateControllerManager(fixture.world.scene()));
  PxCapsuleControllerDesc capsule;
  capsule.radius = 0.5F;
  capsule.height = 1;
  PxBoxControllerDesc box;
  box.halfSideExtent = 0.5F;
  box.halfForwardExtent = 2;
  capsule.material = box.material = &fixture.world.material();
  const PxController& self = *manager.createController(capsule);
  PxController& other = *(GENERATE(true, false) ? manager.createController(capsule) : manager.createController(box));
  other.setPosition({2.5, 0, 0});
  unwedge::PhysXBackend backend(fixture.world.scene(), self, &manager);
  check_surface_at_two(backend);
  CHECK(count_overlaps(backend) == 0);
  const unwedge::Hit hit = backend.cast_ray({0, 0, 0}, {1, 0, 0}, 5, all_layers).value();
  CHECK((hit.loose && hit.body == unwedge::PhysXBackend::body_id(*other.getActor())));

  struct Ghosts final : PxControllerFilterCallback {
    bool filter(const PxController&, const PxController&) override { return false; }
  } ghosts;
  backend.filters.mCCTFilterCallback = &ghosts;
  fixture.world.step(0.01F);
  CHECK_FALSE(backend.cast_ray({0, 0, 0}, {1, 0, 0}, 5, all_layers));
}

TEST_CASE("PhysX: queries that it would refuse are answered with nothing") {
  Fixture fixture;
  fixture.add_box({0, 0, 0}, {1, 1, 1});
  unwedge::Contact contact;
  CHECK_FALSE(fixture.backend().cast_ray({-2, 0, 0}, {0, 0, 0}, 5, all_layers));
  CHECK_FALSE(fixture.backend().cast_capsule(upright(), {0, 0, 0}, 5, all_layers));
  CHECK(fixture.backend().overlap_capsule({{0, 0, 0}, {0, 0, 0}, -1}, all_layers, &contact, 1) == 0);
}

TEST_CASE("PhysX: contact reports become contacts, whichever actor comes first, without other pairs") {
  struct Events final : PxSimulationEventCallback {
    explicit Events(const unwedge::PhysXBackend& backend) : physics(backend) {}
    void onContact(const PxContactPairHeader& header, const PxContactPair* pairs, PxU32 count) override {
      for (PxU32 i = 0; i < count; ++i) physics.pair_contacts(header, pairs[i], contacts);
    }
    void onConstraintBreak(PxConstraintInfo*, PxU32) override {}
    void onWake(PxActor**, PxU32) override {}
    void onSleep(PxActor**, PxU32) override {}
    void onTrigger(PxTriggerPair*, PxU32) override {}
    void onAdvance(const PxRigidBody* const*, const PxTransform*, PxU32) override {}

    unwedge::PhysXBackend physics;
    unwedge::ContactBuffer contacts{0.5F};
  };
  Fixture fixture;
  const bool character_first = GENERATE(true, false);
  if (character_first) fixture.add_character(upright());
  const PxGeometryHolder geometry =
      GENERATE(true, false) ? PxGeometryHolder(PxBoxGeometry(1, 1, 1)) : PxGeometryHolder(PxSphereGeometry(1));
  PxRigidDynamic& crate =
      fixture.world.add_body(geometry.any(), PxTransform(1.49F, 0, 0), 50, fixture.world.material());
  shape_of(crate).setSimulationFilterData({lab::PhysXWorld::reports_contacts, 0, 0, 0});
  if (!character_first) fixture.add_character(upright());
  fixture.add_box({3.48F, 0, 0}, {1, 1, 1});
  Events events(fixture.backend());
  fixture.world.scene().setSimulationEventCallback(&events);
  fixture.world.step(0.01F);
  REQUIRE(events.contacts.size() == 1);
  const unwedge::Contact& contact = *events.contacts.data();
  CHECK(contact.normal == About(-1, 0, 0, 0.001));
  CHECK(contact.depth == Approx(0.01).margin(0.001));
  CHECK(contact.point.x == Approx(0.49).margin(0.011));
  CHECK((contact.loose && contact.body == unwedge::PhysXBackend::body_id(crate)));
}

TEST_CASE("PhysX: its own push-out of a mesh's corner is the one that the mock world imitates") {
  const float opening = GENERATE(0.2F, 1.0F, 2.0F);
  // Off the axes: there, PhysX takes a normal's rounding for a push the other way.
  const auto way = [](float angle) { return glm::vec3(std::cos(angle + 0.3F), 0, std::sin(angle + 0.3F)); };
  const std::vector<glm::vec3> vertices{{0, -9, 0}, {0, 9, 0}, way(0) * 19.0F, way(opening) * 19.0F};
  const Triangles triangles{{0, 2, 1}, {0, 1, 3}};
  const glm::vec3 center = way(0.4F * opening) * (0.35F / std::sin(opening / 2));
  unwedge::testing::MockWorld mock;
  mock.add_mesh(vertices, triangles);
  mock.set_merge_mesh_contacts(true);
  unwedge::Contact merged;
  REQUIRE(mock.overlap_capsule({center, center, 0.5F}, all_layers, &merged, 1) == 1);

  Fixture fixture;
  PxVec3 out;
  float depth = 0;
  REQUIRE(PxGeometryQuery::computePenetration(out, depth, PxSphereGeometry(0.5F), PxTransform(lab::to_physx(center)),
                                              PxTriangleMeshGeometry(&fixture.world.cook(vertices, triangles)),
                                              PxTransform(PxIdentity)));
  CHECK(glm::distance(merged.normal * merged.depth, lab::from_physx(out * depth)) < 0.001F);
}
