#include <glm/gtc/type_ptr.hpp>
#include <memory>
#include <unwedge/backends/ode.hpp>
#include <unwedge/testing/mock_world.hpp>

#include "engine_fixture.hpp"
#include "hosts/ode_world.hpp"
#include "support/random.hpp"

namespace {

template <class T>
class BasicFixture {
 public:
  using Vec3 = unwedge::BasicVec3<T>;
  using Point = unwedge::BasicVec3<dReal>;

  BasicFixture() = default;
  BasicFixture(const BasicFixture&) = delete;
  BasicFixture& operator=(const BasicFixture&) = delete;
  ~BasicFixture() {
    if (mesh_ != nullptr) dGeomTriMeshDataDestroy(mesh_);
  }

  static dGeomID place(dGeomID geom, Point center) {
    dGeomSetPosition(geom, center.x, center.y, center.z);
    return geom;
  }

  dBodyID give_body(dGeomID geom) {
    const Point center = glm::make_vec3(dGeomGetPosition(geom));
    dBodyID body = dBodyCreate(scene.world());
    dGeomSetBody(geom, body);
    place(geom, center);
    return body;
  }

  dGeomID add_box(Point center, Point half) {
    return place(dCreateBox(scene.space(), 2 * half.x, 2 * half.y, 2 * half.z), center);
  }
  void add_mesh(const std::vector<Vec3>& vertices, const Triangles& triangles) {
    vertices_.assign(vertices.begin(), vertices.end());
    triangles_ = triangles;
    mesh_ = dGeomTriMeshDataCreate();
    dGeomTriMeshDataBuildSingle(mesh_, vertices_.data(), sizeof(glm::vec3), static_cast<int>(vertices_.size()),
                                triangles_.data(), static_cast<int>(3 * triangles_.size()), sizeof(triangles_[0]));
    dCreateTriMesh(scene.space(), mesh_, nullptr, nullptr, nullptr);
  }
  void add_character(const unwedge::BasicCapsule<T>& capsule) {
    self = place(dCreateCapsule(scene.space(), capsule.radius, glm::distance(capsule.a, capsule.b)),
                 (capsule.a + capsule.b) / T(2));
    give_body(self);
    dGeomSetQuaternion(self, lab::to_ode(glm::angleAxis(glm::radians(90.0F), glm::vec3(1, 0, 0))).data());
  }
  void add_trigger(Vec3 center, Vec3 half) { dGeomSetData(add_box(center, half), this); }
  void add_box_on_layer(Vec3 center, Vec3 half, std::uint32_t layer) {
    dGeomSetCategoryBits(add_box(center, half), unwedge::layer_bit(layer));
  }
  void add_moving_box(Vec3 center, Vec3 half, Vec3 velocity) {
    dBodySetLinearVel(give_body(add_box(center, half)), velocity.x, velocity.y, velocity.z);
  }
  void add_turned_box(Vec3 center, Vec3 half, glm::quat turn) {
    dGeomSetQuaternion(add_box(center, half), lab::to_ode(turn).data());
  }
  unwedge::BasicOdeBackend<T> backend() const {
    unwedge::BasicOdeBackend<T> ode(scene.space(), self);
    ode.is_trigger = [](dGeomID geom) { return dGeomGetData(geom) != nullptr; };
    return ode;
  }

  lab::OdeWorld scene{{}};
  dGeomID self = nullptr;

 private:
  std::vector<glm::vec3> vertices_;
  Triangles triangles_;
  dTriMeshDataID mesh_ = nullptr;
};

using Fixture = BasicFixture<float>;

}  // namespace

TEMPLATE_TEST_CASE("the ODE backend conforms", "", float, double) {
  BasicFixture<TestType> fixture;
  unwedge::testing::ConformanceOptions options;
  options.units_per_metre = GENERATE(1.0, 100.0);
  CHECK(unwedge::testing::check_backend<TestType>(fixture, options).text() == "");
}

TEST_CASE("ODE: each kind of geom that it can test against a capsule is found") {
  Fixture fixture;
  dSpaceID space = fixture.scene.space();
  SECTION("sphere") { Fixture::place(dCreateSphere(space, 1), {3, 0, 0}); }
  SECTION("capsule") { Fixture::place(dCreateCapsule(space, 1, 4), {3, 0, 1.5}); }
  SECTION("plane") { dCreatePlane(space, -1, 0, 0, -2); }
  SECTION("mesh") { fixture.add_mesh({{2, -9, -9}, {2, -9, 9}, {2, 9, 0}}, {{0, 1, 2}}); }
  SECTION("box in a nested space") { Fixture::place(dCreateBox(dHashSpaceCreate(space), 2, 2, 2), {3, 0, 0}); }
  SECTION("height field") {
    static dHeightfieldDataID flat = dGeomHeightfieldDataCreate();
    dGeomHeightfieldDataBuildCallback(
        flat, nullptr, [](void*, int, int) { return dReal(0); }, 20, 20, 3, 3, 1, 0, 1, 0);
    dGeomHeightfieldDataSetBounds(flat, -1, 1);
    dGeomID field = Fixture::place(dCreateHeightfield(space, flat, 1), {2, 3, 1});
    dGeomSetQuaternion(field, lab::to_ode(glm::angleAxis(glm::radians(90.0F), glm::vec3(0, 0, 1))).data());
  }
  check_surface_at_two(fixture.backend());
}

TEST_CASE("ODE: rays meet a convex geom where they meet the same box, however it is placed") {
  static const std::array<dReal, 24> planes{1, 0, 0, 1, -1, 0, 0, 1, 0, 1, 0, 2, 0, -1, 0, 2, 0, 0, 1, 3, 0, 0, -1, 3};
  static const std::array<dReal, 24> points{-1, -2, -3, -1, -2, 3, -1, 2, -3, -1, 2, 3,
                                            1,  -2, -3, 1,  -2, 3, 1,  2, -3, 1,  2, 3};
  static const std::array<unsigned, 30> faces{4, 4, 6, 7, 5, 4, 0, 1, 3, 2, 4, 2, 3, 7, 6,
                                              4, 0, 4, 5, 1, 4, 1, 5, 7, 3, 4, 0, 2, 6, 4};
  Fixture fixture;
  dGeomID convex = dCreateConvex(fixture.scene.space(), planes.data(), 6, points.data(), 8, faces.data());
  Random random(5);
  int hits = 0;
  int true_normals = 0;
  for (int i = 0; i < 1000; ++i) {
    const glm::vec3 center = random.in_cube(2);
    const glm::quat turn = glm::normalize(random.rotation());
    dGeomSetQuaternion(Fixture::place(convex, center), lab::to_ode(turn).data());
    unwedge::testing::MockWorld mock;
    mock.add_box(center, {1, 2, 3}, turn);
    const glm::vec3 origin = random.in_cube(4);
    const glm::vec3 direction = random.direction();
    const auto exact = mock.cast_ray(origin, direction, 5);
    const auto hit = fixture.backend().cast_ray(origin, direction, 5, unwedge::all_layers);
    CAPTURE(i);
    REQUIRE(hit.has_value() == exact.has_value());
    if (!hit) continue;
    ++hits;
    REQUIRE(hit->distance == Approx(exact->distance).margin(0.002));
    true_normals += glm::distance(hit->normal, exact->normal) < 0.02F ? 1 : 0;
  }
  CHECK(hits > 100);
  CHECK(true_normals > hits * 9 / 10);  // Within a few centimetres of an edge, the normal leans round it.
}

TEST_CASE("ODE: overlaps with a rough height field are as deep as with the same triangles") {
  constexpr std::uint32_t samples = 12;
  const float cell = GENERATE(0.4F, 1.0F);
  const float extent = cell * (samples - 1);
  Random random(6);
  std::vector<float> heights;
  std::vector<glm::vec3> vertices;
  Triangles triangles;
  for (std::uint32_t z = 0; z < samples; ++z) {
    for (std::uint32_t x = 0; x < samples; ++x) {
      heights.push_back(random.between(0, cell));
      vertices.emplace_back(float(x) * cell - extent / 2, heights.back(), float(z) * cell - extent / 2);
      if (x == 0 || z == 0) continue;
      const std::uint32_t last = z * samples + x;
      triangles.push_back({last - samples - 1, last - 1, last - samples});
      triangles.push_back({last, last - samples, last - 1});
    }
  }
  unwedge::testing::MockWorld mock;
  mock.add_mesh(vertices, triangles);
  const std::unique_ptr<dxHeightfieldData, void (*)(dHeightfieldDataID)> data(dGeomHeightfieldDataCreate(),
                                                                              &dGeomHeightfieldDataDestroy);
  dGeomHeightfieldDataBuildSingle(data.get(), heights.data(), 0, extent, extent, samples, samples, 1, 0, 1, 0);
  Fixture fixture;
  dCreateHeightfield(fixture.scene.space(), data.get(), 1);

  int overlaps = 0;
  for (int i = 0; i < 1000; ++i) {
    const glm::vec3 above(random.between(-0.4F, 0.4F) * extent, 9, random.between(-0.4F, 0.4F) * extent);
    const glm::vec3 foot =
        mock.cast_ray(above, {0, -1, 0}, 20).value().point + glm::vec3(0, random.between(0.2F, 0.8F), 0);
    const unwedge::Capsule capsule{foot, foot + glm::vec3(0, 1, 0) + random.in_cube(i % 2 == 0 ? 0.0F : 0.4F), 0.5F};
    unwedge::Contact contact;
    fixture.backend().overlap_capsule(capsule, unwedge::all_layers, &contact, 1);
    CAPTURE(cell, i);
    CHECK(contact.depth == Approx(mock.penetration(capsule)).margin(0.01));
    overlaps += contact.depth > 0 ? 1 : 0;
  }
  CHECK(overlaps > 500);

  unwedge::Contact buried;
  const glm::vec3 under = mock.cast_ray({0.1F, 9, 0.05F}, {0, -1, 0}, 20).value().point - glm::vec3(0, 0.2F, 0);
  REQUIRE(fixture.backend().overlap_capsule({under, under, 0.5F}, unwedge::all_layers, &buried, 1) == 1);
  CHECK(buried.depth == Approx(0.5 + 0.2 * buried.normal.y).margin(0.001));
}

TEST_CASE("ODE: the backend sees exactly what blocks a rigid body") {
  Fixture fixture;
  fixture.add_character(upright());
  dBodyID body = dGeomGetBody(fixture.self);
  dWorldSetGravity(fixture.scene.world(), 0, 0, 0);
  dBodySetMaxAngularSpeed(body, 0);
  dGeomID second_geom = dCreateSphere(fixture.scene.space(), 0.4);
  dGeomSetBody(second_geom, body);
  for (dGeomID geom : {fixture.self, second_geom}) {
    dGeomSetCategoryBits(geom, 1);
    dGeomSetCollideBits(geom, 1);
  }
  bool blocks = false;
  SECTION("a wall whose bits heed the character, or do not") {
    blocks = GENERATE(true, false);
    dGeomID wall = fixture.add_box(wall_center, wall_half);
    dGeomSetCategoryBits(wall, 2);
    dGeomSetCollideBits(wall, blocks ? 1 : 2);
  }
  SECTION("a triangle, from either side") {
    blocks = GENERATE(true, false);
    fixture.add_mesh(sheet(blocks), {{0, 1, 2}});
  }
  SECTION("a triangle that the mesh's callback refuses") {
    fixture.add_mesh(sheet(true), {{0, 1, 2}});
    dGeomTriMeshSetCallback(dSpaceGetGeom(fixture.scene.space(), 0), [](dGeomID, dGeomID, int) { return 0; });
  }
  SECTION("a disabled wall") { dGeomDisable(fixture.add_box(wall_center, wall_half)); }
  SECTION("a wall in a disabled space") {
    dSpaceID room = dSimpleSpaceCreate(fixture.scene.space());
    Fixture::place(dCreateBox(room, 1, 8, 8), wall_center);
    dGeomDisable(reinterpret_cast<dGeomID>(room));
  }
  CHECK(count_overlaps(fixture.backend()) == 0);
  CHECK(count_overlaps(unwedge::OdeBackend(fixture.scene.space())) == 2);

  const std::unique_ptr<dxJointGroup, void (*)(dJointGroupID)> joints(dJointGroupCreate(0), &dJointGroupDestroy);
  std::pair game(fixture.scene.world(), joints.get());
  check_sees_what_blocks(fixture.backend(), blocks, [&](glm::vec3 velocity, float dt) {
    dBodySetLinearVel(body, velocity.x, velocity.y, velocity.z);
    dSpaceCollide(fixture.scene.space(), &game, [](void* data, dGeomID a, dGeomID b) {
      const auto [world, group] = *static_cast<decltype(game)*>(data);
      dContact contact{};
      if (dCollide(a, b, 1, &contact.geom, sizeof contact) == 0) return;
      dJointAttach(dJointCreateContact(world, group, &contact), dGeomGetBody(a), dGeomGetBody(b));
    });
    dWorldQuickStep(fixture.scene.world(), dt);
    dJointGroupEmpty(joints.get());
    return lab::from_ode(dBodyGetPosition(body)).x;
  });
}

TEST_CASE("ODE: the backs of triangles block unless that is turned off") {
  Fixture fixture;
  fixture.add_mesh({{2, -9, 9}, {2, -9, -9}, {2, 9, 0}}, {{0, 1, 2}});
  unwedge::OdeBackend backend = fixture.backend();
  check_surface_at_two(backend);
  backend.back_faces = false;
  CHECK_FALSE(backend.cast_ray({0, 0, 0}, {1, 0, 0}, 5, unwedge::all_layers));
  CHECK_FALSE(backend.cast_capsule(upright(), {1, 0, 0}, 5, unwedge::all_layers));
  CHECK(backend.cast_ray({4, 0, 0}, {-1, 0, 0}, 5, unwedge::all_layers));
  CHECK(backend.cast_capsule({{4, 0, 0}, {4, 0, 0}, 0.5F}, {-1, 0, 0}, 5, unwedge::all_layers));
}

TEST_CASE("ODE: the game's triangle callback is obeyed and put back") {
  Fixture fixture;
  fixture.add_mesh({{0.4F, -9, -9}, {0.4F, -9, 9}, {0.4F, 9, 0}, {-0.4F, -9, 9}, {-0.4F, -9, -9}, {-0.4F, 9, 0}},
                   {{0, 1, 2}, {3, 4, 5}});
  dGeomID mesh = dSpaceGetGeom(fixture.scene.space(), 0);
  CHECK(count_overlaps(fixture.backend()) == 2);
  dTriCallback* only_first = [](dGeomID, dGeomID other, int index) {
    return index == 0 && dGeomGetData(other) == nullptr ? 1 : 0;
  };
  dGeomTriMeshSetCallback(mesh, only_first);
  CHECK(count_overlaps(fixture.backend()) == 1);
  CHECK(dGeomTriMeshGetCallback(mesh) == only_first);
}

TEST_CASE("ODE: queries that would abort it are answered with nothing") {
  Fixture fixture;
  fixture.add_box({0, 0, 0}, {1, 1, 1});
  unwedge::Contact contact;
  CHECK_FALSE(fixture.backend().cast_ray({0, 0, 0}, {0, 0, 0}, 1, unwedge::all_layers));
  CHECK(fixture.backend().overlap_capsule({{0, 0, 0}, {0, 0, 0}, -1}, unwedge::all_layers, &contact, 1) == 0);
}

TEST_CASE("ODE: its contacts are turned to face the character, whichever geom comes first") {
  Fixture fixture;
  fixture.add_character(upright());
  dGeomID crate = fixture.add_box({1.4, 0, 0}, {1, 2, 2});
  dBodySetLinearVel(fixture.give_body(crate), 0, 0, 3);
  const bool character_first = GENERATE(true, false);
  dContactGeom found{};
  REQUIRE(dCollide(character_first ? fixture.self : crate, character_first ? crate : fixture.self, 1, &found,
                   sizeof(found)) == 1);
  const unwedge::Contact contact = fixture.backend().geom_contact(found).value();
  CHECK(contact.normal == About(-1, 0, 0));
  CHECK(contact.depth == Approx(0.1));
  CHECK(contact.velocity == About(0, 0, 3));
  CHECK_FALSE(unwedge::OdeBackend(fixture.scene.space(), fixture.add_box({9, 0, 0}, {1, 1, 1})).geom_contact(found));
  dGeomSetData(crate, &fixture);
  CHECK_FALSE(fixture.backend().geom_contact(found));
}
