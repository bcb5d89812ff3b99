// Bullet's character controller falls into a crevice between two steep slopes. It finds no ground there, and sinks
// through the level. The guard tells the game that the slopes hold it up, so the player can jump out.
#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletDynamicsCommon.h>

#include <array>
#include <cstdio>
#include <unwedge/backends/bullet.hpp>
#include <unwedge/unwedge.hpp>

namespace {

constexpr btScalar facing = 1.0F;  // Radians about the upright.

glm::vec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
btVector3 to_bullet(glm::vec3 v) { return {v.x, v.y, v.z}; }

/// Returns the character's pose after four seconds.
btTransform play(bool guarded) {
  // Two banks whose tops are at y = 0, with a groove of 70 degrees between them.
  btConvexHullShape bank;
  for (const btScalar z : {-9.0F, 9.0F}) {
    for (const btVector3& corner : {btVector3(0, -1.5F, z), btVector3(0.55F, 0, z), btVector3(30, 0, z)})
      bank.addPoint(corner);
  }
  bank.setMargin(0.005F);
  bank.recalcLocalAabb();
  std::array<btCollisionObject, 2> banks;
  banks[1].setWorldTransform(btTransform(btQuaternion({0, 1, 0}, SIMD_PI)));

  btCapsuleShape capsule(0.5F, 1.0F);
  btPairCachingGhostObject ghost;
  ghost.setCollisionShape(&capsule);
  ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
  btKinematicCharacterController controller(&ghost, &capsule, 0.3F, {0, 1, 0});
  controller.setGravity({0, -9.81F, 0});
  ghost.setWorldTransform(btTransform(btQuaternion({0, 1, 0}, facing), {0, 1.2F, 0}));  // The controller has turned it.

  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  btGhostPairCallback ghost_pairs;
  btDbvtBroadphase broadphase;
  broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs);
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
  world.getDispatchInfo().m_allowedCcdPenetration = 0.0001F;
  for (btCollisionObject& object : banks) {
    object.setCollisionShape(&bank);
    world.addCollisionObject(&object);
  }
  world.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::AllFilter);
  world.addAction(&controller);

  // [setup]
  const unwedge::BulletBackend physics(world, &ghost);
  unwedge::Guard guard{unwedge::Settings::player(0.5F, 2.0F)};
  // [/setup]
  if (!guarded) guard.settings.enabled = {false, false, false, false};

  constexpr float dt = 1.0F / 60;
  glm::vec3 velocity(0.0F);
  for (int frame = 0; frame < 240; ++frame) {
    const bool escaping = frame >= 90;  // The player lands, and then runs and jumps.
    // [loop]
    unwedge::Input in;
    in.center = from_bullet(ghost.getWorldTransform().getOrigin());
    in.desired_velocity = {escaping ? 5.0F : 0.0F, 0, 0};
    in.velocity = velocity;
    in.grounded = controller.onGround();
    in.dt = dt;
    const unwedge::Output out = guard.step(physics, in);

    const glm::vec3 start = in.center + out.displacement;
    ghost.getWorldTransform().setOrigin(to_bullet(start));  // `warp` would also reset the rotation.
    controller.setWalkDirection(to_bullet(out.velocity * dt));
    controller.setFallSpeed(out.supported ? 0.0F : 55.0F);
    if (out.impulse.y > 0) controller.jump(to_bullet(out.impulse));
    if (escaping && (in.grounded || out.supported)) controller.jump({0, 4, 0});
    world.stepSimulation(dt, 0);
    velocity = (from_bullet(ghost.getWorldTransform().getOrigin()) - start) / dt;
    // [/loop]
  }
  return ghost.getWorldTransform();
}

bool got_out(const char* name, const btTransform& pose) {
  const glm::vec3 center = from_bullet(pose.getOrigin());
  const bool out = center.x > 2 && center.y > 0.9F;
  std::printf("%-8s ends at x = %5.2f, y = %5.2f: %s\n", name, double{center.x}, double{center.y},
              out ? "free" : "lost");
  return out;
}

}  // namespace

int main() {
  const bool bare = got_out("bare", play(false));
  const btTransform end = play(true);
  const bool guarded = got_out("guarded", end);
  const bool kept_facing = btFabs(end.getRotation().getAngle() - facing) < 0.001F;
  return guarded && kept_facing && !bare ? 0 : 1;
}
