#include <glm/gtc/constants.hpp>
#include <unwedge/backends/ode.hpp>

#include "ode_world.hpp"

namespace lab {
namespace {

struct LockedBackend {
  template <class... Arguments>
  auto cast_ray(Arguments... arguments) const {
    const auto lock = lock_ode();
    return ode.cast_ray(arguments...);
  }
  template <class... Arguments>
  auto cast_capsule(Arguments... arguments) const {
    const auto lock = lock_ode();
    return ode.cast_capsule(arguments...);
  }
  template <class... Arguments>
  auto overlap_capsule(Arguments... arguments) const {
    const auto lock = lock_ode();
    return ode.overlap_capsule(arguments...);
  }

  unwedge::OdeBackend ode;
};

class OdeRigid final : public Host {
 public:
  OdeRigid(const std::vector<Shape>& shapes, CharacterSize size, glm::vec3 feet)
      : size_(size),
        scene_(shapes),
        body_(dBodyCreate(scene_.world())),
        capsule_(dCreateCapsule(nullptr, size.radius, axis_length(size))) {
    // ODE cannot lock a rotation; with this inertia, no contact turns the body.
    constexpr dReal inertia = 1e12;
    dMass mass;
    dMassSetParameters(&mass, character_mass, 0, 0, 0, inertia, inertia, inertia, 0, 0, 0);
    dBodySetMass(body_, &mass);
    dBodySetMaxAngularSpeed(body_, 0);
    dBodySetQuaternion(body_, to_ode(glm::angleAxis(glm::half_pi<float>(), glm::vec3(1, 0, 0))).data());
    dGeomSetBody(capsule_, body_);
    physics_.backend.ode.body_id = &OdeWorld::id_of;
    respawn(feet);
  }

  OdeRigid(const OdeRigid&) = delete;
  OdeRigid& operator=(const OdeRigid&) = delete;

  ~OdeRigid() override {
    const auto lock = lock_ode();
    dJointGroupDestroy(joints_);
    dGeomDestroy(capsule_);
  }

  bool is_dynamic() const override { return true; }
  std::optional<glm::vec3> body_velocity() const override { return from_ode(dBodyGetLinearVel(body_)); }
  const Physics& physics() const override { return physics_; }
  std::vector<Pose> loose_poses() const override { return scene_.loose_poses(); }
  glm::vec3 center() const override { return from_ode(dBodyGetPosition(body_)); }
  bool grounded() const override { return ground_.found; }
  glm::vec3 ground_velocity() const override { return ground_.velocity; }
  void set_friction(float coefficient) override { friction_ = coefficient; }

  std::optional<std::size_t> engine_contacts(unwedge::Contact* out, std::size_t capacity) const override {
    if (!stepped_) return std::nullopt;
    return copy_contacts(contacts_, out, capacity);
  }

  void respawn(glm::vec3 feet) override {
    const auto lock = lock_ode();
    place(center_above(feet, size_));
    dBodySetLinearVel(body_, 0, 0, 0);
    ground_ = find_ground(physics_, center(), size_, abilities());
    stepped_ = false;
  }

  void advance(const Command& command, float dt) override {
    const auto lock = lock_ode();
    if (command.displacement != glm::vec3(0.0F)) place(center() + command.displacement);
    const glm::vec3 start = center();
    const glm::vec3 velocity = rigid_velocity(command, ground_, from_ode(dBodyGetLinearVel(body_)).y, abilities());
    dBodySetLinearVel(body_, velocity.x, velocity.y, velocity.z);
    scene_.aim_movers(dt);
    contacts_.clear();
    dSpaceCollide2(capsule_, reinterpret_cast<dGeomID>(scene_.space()), this, [](void* host, dGeomID a, dGeomID b) {
      static_cast<OdeRigid*>(host)->join(a, b, static_cast<OdeRigid*>(host)->friction_);
    });
    scene_.prepare_loose_shapes(dt, [&](dGeomID a, dGeomID b) { join(a, b, loose_friction); });
    // The iterative stepper shuffles its constraints with a global seed, which would tie one run to the one before.
    dRandSetSeed(0);
    dWorldQuickStep(scene_.world(), dt);
    dJointGroupEmpty(joints_);
    contacts_.catch_up(center() - start, dt);
    ground_ = find_ground(physics_, center(), size_, abilities());
    stepped_ = true;
  }

 private:
  void place(glm::vec3 at) { dBodySetPosition(body_, at.x, at.y, at.z); }

  void join(dGeomID a, dGeomID b, float friction) {
    constexpr int most_contacts = 32;
    std::array<dContactGeom, most_contacts> found{};
    const int count = dCollide(a, b, most_contacts, found.data(), sizeof(dContactGeom));
    for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
      dContact contact{};
      contact.surface.mode = dContactApprox1;
      contact.surface.mu = friction;
      contact.geom = found[i];
      dJointAttach(dJointCreateContact(scene_.world(), joints_, &contact), dGeomGetBody(a), dGeomGetBody(b));
      contacts_.add(physics_.backend.ode.geom_contact(found[i]));
    }
  }

  CharacterSize size_;
  OdeWorld scene_;
  dBodyID body_;
  dGeomID capsule_;
  dJointGroupID joints_ = dJointGroupCreate(0);
  PhysicsOf<LockedBackend> physics_{LockedBackend{unwedge::OdeBackend(scene_.space(), capsule_)}};
  Ground ground_;
  unwedge::ContactBuffer contacts_{size_.radius};
  float friction_ = contact_friction;
  bool stepped_ = false;
};

}  // namespace

std::unique_ptr<Host> make_ode_rigid(const std::vector<Shape>& shapes, CharacterSize size, glm::vec3 feet) {
  const auto lock = lock_ode();
  return std::make_unique<OdeRigid>(shapes, size, feet);
}

}  // namespace lab
