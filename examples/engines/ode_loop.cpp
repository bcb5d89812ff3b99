// A rigid body in ODE falls into a crevice between two steep slopes. It never finds ground there, so it can never
// jump out. The guard tells the game that the slopes hold it up.
#include <ode/ode.h>

#include <array>
#include <cstdio>
#include <glm/trigonometric.hpp>
#include <unwedge/backends/contact_buffer.hpp>
#include <unwedge/backends/ode.hpp>
#include <unwedge/unwedge.hpp>

namespace {

glm::vec3 from_ode(const dReal* v) { return glm::vec3(glm::vec<3, dReal>(v[0], v[1], v[2])); }

void add_box(dSpaceID space, glm::vec3 center, glm::vec3 size, float roll) {
  dGeomID box = dCreateBox(space, size.x, size.y, size.z);
  std::array<dReal, 12> turn{};
  dRFromAxisAndAngle(turn.data(), 0, 0, 1, roll);
  dGeomSetRotation(box, turn.data());
  dGeomSetPosition(box, center.x, center.y, center.z);
}

struct Game {
  dWorldID world = dWorldCreate();
  dSpaceID space = dSimpleSpaceCreate(nullptr);
  dJointGroupID joints = dJointGroupCreate(0);
  dBodyID body = dBodyCreate(world);
  dGeomID capsule = dCreateCapsule(space, 0.5, 1.0);
  unwedge::OdeBackend physics{space, capsule};
  unwedge::ContactBuffer contacts{0.5F};
};

void on_near(void* data, dGeomID a, dGeomID b) {
  Game& game = *static_cast<Game*>(data);
  if (a != game.capsule && b != game.capsule) return;
  dContact contact{};
  if (dCollide(a, b, 1, &contact.geom, sizeof(contact)) == 0) return;
  contact.surface.mode = dContactApprox1;
  contact.surface.mu = dReal(0.6);
  dJointAttach(dJointCreateContact(game.world, game.joints, &contact), dGeomGetBody(a), dGeomGetBody(b));
  game.contacts.add(game.physics.geom_contact(contact.geom));
}

void build(Game& game) {
  dWorldSetGravity(game.world, 0, dReal(-9.81), 0);
  dWorldSetContactSurfaceLayer(game.world, dReal(0.001));
  // Two banks whose tops are at y = 0, with a groove of 70 degrees between them.
  for (const float side : {-1.0F, 1.0F}) {
    add_box(game.space, {side * 0.2F, -1.26F, 0}, {2.6F, 0.2F, 16}, side * glm::radians(70.0F));
    add_box(game.space, {side * 15.55F, -0.05F, 0}, {30, 0.1F, 16}, 0);
  }
  dMass mass;
  dMassSetSphereTotal(&mass, 80, 1000);  // So wide a mass that no contact turns it.
  dBodySetMass(game.body, &mass);
  dGeomSetBody(game.capsule, game.body);
  std::array<dReal, 12> upright{};
  dRFromZAxis(upright.data(), 0, 1, 0);
  dBodySetRotation(game.body, upright.data());
  dBodySetPosition(game.body, 0, dReal(1.2), 0);
}

/// Returns where the character's centre is after four seconds.
glm::vec3 play(bool guarded) {
  Game game;
  build(game);
  unwedge::Motor motor{unwedge::Settings::player(0.5F, 2.0F), unwedge::Drive::rigid_body};
  if (!guarded) motor.guard.settings.enabled = {false, false, false, false};

  constexpr float dt = 1.0F / 60;
  for (int frame = 0; frame < 240; ++frame) {
    const bool escaping = frame >= 90;  // The player lands, and then runs and jumps.
    const glm::vec3 wanted(escaping ? 5.0F : 0.0F, 0, 0);
    const float jump_speed = escaping ? 5.0F : 0.0F;
    unwedge::MoveInput input{from_ode(dBodyGetPosition(game.body)), wanted, dt, jump_speed};
    input.body_velocity = from_ode(dBodyGetLinearVel(game.body));
    input.contacts = game.contacts.data();  // Optional: it saves a query.
    input.contact_count = game.contacts.size();
    const unwedge::Move move = motor.step(game.physics, input);
    dBodySetPosition(game.body, move.start.x, move.start.y, move.start.z);
    dBodySetLinearVel(game.body, move.velocity.x, move.velocity.y, move.velocity.z);

    game.contacts.clear();
    dSpaceCollide(game.space, &game, &on_near);
    dWorldQuickStep(game.world, dt);
    dJointGroupEmpty(game.joints);
    game.contacts.catch_up(from_ode(dBodyGetPosition(game.body)) - move.start, dt);
  }
  const glm::vec3 end = from_ode(dBodyGetPosition(game.body));
  dJointGroupDestroy(game.joints);
  dSpaceDestroy(game.space);
  dWorldDestroy(game.world);
  return end;
}

bool got_out(const char* name, glm::vec3 center) {
  const bool out = center.x > 2 && center.y > 0.9F;
  std::printf("%-8s ends at x = %5.2f, y = %5.2f: %s\n", name, double{center.x}, double{center.y},
              out ? "free" : "stuck");
  return out;
}

}  // namespace

int main() {
  dInitODE();
  const bool bare = got_out("bare", play(false));
  const bool guarded = got_out("guarded", play(true));
  dCloseODE();
  return guarded && !bare ? 0 : 1;
}
