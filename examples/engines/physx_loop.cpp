// PhysX's character controller is spawned between a wall and a crate, in a gap narrower than itself. Each pushes it
// into the other, so it stays in both. The guard shifts it to the nearest free place.
#include <PxPhysicsAPI.h>

#include <cstdio>
#include <unwedge/backends/physx.hpp>
#include <unwedge/unwedge.hpp>

using namespace physx;

namespace {

glm::vec3 from_physx(const PxVec3& v) { return {v.x, v.y, v.z}; }
PxVec3 to_physx(glm::vec3 v) { return {v.x, v.y, v.z}; }

/// Returns how deep the character is in geometry after two seconds.
float play(PxPhysics& sdk, bool guarded) {
  PxDefaultCpuDispatcher* dispatcher = PxDefaultCpuDispatcherCreate(0);
  PxSceneDesc description(sdk.getTolerancesScale());
  description.cpuDispatcher = dispatcher;
  description.filterShader = PxDefaultSimulationFilterShader;
  PxScene* scene = sdk.createScene(description);
  PxMaterial* material = sdk.createMaterial(0.6F, 0.6F, 0);
  const auto add_box = [&](const PxVec3& center, const PxVec3& half) {
    scene->addActor(*PxCreateStatic(sdk, PxTransform(center), PxBoxGeometry(half), *material));
  };
  add_box({0, -0.5F, 0}, {20, 0.5F, 20});
  add_box({-0.5F, 1.5F, 0}, {0.2F, 1.5F, 9});
  add_box({1.05F, 1.25F, 0}, {0.75F, 1.25F, 0.75F});

  PxCapsuleControllerDesc capsule;
  capsule.position = {0, 1.08, 0.1};
  capsule.radius = 0.5F;
  capsule.height = 1.0F;  // Between the centres of the caps.
  capsule.contactOffset = 0.08F;
  capsule.stepOffset = 0.3F;
  capsule.material = material;
  PxControllerManager* manager = PxCreateControllerManager(*scene);
  PxController* controller = manager->createController(capsule);

  // [setup]
  const unwedge::PhysXBackend physics(*scene, *controller, manager);
  unwedge::Motor motor{unwedge::Settings::player(0.5F, 2.0F), unwedge::Drive::displacement};
  motor.guard.settings.padding = controller->getContactOffset();
  // [/setup]
  if (!guarded) motor.guard.settings.enabled = {false, false, false, false};

  constexpr float dt = 1.0F / 60;
  const glm::vec3 stick(0.0F);  // The player does nothing.
  for (int frame = 0; frame < 120; ++frame) {
    // [loop]
    const glm::vec3 center = from_physx(toVec3(controller->getPosition()));
    const unwedge::Move move = motor.step(physics, {center, stick * 5.0F, dt});
    if (move.start != center) controller->setPosition({move.start.x, move.start.y, move.start.z});
    controller->move(to_physx(move.motion), 0, dt, physics.filters);
    // [/loop]
    scene->simulate(dt);
    scene->fetchResults(true);
  }

  const glm::vec3 center = from_physx(toVec3(controller->getPosition()));
  const glm::vec3 half_axis(0, 0.5F, 0);
  unwedge::Contact deepest;
  physics.overlap_capsule({center - half_axis, center + half_axis, 0.5F}, unwedge::all_layers, &deepest, 1);
  manager->release();
  scene->release();
  dispatcher->release();
  return deepest.depth;
}

bool got_out(const char* name, float depth) {
  const bool out = depth < 0.05F;
  std::printf("%-8s ends %.2f m deep in geometry: %s\n", name, double{depth}, out ? "free" : "stuck");
  return out;
}

}  // namespace

int main() {
  PxDefaultAllocator allocator;
  PxDefaultErrorCallback errors;
  PxFoundation* foundation = PxCreateFoundation(PX_PHYSICS_VERSION, allocator, errors);
  PxPhysics* sdk = PxCreatePhysics(PX_PHYSICS_VERSION, *foundation, PxTolerancesScale());
  const bool bare = got_out("bare", play(*sdk, false));
  const bool guarded = got_out("guarded", play(*sdk, true));
  sdk->release();
  foundation->release();
  return guarded && !bare ? 0 : 1;
}
