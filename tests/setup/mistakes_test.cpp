// Each mistake is made on purpose in real engines. The check must name it soon, and name nothing else.
#include <algorithm>
#include <array>
#include <type_traits>

#include "game.hpp"
#include "lab/fixtures.hpp"
#include "support/catch.hpp"

using namespace lab;
using test::box;
using test::Wiring;
using unwedge::Contact;
using unwedge::Hit;
using unwedge::Input;
using unwedge::Output;
using unwedge::Settings;
using unwedge::SetupMistake;

static_assert(std::is_trivially_copyable_v<unwedge::SetupCheck>);
static_assert(std::is_trivially_copyable_v<unwedge::BasicSetupCheck<double>>);

namespace {

constexpr float play_seconds = 8.0F;

/// Obstacles on a floor. The character walks along x.
struct Course {
  std::vector<Shape> obstacles;
  float speed = 3.0F;
  glm::vec3 start{0.0F};
  bool jumps = false;
};

const Course standing{{}, 0.0F};
const Course open_ground{};
const Course to_a_wall{{box({5, 0, -20}, {6, 4, 20})}};
const Course jumping{{}, 3.0F, glm::vec3(0.0F), true};

/// Posts that catch the character's side, each further in than the last.
Course past_posts() {
  Course course;
  for (const float post : {1.0F, 2.0F, 3.0F, 4.0F, 5.0F}) {
    course.obstacles.push_back(box({4 * post, 0, 0.5F - 0.2F * post}, {4 * post + 0.5F, 3, 3}));
  }
  return course;
}

Course up_a_ramp(float degrees) {
  Shape ramp = box({-10, -0.5F, -10}, {10, 0.5F, 10});
  ramp.rotation = glm::angleAxis(glm::radians(degrees), glm::vec3(0, 0, 1));
  ramp.center = glm::vec3(2, 0, 0) + ramp.rotation * glm::vec3(9, -0.5F, 0);
  return {{ramp}};
}

Course up_terraces(float rise) {
  Course course;
  for (const float step : {1.0F, 2.0F, 3.0F, 4.0F}) {
    course.obstacles.push_back(box({2 * step, 0, -10}, {40, rise * step, 10}));
  }
  return course;
}

std::vector<test::Complaint> complaints_on(const std::string& host, const Course& course, const Wiring& wiring) {
  Scene scene = test::open_floor(play_seconds);
  scene.shapes.insert(scene.shapes.end(), course.obstacles.begin(), course.obstacles.end());
  scene.character.start = course.start;
  Driver driver({host}, scene.shapes, scene.character);
  std::vector<test::Complaint> complaints;
  test::wire_up(driver, wiring, complaints);
  while (driver.time() < play_seconds) driver.step(walk_along({1, 0}, course.speed, course.jumps));
  return complaints;
}

std::vector<std::string> hosts_where(bool (*qualifies)(const Host&)) {
  std::vector<std::string> names;
  for (const std::string& name : host_names()) {
    if (qualifies(*make_host(name, test::open_floor(0).shapes, {}, glm::vec3(0.0F)))) names.push_back(name);
  }
  return names;
}

std::vector<std::string> controllers() {
  return hosts_where([](const Host& host) { return !host.is_dynamic(); });
}

/// `words` must be in the sentence.
void expect(SetupMistake mistake, const char* words, double within_seconds, const Course& course, const Wiring& wiring,
            const std::vector<std::string>& hosts = host_names()) {
  for (const std::string& host : hosts) {
    const std::vector<test::Complaint> complaints = complaints_on(host, course, wiring);
    CAPTURE(host, words, course.speed, course.obstacles.size(), text_of(complaints));
    CHECK((complaints.size() == 1 && complaints[0].mistake == mistake && complaints[0].time <= within_seconds &&
           complaints[0].sentence.find(words) != std::string::npos));
  }
}

Wiring with_settings(std::function<void(Settings&)> change) {
  Wiring wiring;
  wiring.change_settings = std::move(change);
  return wiring;
}

Wiring with_input(std::function<void(Input&, const Physics&)> change) {
  Wiring wiring;
  wiring.change_input = std::move(change);
  return wiring;
}

Wiring with_output(std::function<void(Output&, const Input&)> change) {
  Wiring wiring;
  wiring.change_output = std::move(change);
  return wiring;
}

/// A game with `real` units to the metre whose settings claim `claimed`, and give the capsule in `of_capsule`.
Wiring with_units(float real, float claimed, float of_capsule) {
  Wiring wiring = with_settings([=](Settings& settings) {
    unwedge::World world;
    world.units_per_metre = claimed;
    Settings scaled = Settings::player(settings.radius * of_capsule, settings.height * of_capsule, world);
    scaled.body = settings.body;
    scaled.padding = settings.padding * of_capsule;
    settings = scaled;
  });
  wiring.units_per_metre = real;
  return wiring;
}

}  // namespace

TEST_CASE("the courses draw no complaint from a correct game, in metres or centimetres") {
  for (const std::string& host : host_names()) {
    for (const Course& course :
         {standing, open_ground, jumping, to_a_wall, past_posts(), up_a_ramp(40), up_a_ramp(60), up_terraces(0.28F)}) {
      CAPTURE(host, course.speed, course.obstacles.size());
      CHECK(text_of(complaints_on(host, course, {})) == "");
      CHECK(text_of(complaints_on(host, course, with_units(100, 100, 100))) == "");
    }
  }
}

TEST_CASE("feet passed as the centre") {
  const Wiring wiring = with_input([](Input& in, const Physics&) { in.center.y -= CharacterSize{}.height / 2; });
  for (const Course& course : {standing, to_a_wall}) expect(SetupMistake::center_at_feet, "feet", 2, course, wiring);
}

TEST_CASE("the character's own body is not ignored") {
  Wiring wiring;
  wiring.sees_own_body = true;
  for (const Course& course : {standing, to_a_wall}) expect(SetupMistake::own_body_seen, "own body", 1, course, wiring);
}

TEST_CASE("a height that is not the collider's") {
  for (const float height : {1.0F, 1.8F, 2.3F, 3.0F}) {
    CAPTURE(height);
    expect(SetupMistake::wrong_capsule, "Settings::height", 2.5, to_a_wall,
           with_settings([height](Settings& settings) { settings.height = height; }));
  }
}

TEST_CASE("a radius that is not the collider's") {
  for (const float radius : {0.25F, 0.4F, 0.65F, 1.0F}) {
    CAPTURE(radius);
    expect(SetupMistake::wrong_capsule, "Settings::radius", 3, to_a_wall,
           with_settings([radius](Settings& settings) { settings.radius = radius; }));
  }
}

TEST_CASE("a unit that is not the game's") {
  for (const auto& [real, claimed, of_capsule] : {std::array{100.0F, 1.0F, 100.0F}, std::array{100.0F, 1.0F, 1.0F},
                                                  std::array{1.0F, 100.0F, 100.0F}, std::array{1.0F, 100.0F, 1.0F}}) {
    CAPTURE(real, claimed, of_capsule);
    expect(SetupMistake::wrong_unit, "units_per_metre", 1, open_ground, with_units(real, claimed, of_capsule));
  }
}

TEST_CASE("a controller that keeps more padding than was set") {
  // To the guard, a capsule that is smaller all round is the same as a padding, and every controller can have that.
  const Wiring wiring = with_settings([](Settings& settings) {
    const float missing = settings.padding > settings.skin ? 0.0F : 0.08F;
    settings.padding = 0.0F;
    settings.radius -= missing;
    settings.height -= 2 * missing;
  });
  expect(SetupMistake::padding_too_low, "Settings::padding", 2, to_a_wall, wiring, controllers());
  expect(SetupMistake::padding_too_low, "Settings::padding", 5, standing, wiring, controllers());
}

TEST_CASE("a velocity that was not measured") {
  expect(SetupMistake::velocity_not_measured, "Input::velocity", 2.5, to_a_wall,
         with_input([](Input& in, const Physics&) { in.velocity = in.desired_velocity; }));
  expect(SetupMistake::velocity_not_measured, "Input::velocity", 1, open_ground,
         with_input([](Input& in, const Physics&) { in.velocity = glm::vec3(0.0F); }));
  expect(SetupMistake::velocity_not_measured, "divided by", 1, open_ground,
         with_input([](Input& in, const Physics&) { in.velocity *= in.dt; }));
}

TEST_CASE("a displacement that is never applied") {
  // No engine gets out of a gap that is narrower than the character.
  const Course in_a_slit{{box({-0.7F, 0, -9}, {-0.3F, 3, 9}), box({0.3F, 0, -0.75F}, {1.8F, 2.5F, 0.75F})}, 0.0F};
  const Wiring wiring = with_output([](Output& out, const Input&) { out.displacement = glm::vec3(0.0F); });
  expect(SetupMistake::displacement_not_applied, "Output::displacement", 2, in_a_slit, wiring);
}

TEST_CASE("a velocity or an impulse that is never applied") {
  // A player is turned only as it touches, where the engine would turn it too.
  Wiring ignores = with_output([](Output& out, const Input& in) { out.velocity = in.desired_velocity; });
  ignores.change_settings = [](Settings& settings) { settings.role = unwedge::Role::agent; };
  expect(SetupMistake::velocity_not_applied, "Output::velocity", play_seconds, past_posts(), ignores);
  Course at_a_walk = up_terraces(0.28F);
  at_a_walk.speed = 2;  // A faster body is set on each step by a shift.
  expect(SetupMistake::impulse_not_applied, "Output::impulse", play_seconds, at_a_walk,
         with_output([](Output& out, const Input&) { out.impulse = glm::vec3(0.0F); }),
         hosts_where([](const Host& host) { return host.is_dynamic(); }));
}

TEST_CASE("an up or a gravity that is not the game's") {
  for (const glm::vec3 up : {glm::vec3(0, -1, 0), glm::vec3(0, 0, 1), glm::vec3(-1, 0, 0)}) {
    CAPTURE(up.x, up.y);
    expect(SetupMistake::wrong_up, "World::up", 1, to_a_wall,
           with_settings([up](Settings& settings) { settings.world.up = up; }));
  }
  for (const float pull : {4.0F, 20.0F}) {
    CAPTURE(pull);
    expect(SetupMistake::wrong_gravity, "World::gravity", 3, jumping,
           with_settings([pull](Settings& settings) { settings.world.gravity = pull; }));
  }
}

TEST_CASE("a backend whose answers cannot be true") {
  Wiring wiring;
  const char* words = "cannot be true";
  SECTION("fractions, from rays or from sweeps") {
    words = "fraction";
    wiring.change_hit = [rays = GENERATE(true, false)](Hit& hit, float length, bool is_ray) {
      if (is_ray == rays) hit.distance /= length;
    };
  }
  SECTION("reversed normals, from rays or from sweeps") {
    words = "normals";
    wiring.change_hit = [rays = GENERATE(true, false)](Hit& hit, float, bool is_ray) {
      if (is_ray == rays) hit.normal = -hit.normal;
    };
  }
  SECTION("reversed normals from overlaps") {
    words = "normals";
    wiring.change_contacts = [](std::vector<Contact>& contacts) {
      for (Contact& contact : contacts) contact.normal = -contact.normal;
    };
  }
  SECTION("near misses") { wiring.near_misses = 0.04F; }
  SECTION("depths of metres") {
    wiring.change_contacts = [](std::vector<Contact>& contacts) {
      for (Contact& contact : contacts) contact.depth = 9;
    };
  }
  SECTION("a wall that is metres deep, with no point to belie it") {
    wiring.change_contacts = [](std::vector<Contact>& contacts) { contacts.push_back({{0, 0, 0}, {0, 0, 1}, 9}); };
  }
  expect(SetupMistake::untrue_answers, words, 1, open_ground, wiring);
}

TEST_CASE("a grounded flag that is always true") {
  expect(SetupMistake::grounded_in_the_air, "flies", 3, jumping,
         with_input([](Input& in, const Physics&) { in.grounded = true; }));
}

TEST_CASE("a controller with a padding may rest some way beyond it") {
  const Wiring wiring = with_settings([](Settings& settings) {
    const float missing = 0.12F - settings.padding;
    settings.padding = 0.05F;
    settings.radius -= missing;
    settings.height -= 2 * missing;
  });
  for (const std::string& host : controllers()) {
    CAPTURE(host);
    CHECK(text_of(complaints_on(host, {to_a_wall.obstacles, 1.0F}, wiring)) == "");
  }
}

TEST_CASE("with one contact for a whole mesh, a crease is still ground") {
  Wiring wiring = with_input([](Input& in, const Physics&) { in.grounded = true; });
  wiring.change_contacts = [](std::vector<Contact>& contacts) {
    std::sort(contacts.begin(), contacts.end(), [](const Contact& a, const Contact& b) { return a.depth > b.depth; });
    contacts.resize(std::min<std::size_t>(contacts.size(), 1));
  };
  Course crease = up_a_ramp(50);
  Shape other_side = crease.obstacles[0];
  other_side.rotation = glm::inverse(other_side.rotation);
  other_side.center.x = 4 - other_side.center.x;
  crease.obstacles.push_back(other_side);
  crease.start = {2, 0.45F, 0};
  crease.speed = 0.6F;
  for (const std::string& host : controllers()) {
    CAPTURE(host);
    CHECK(text_of(complaints_on(host, crease, wiring)) == "");
  }
}

TEST_CASE("a grounded flag that flickers") {
  for (const int period : {2, 10}) {
    CAPTURE(period);
    const Wiring wiring = with_input([period, step = 0](Input& in, const Physics&) mutable {
      if (++step % period == 0) in.grounded = false;
    });
    for (const Course& course : {standing, open_ground}) {
      expect(SetupMistake::grounded_flickers, "down", 0.4 * period, course, wiring);
    }
  }
}

TEST_CASE("a grounded flag that is true on any slope") {
  const Wiring wiring = with_input([](Input& in, const Physics& physics) {
    std::array<unwedge::Contact, 1> contact;
    const glm::vec3 foot = in.center - glm::vec3(0, 0.5F, 0);
    in.grounded = physics.overlap_capsule({foot, foot, 0.6F}, unwedge::all_layers, contact.data(), contact.size()) > 0;
  });
  Course dropped_on_it = up_a_ramp(60);
  dropped_on_it.start = {8, 11.1F, 0};
  for (const float speed : {0.0F, 3.0F}) {
    dropped_on_it.speed = speed;
    expect(SetupMistake::grounded_on_steep_face, "too steep", 2, dropped_on_it, wiring);
  }
}

TEST_CASE("a controller that climbs more than step_height") {
  const Wiring wiring = with_settings([](Settings& settings) {
    settings.step_height = 0.05F;
    // Bullet's controller sinks into a step before it climbs it. The guard takes this one for a wall, and would stop
    // it.
    settings.enabled.solver = false;
  });
  expect(SetupMistake::step_height_too_low, "Settings::step_height", 3, up_terraces(0.3F), wiring, controllers());
  // In its default climbing mode, PhysX takes steps that are well above its step offset.
  const std::vector<std::string> padded =
      hosts_where([](const Host& host) { return host.padding() > Settings{}.skin; });
  expect(SetupMistake::step_height_too_low, "Settings::step_height", 3, up_terraces(0.55F), {}, padded);
}

TEST_CASE("a character that climbs more than max_slope") {
  expect(SetupMistake::max_slope_too_low, "Settings::max_slope", 2, up_a_ramp(40),
         with_settings([](Settings& settings) { settings.max_slope = glm::radians(30.0F); }));
}
