// Agents that meet other characters where there is no room to pass.
#include "fixtures.hpp"
#include "hosts/shared_world.hpp"
#include "support/catch.hpp"

using namespace lab;
using glm::vec3;
using test::box;

namespace {

constexpr float speed = 3.5F;

struct Member {
  Driver driver;
  std::optional<glm::vec2> goal;
  bool gave_up = false;
  float lowest = 0;
};

struct Crowd {
  std::vector<Shape> shapes;
  Setup setup;
  std::unique_ptr<SharedWorld> world = make_jolt_shared_world(shapes, 2, true);
  std::vector<Member> members{};

  void add(vec3 feet, std::optional<glm::vec2> goal) {
    const Character character{{0.35F, 1.8F}, speed, Role::npc, feet, {}};
    auto host = world->add_character(character.size, feet, setup.host == "jolt-rigid");
    members.push_back({Driver(setup, shapes, character, std::move(host)), goal});
  }

  void play(float seconds) {
    for (int left = members.front().driver.steps_in(seconds); left > 0; --left) {
      for (Member& each : members) {
        const Intent intent = each.goal ? walk_toward(*each.goal, each.driver.feet(), speed) : Intent{};
        each.driver.begin_step(intent.distance_to_goal < reach_radius ? Intent{} : intent);
      }
      world->finish_step(members.front().driver.dt());
      for (Member& each : members) {
        const Step& step = each.driver.finish_step();
        each.gave_up = each.gave_up || step.output.outcome == unwedge::Outcome::gave_up;
        each.lowest = std::min(each.lowest, step.feet.y);
      }
    }
  }
};

}  // namespace

TEST_CASE("an agent gives up on a door in which somebody stands") {
  const float aside = GENERATE(0.0F, 0.07F, -0.1F);
  Crowd crowd{
      {box({-40, -1, -40}, {40, 0, 40}), box({-0.1F, 0, -40}, {0.1F, 3, -0.6F}), box({-0.1F, 0, 0.6F}, {0.1F, 3, 40})},
      Setup{"jolt-virtual"}};
  crowd.add({-3, 0, 0.3F}, glm::vec2(3, 0));
  crowd.add({0, 0, aside}, std::nullopt);
  crowd.play(40);
  CHECK(crowd.members[0].gave_up);
}

TEST_CASE("agents that meet on a narrow bridge do not give way over its edge") {
  Setup setup{GENERATE("jolt-virtual", "jolt-rigid")};
  setup.inertia = GENERATE(false, true);
  const float aside = GENERATE(0.0F, 0.04F, 0.09F);
  CAPTURE(setup.host, setup.inertia, aside);
  Crowd crowd{{box({-40, -1, -40}, {-4, 0, 40}), box({4, -1, -40}, {40, 0, 40}), box({-4, -1, -0.5F}, {4, 0, 0.5F})},
              setup};
  crowd.add({-6, 0, aside}, glm::vec2(8, 0));
  crowd.add({6.3F, 0, 0}, glm::vec2(-8, 0));
  crowd.play(20);
  for (const Member& each : crowd.members) CHECK(each.lowest > -0.5F);
}
