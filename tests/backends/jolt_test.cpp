// Jolt.h must come before Jolt's other headers.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include <cmath>
#include <mutex>
#include <unwedge/backends/contact_buffer.hpp>
#include <unwedge/backends/jolt_lines.hpp>

#include "jolt_fixture.hpp"
#include "lines_check.hpp"
#include "support/random.hpp"

using unwedge::all_layers;

TEMPLATE_TEST_CASE("the Jolt backend conforms", "", float, double) {
  BasicJoltFixture<TestType> fixture;
  unwedge::testing::ConformanceOptions options;
  options.units_per_metre = GENERATE(1.0, 100.0);
  CHECK(unwedge::testing::check_backend<TestType>(fixture, options).text() == "");
}

TEST_CASE("Jolt: the headers are configured as the library was built") { CHECK(JPH::VerifyJoltVersionID()); }

TEST_CASE("Jolt: threads get the same answers, with locks or without") {
  JoltFixture fixture;
  REQUIRE(unwedge::testing::check_backend(fixture).passed());
  unwedge::JoltBackend backend = fixture.backend();
  backend.lock_bodies = GENERATE(true, false);
  check_threads_agree(backend);
}

TEST_CASE("Jolt: every kind of shape is found") {
  JoltFixture fixture;
  const JPH::Quat y_to_minus_x = JPH::Quat::sRotation(JPH::Vec3::sAxisZ(), JPH::JPH_PI / 2);
  const auto add = [&](const JPH::Shape* shape, glm::vec3 at) {
    fixture.add(JoltFixture::still(shape, at, y_to_minus_x));
  };
  SECTION("sphere") { add(new JPH::ScaledShape(new JPH::SphereShape(0.5F), {2, 2, 2}), {3, 0, 0}); }
  SECTION("capsule") { add(new JPH::ScaledShape(new JPH::CapsuleShape(0.5F, 0.5F), {2, 2, 2}), {4, 0, 0}); }
  SECTION("scaled box") { add(new JPH::ScaledShape(new JPH::BoxShape({1, 1, 1}), {2, -3, 1}), {5, 0, 0}); }
  SECTION("cylinder") { add(new JPH::CylinderShape(1, 2), {3, 0, 0}); }
  SECTION("plane") { add(new JPH::PlaneShape(JPH::Plane(JPH::Vec3::sAxisY(), -1)), {3, 0, 0}); }
  SECTION("height field") {
    const std::array<float, 64> flat{};
    add(JPH::HeightFieldShapeSettings(flat.data(), {-3.3F, 1, -3.6F}, {1, 1, 1}, 8).Create().Get(), {3, 0, 0});
  }
  SECTION("scaled mesh") {
    add(new JPH::ScaledShape(JoltFixture::mesh({{-2, 1, -2}, {-2, 1, 2}, {2, 1, 0}}, {{0, 1, 2}}), {1, 3, 1}),
        {5, 0, 0});
  }
  SECTION("shifted shape") {
    add(new JPH::RotatedTranslatedShape({0, 2, 0}, y_to_minus_x, new JPH::BoxShape({1, 2, 2})), {5, 0, 0});
  }
  SECTION("compound") {
    JPH::StaticCompoundShapeSettings compound;
    compound.AddShape({0, 2, 0}, JPH::Quat::sIdentity(), new JPH::CylinderShape(1, 2));
    compound.AddShape({0, -4, 0}, JPH::Quat::sIdentity(), new JPH::BoxShape({1, 1, 1}));
    add(compound.Create().Get(), {5, 0, 0});
  }
  check_surface_at_two(fixture.backend());
}

TEST_CASE("Jolt: a sweep that starts deep in a shape that Jolt measures gets the true normal") {
  JoltFixture fixture;
  fixture.add(JoltFixture::still(new JPH::CylinderShape(3, 2), {1.9F, 0, 0}));
  const unwedge::Hit hit = fixture.backend().cast_capsule(upright(), {0.6F, 0.8F, 0}, 1, all_layers).value();
  CHECK(hit.distance == 0);
  CHECK(hit.normal == About(-1, 0, 0, 0.05));
  CHECK_FALSE(fixture.backend().cast_capsule(upright(), {-1, 0, 0}, 1, all_layers));
}

TEST_CASE("Jolt: the backs of triangles block unless that is turned off") {
  JoltFixture fixture;
  fixture.add_mesh({{2, -9, 9}, {2, -9, -9}, {2, 9, 0}}, {{0, 1, 2}});
  unwedge::JoltBackend backend = fixture.backend();
  check_surface_at_two(backend);
  backend.back_faces = false;
  unwedge::Contact contact;
  CHECK_FALSE(backend.cast_ray({0, 0, 0}, {1, 0, 0}, 5, all_layers));
  CHECK_FALSE(backend.cast_capsule(upright(), {1, 0, 0}, 5, all_layers));
  CHECK(backend.overlap_capsule({{1.9F, 0, 0}, {1.9F, 0, 0}, 0.5F}, all_layers, &contact, 1) == 0);
  CHECK(backend.overlap_capsule({{2.1F, 0, 0}, {2.1F, 0, 0}, 0.5F}, all_layers, &contact, 1) == 1);
  CHECK(backend.cast_capsule({{4, 0, 0}, {4, 0, 0}, 0.5F}, {-1, 0, 0}, 5, all_layers));
}

TEST_CASE("Jolt: the game's filters and layers are used") {
  JoltFixture fixture;
  const JPH::BodyID crate = fixture.add_box({1, 0, 0}, {1, 1, 1});
  fixture.add_box_on_layer({-1, 0, 0}, {1, 1, 1}, 40);
  unwedge::JoltBackend backend = fixture.backend();
  CHECK(count_overlaps(backend) == 2);
  CHECK(count_overlaps(backend, unwedge::layer_bit(31)) == 1);
  CHECK(backend.cast_ray({5, 0, 0}, {-1, 0, 0}, 9, all_layers).value().body == unwedge::JoltBackend::body_id(crate));

  const JPH::IgnoreSingleBodyFilter no_crate(crate);
  const JPH::SpecifiedObjectLayerFilter only_40(40);
  const JPH::SpecifiedBroadPhaseLayerFilter unused_tree{JPH::BroadPhaseLayer(1)};
  SECTION("body") { backend.body_filter = &no_crate; }
  SECTION("object layer") { backend.object_layer_filter = &only_40; }
  SECTION("layer_of") {
    backend.layer_of = [](const JPH::Body& body) { return body.GetObjectLayer() == 40 ? 2U : 32U; };
  }
  CHECK(count_overlaps(backend) == 1);
  CHECK(backend.cast_ray({5, 0, 0}, {-1, 0, 0}, 9, all_layers).value().distance == Approx(5));
  backend.broad_phase_filter = &unused_tree;
  CHECK(count_overlaps(backend) == 0);
}

TEST_CASE("Jolt: a virtual character's contacts have depths against its own shape, and no sensors") {
  JoltFixture fixture;
  fixture.add_box_on_layer({1.4F, 0, 0}, {1, 2, 2}, 3);
  fixture.add_trigger({0, 0, 1.4F}, {1, 2, 1});
  JPH::CharacterVirtualSettings settings;
  settings.mShape = new JPH::CapsuleShape(0.5F, 0.5F);
  JPH::CharacterVirtual character(&settings, {0, 0, 0}, JPH::Quat::sIdentity(), &fixture.scene.system());
  settings.mID = JPH::CharacterID::sNextCharacterID();
  JPH::CharacterVirtual neighbour(&settings, {-0.9F, 0, 0}, JPH::Quat::sIdentity(), &fixture.scene.system());
  JPH::CharacterVsCharacterCollisionSimple crowd;
  crowd.Add(&neighbour);
  character.SetCharacterVsCharacterCollision(&crowd);
  character.RefreshContacts({}, {}, {}, {}, fixture.scene.allocator());

  std::array<unwedge::Contact, 16> contacts;
  REQUIRE(fixture.backend().character_contacts(character, contacts.data(), contacts.size()) == 2);
  if (contacts[0].normal.x > 0) std::swap(contacts[0], contacts[1]);
  CHECK(contacts[0].normal == About(-1, 0, 0, 0.001));
  CHECK(contacts[0].depth == Approx(0.1).margin(0.001));
  CHECK(contacts[0].layer == 3);
  CHECK(contacts[1].normal == About(1, 0, 0, 0.001));
  CHECK(contacts[1].body != contacts[0].body);
  CHECK(contacts[1].body != 0);
  CHECK(contacts[1].depth == Approx(0.1).margin(0.001));
  CHECK((contacts[1].loose && !contacts[0].loose));
}

TEST_CASE("Jolt: a height field answers, whatever the size of its blocks") {
  JoltFixture fixture;
  constexpr JPH::uint samples = 40;
  const std::vector<float> flat(std::size_t{samples} * samples, 0.0F);
  JPH::HeightFieldShapeSettings field(flat.data(), {-10.3F, 1, -10.6F}, {1, 1, 1}, samples);
  field.mBlockSize = GENERATE(range(2U, 9U));
  fixture.add(
      JoltFixture::still(field.Create().Get(), {3, 0, 0}, JPH::Quat::sRotation(JPH::Vec3::sAxisZ(), JPH::JPH_PI / 2)));
  check_surface_at_two(fixture.backend());
}

TEST_CASE("Jolt: the edges of a scaled box are no rounder than Jolt makes them") {
  JoltFixture fixture;
  fixture.add(JoltFixture::still(new JPH::ScaledShape(new JPH::BoxShape({1, 1, 1}), {10, 10, 10}), {-10, -10, 0}));
  const unwedge::Capsule ball{{2, 2, 0}, {2, 2, 0}, 0.5F};
  const auto hit = fixture.backend().cast_capsule(ball, glm::normalize(glm::vec3(-1, -1, 0)), 9, all_layers);
  CHECK(hit.value().distance == Approx(2.05 * std::sqrt(2.0) - 0.05 - 0.5).margin(0.001));
}

TEST_CASE("Jolt: groups of ObjectLayerPairFilterMask can be the layers") {
  JoltFixture fixture;
  fixture.add_box_on_layer({3, 0, 0}, {1, 1, 1}, JPH::ObjectLayerPairFilterMask::sGetObjectLayer(0b1100));
  unwedge::JoltBackend backend = fixture.backend();
  backend.layer_of = &unwedge::JoltBackend::lowest_group_bit;
  CHECK(backend.cast_ray({0, 0, 0}, {1, 0, 0}, 5, all_layers).value().layer == 2);
}

namespace {

JPH::Ref<JPH::CharacterVirtual> virtual_character(JoltFixture& fixture, JPH::Vec3 center, float padding = 0.02F,
                                                  bool inner_body = false) {
  JPH::CharacterVirtualSettings settings;
  settings.mShape = new JPH::CapsuleShape(0.5F, 0.5F);
  settings.mCharacterPadding = padding;
  if (inner_body) settings.mInnerBodyShape = settings.mShape;
  return new JPH::CharacterVirtual(&settings, center, JPH::Quat::sIdentity(), &fixture.scene.system());
}

/// Refuses one part of one body, in each of the ways that Jolt offers.
struct Curtain final : JPH::ShapeFilter, JPH::SimShapeFilter, JPH::CharacterContactListener, JPH::ContactListener {
  using JPH::ShapeFilter::ShouldCollide;

  bool blocks(JPH::BodyID id, const JPH::SubShapeID& sub_shape) const { return id != body || sub_shape != part; }

  bool ShouldCollide(const JPH::Shape*, const JPH::SubShapeID&, const JPH::Shape*,
                     const JPH::SubShapeID& other) const override {
    return blocks(mBodyID2, other);
  }
  bool ShouldCollide(const JPH::Body&, const JPH::Shape*, const JPH::SubShapeID&, const JPH::Body& other,
                     const JPH::Shape*, const JPH::SubShapeID& other_part) const override {
    return blocks(other.GetID(), other_part);
  }
  bool OnContactValidate(const JPH::CharacterVirtual*, const JPH::BodyID& id, const JPH::SubShapeID& other) override {
    bodies->SetUserData(id, 1);  // Takes the body's write lock, as such a listener may.
    return blocks(id, other);
  }
  JPH::ValidateResult OnContactValidate(const JPH::Body&, const JPH::Body& other, JPH::RVec3Arg,
                                        const JPH::CollideShapeResult& result) override {
    return blocks(other.GetID(), result.mSubShapeID2) ? JPH::ValidateResult::AcceptContact
                                                      : JPH::ValidateResult::RejectContact;
  }

  JPH::BodyInterface* bodies = nullptr;
  JPH::BodyID body;
  JPH::SubShapeID part;
};

}  // namespace

TEST_CASE("Jolt: the backend sees exactly what blocks a virtual character or a rigid body") {
  /// Refuses a pair only in the order that Jolt promises.
  struct OrderedPair final : JPH::ContactListener, JPH::SimShapeFilter {
    bool ShouldCollide(const JPH::Body& a, const JPH::Shape*, const JPH::SubShapeID&, const JPH::Body& b,
                       const JPH::Shape*, const JPH::SubShapeID&) const override {
      return b.GetID() < a.GetID();
    }
    JPH::ValidateResult OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg,
                                          const JPH::CollideShapeResult& result) override {
      const bool refused = a.GetID() < b.GetID() && result.mBodyID2 != a.GetID();
      return refused ? JPH::ValidateResult::RejectContact : JPH::ValidateResult::AcceptContact;
    }
  } ordered;
  const bool rigid = GENERATE(false, true);
  CAPTURE(rigid);
  JoltFixture fixture;
  JPH::PhysicsSystem& system = fixture.scene.system();
  JPH::BodyInterface& bodies = fixture.scene.bodies();
  system.SetGravity(JPH::Vec3::sZero());
  const JPH::Ref<JPH::GroupFilterTable> groups = new JPH::GroupFilterTable(2);
  groups->DisableCollision(0, 1);
  JPH::BodyCreationSettings wall = JoltFixture::box(wall_center, wall_half);
  JPH::ObjectLayer own_layer = lab::JoltWorld::character_layer;

  bool blocks = !rigid;
  SECTION("a wall") { blocks = true; }
  SECTION("a triangle, from either side") {
    const bool front = GENERATE(true, false);
    wall = JoltFixture::still(JoltFixture::mesh(sheet(front), {{0, 1, 2}}), {0, 0, 0});
    blocks = blocks || front;
  }
  SECTION("a sensor") {
    wall.mIsSensor = true;
    blocks = false;
  }
  SECTION("a collision group that the character's passes through") { wall.mCollisionGroup = {groups, 0, 0}; }
  SECTION("a layer that the character's does not meet") { own_layer = lab::JoltWorld::scenery_layer; }
  SECTION("an older dynamic body that the listener or the shape filter refuses") {
    wall.mMotionType = JPH::EMotionType::Dynamic;
    if (GENERATE(true, false)) {
      system.SetContactListener(&ordered);
    } else {
      system.SetSimShapeFilter(&ordered);
    }
  }
  fixture.add(wall);
  const auto character = virtual_character(fixture, {0, 0, 0}, 0.02F, !rigid);
  if (rigid) fixture.add_character(upright());
  const JPH::BodyID self = rigid ? fixture.self : character->GetInnerBodyID();
  bodies.SetCollisionGroup(self, {groups, 0, 1});
  bodies.SetObjectLayer(self, own_layer);
  unwedge::JoltBackend backend = rigid ? fixture.backend() : unwedge::JoltBackend(system, *character);
  backend.contact_listener = system.GetContactListener();
  check_sees_what_blocks(backend, blocks, [&](glm::vec3 velocity, float dt) {
    if (rigid) {
      bodies.SetLinearAndAngularVelocity(self, JoltFixture::to(velocity), JPH::Vec3::sZero());
      fixture.scene.step(dt);
    } else {
      character->SetLinearVelocity(JoltFixture::to(velocity));
      character->Update(dt, JPH::Vec3::sZero(), {}, {}, {}, {}, fixture.scene.allocator());
    }
    return bodies.GetPosition(self).GetX();
  });
}

TEST_CASE("Jolt: a listener that refuses nothing changes no answer on a mesh") {
  JoltFixture fixture;
  fixture.add_mesh({{0, -0.9F, 0}, {-4, 0, -4}, {-4, -0.5F, 4}, {4, 1, 4}, {4, -1, -4}},
                   {{0, 1, 2}, {0, 2, 3}, {0, 3, 4}, {0, 4, 1}});
  const auto character = virtual_character(fixture, {0, 9, 0});
  JPH::CharacterContactListener listener;
  character->SetListener(&listener);
  const unwedge::JoltBackend listening(fixture.scene.system(), *character);
  Random random(4);
  int overlaps = 0;
  for (int i = 0; i < 500; ++i) {
    const glm::vec3 foot = random.in_cube(1);
    const unwedge::Capsule capsule{foot, foot + glm::vec3(0, 1, 0), 0.5F};
    const glm::vec3 direction = random.direction();
    CAPTURE(i);
    const unwedge::Hit miss{};
    const auto hit = listening.cast_capsule(capsule, direction, 2, all_layers);
    const auto plain_hit = fixture.backend().cast_capsule(capsule, direction, 2, all_layers);
    REQUIRE(hit.has_value() == plain_hit.has_value());
    REQUIRE(hit.value_or(miss).distance == Approx(plain_hit.value_or(miss).distance).margin(0.001));
    unwedge::Contact contact;
    unwedge::Contact plain_contact;
    listening.overlap_capsule(capsule, all_layers, &contact, 1);
    overlaps += fixture.backend().overlap_capsule(capsule, all_layers, &plain_contact, 1) > 0 ? 1 : 0;
    REQUIRE(contact.depth == Approx(plain_contact.depth).margin(0.001));
  }
  CHECK(overlaps > 100);
}

TEST_CASE("Jolt: a part that a shape filter or a listener refuses hides nothing, and the rest of its body blocks") {
  enum class Way { shape_filter, simulation_filter, character_listener, contact_listener };
  const auto [way, mesh] = GENERATE(table<Way, bool>({{Way::shape_filter, false},
                                                      {Way::simulation_filter, false},
                                                      {Way::character_listener, false},
                                                      {Way::character_listener, true},
                                                      {Way::contact_listener, false},
                                                      {Way::contact_listener, true}}));
  CAPTURE(way, mesh);
  JoltFixture fixture;
  JPH::PhysicsSystem& system = fixture.scene.system();
  JPH::StaticCompoundShapeSettings compound;
  compound.AddShape({0.65F, 0, 0}, JPH::Quat::sIdentity(), new JPH::BoxShape({0.1F, 2, 2}));
  compound.AddShape({3, 0, 0}, JPH::Quat::sIdentity(), new JPH::BoxShape({1, 2, 2}));
  const JPH::Ref<JPH::Shape> shape =
      mesh ? JoltFixture::mesh({{0.55F, -9, -9}, {0.55F, -9, 9}, {0.55F, 9, 0}, {2, -9, -9}, {2, -9, 9}, {2, 9, 0}},
                               {{0, 1, 2}, {3, 4, 5}})
           : compound.Create().Get();
  Curtain curtain;
  curtain.bodies = &system.GetBodyInterface();
  curtain.body = fixture.add(JoltFixture::still(shape, {0, 0, 0}));
  JPH::RayCastResult first;
  REQUIRE(system.GetNarrowPhaseQuery().CastRay({{0, 0, 0}, {5, 0, 0}}, first));
  curtain.part = first.mSubShapeID2;

  const auto character = virtual_character(fixture, {0, 0, 0});
  if (way == Way::simulation_filter || way == Way::contact_listener) fixture.add_character(upright());
  unwedge::JoltBackend backend = fixture.backend();
  CHECK(backend.cast_ray({0, 0, 0}, {1, 0, 0}, 5, all_layers).value().distance == Approx(0.55));
  if (way == Way::shape_filter) backend.shape_filter = &curtain;
  if (way == Way::simulation_filter) system.SetSimShapeFilter(&curtain);
  if (way == Way::contact_listener) backend.contact_listener = &curtain;
  if (way == Way::character_listener) {
    character->SetListener(&curtain);
    backend = unwedge::JoltBackend(system, *character);
    character->RefreshContacts({}, {}, {}, {}, fixture.scene.allocator());
    unwedge::Contact contact;
    CHECK(fixture.backend().character_contacts(*character, &contact, 1) == 1);
    CHECK(backend.character_contacts(*character, &contact, 1) == 0);
  }
  check_surface_at_two(backend);
}

TEST_CASE("Jolt: other virtual characters are found, loose and on their layer, with an inner body or without") {
  JoltFixture fixture;
  const bool inner_body = GENERATE(false, true);
  const auto self = virtual_character(fixture, {0, 0, 0}, 0.02F, inner_body);
  const auto other = virtual_character(fixture, {2.5F, 0, 0}, 0.07F, inner_body);
  other->SetLinearVelocity({0, 0, 3});
  JPH::CharacterVsCharacterCollisionSimple crowd;
  crowd.Add(self);
  crowd.Add(other);
  self->SetCharacterVsCharacterCollision(&crowd);
  unwedge::JoltBackend backend(fixture.scene.system(), *self, &crowd.mCharacters);
  backend.character_layer = 6;
  check_surface_at_two(backend);
  CHECK(count_overlaps(backend) == 0);
  const unwedge::Hit hit = backend.cast_capsule(upright(), {1, 0, 0}, 5, unwedge::layer_bit(6)).value();
  CHECK((hit.loose && hit.layer == 6));
  CHECK(hit.velocity == About(0, 0, 3));
  const auto inner = backend.cast_ray({0, 0, 0}, {1, 0, 0}, 5, unwedge::layer_bit(0));
  CHECK(inner.has_value() == inner_body);
  CHECK((inner && inner->loose) == inner_body);

  self->SetPosition({1.6F, 0, 0});
  self->RefreshContacts({}, JPH::SpecifiedObjectLayerFilter(9), {}, {}, fixture.scene.allocator());
  unwedge::Contact contact;
  REQUIRE(backend.character_contacts(*self, &contact, 1) == 1);
  CHECK((contact.loose && contact.layer == 6 && contact.body == hit.body));
  CHECK(contact.depth == Approx(0.1).margin(0.001));
}

TEST_CASE("Jolt: the game may say which bodies are loose") {
  JoltFixture fixture;
  fixture.add_moving_box({3, 0, 0}, {1, 1, 1}, {0, 1, 0});
  unwedge::JoltBackend backend = fixture.backend();
  CHECK_FALSE(backend.cast_ray({0, 0, 0}, {1, 0, 0}, 5, all_layers).value().loose);
  backend.is_loose = [](const JPH::Body& body) { return body.IsKinematic(); };
  CHECK(backend.cast_ray({0, 0, 0}, {1, 0, 0}, 5, all_layers).value().loose);
}

TEST_CASE("Jolt: manifolds become contacts, without sensors") {
  struct Listener final : JPH::ContactListener {
    explicit Listener(const unwedge::JoltBackend& physics) : backend(physics) {}

    void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& /*settings*/) override {
      if (const auto contact = backend.manifold_contact(a, b, manifold)) {
        const std::scoped_lock lock(mutex);  // Jolt calls from several threads.
        contacts.add(contact);
      }
    }
    void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override {
      OnContactAdded(a, b, manifold, settings);
    }

    unwedge::JoltBackend backend;
    unwedge::ContactBuffer contacts{0.5F};  // The character's radius.
    std::mutex mutex;
  };
  JoltFixture fixture;
  const bool character_first = GENERATE(true, false);
  if (character_first) fixture.add_character(upright());
  fixture.add_moving_box({1.4F, 0, 0}, {1, 2, 2}, {0, 0, 3});
  if (!character_first) fixture.add_character(upright());
  fixture.add_trigger({-1.4F, 0, 0}, {1, 1, 1});
  Listener listener(fixture.backend());
  fixture.scene.system().SetContactListener(&listener);
  fixture.scene.step(0.01F);
  REQUIRE(listener.contacts.size() == 1);
  const unwedge::Contact& contact = *listener.contacts.data();
  CHECK(contact.normal == About(-1, 0, 0, 0.001));
  CHECK(contact.depth == Approx(0.1).margin(0.001));
  CHECK(contact.point == About(0.4, 0, 0, 0.001));
  CHECK(contact.velocity == About(0, 0, 3));
}

TEST_CASE("Jolt: debug lines reach a renderer with the signature of its own") {
  struct Renderer {
    void DrawLine(JPH::RVec3Arg from, JPH::RVec3Arg to, JPH::ColorArg color) {
      CHECK(color.a == 255);
      lines.line(lab::from_jolt(from), lab::from_jolt(to), {color.r, color.g, color.b});
    }

    DrawnLines lines;
  } renderer;
  check_lines_arrive(unwedge::JoltLines(renderer), renderer.lines);
}
