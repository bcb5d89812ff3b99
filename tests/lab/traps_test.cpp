// The search for traps finds what is planted, and nothing where nothing is.
#include <unwedge/unstuck.hpp>

#include "command.hpp"
#include "formats/json_out.hpp"
#include "formats/scene_file.hpp"
#include "plane.hpp"
#include "support/catch.hpp"
#include "traps/survey.hpp"
#include "yard.hpp"

using namespace lab;
using namespace lab::test;
using traps::Survey;
using traps::Trap;
using traps::TrapKind;

namespace {

constexpr float half_yard = 5.0F;

void add_quad(Shape& mesh, const std::array<glm::vec3, 4>& corners) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(), corners.begin(), corners.end());
  mesh.triangles.push_back({first, first + 1, first + 2});
  mesh.triangles.push_back({first, first + 2, first + 3});
}

/// A square about the origin, at a height.
struct Ring {
  float half;
  float y;
};

/// Joins the rings from the outside in, and closes the last.
Level level_of(const std::vector<Ring>& rings) {
  Level level = yard(half_yard);
  level.mesh.vertices.clear();
  level.mesh.triangles.clear();
  const auto corner = [](const Ring& ring, std::size_t i) {
    const std::array<glm::vec2, 4> signs{{{-1, -1}, {-1, 1}, {1, 1}, {1, -1}}};
    return in_world(signs[i % 4] * ring.half, ring.y);
  };
  for (std::size_t r = 1; r < rings.size(); ++r) {
    for (std::size_t i = 0; i < 4; ++i) {
      add_quad(level.mesh,
               {corner(rings[r - 1], i), corner(rings[r - 1], i + 1), corner(rings[r], i + 1), corner(rings[r], i)});
    }
  }
  const Ring& last = rings.back();
  add_quad(level.mesh, {corner(last, 0), corner(last, 1), corner(last, 2), corner(last, 3)});
  level.spawns = {{-4, 0.05F, -4}};
  return level;
}

Level walled_with(const std::vector<Ring>& hole) {
  std::vector<Ring> rings{{half_yard, 3}, {half_yard, 0}};
  rings.insert(rings.end(), hole.begin(), hole.end());
  return level_of(rings);
}

Level with_a_pit(float half, float depth) { return walled_with({{half, 0}, {half, -depth}}); }
/// Friction at its walls takes much of a rigid body's jump of 2 m.
Level with_a_shaft() { return with_a_pit(0.45F, 1.5F); }

Character player(float jump_height = 1.0F) {
  Character character;
  character.size = {0.35F, 1.8F};
  character.abilities.jump_speed = std::sqrt(2 * gravity * jump_height);
  return character;
}

Survey survey_of(const Level& level, const Character& character = player(),
                 const std::string& host = reference_host()) {
  return traps::survey_traps({level, character, Setup{host}, 1, 2});
}

/// In centimetres with Z up, and moved 10 m along x.
std::string write_in_other_axes(const ScratchFolder& folder, const Level& level) {
  std::ostringstream obj;
  for (const glm::vec3 v : level.mesh.vertices) {
    obj << "v " << 100 * v.x + 1000 << ' ' << -100 * v.z << ' ' << 100 * v.y << '\n';
  }
  for (const auto& [a, b, c] : level.mesh.triangles) obj << "f " << a + 1 << ' ' << b + 1 << ' ' << c + 1 << '\n';
  folder.write("yard.spawns.json", R"({"format": 1, "spawns": [[600, 400, 5]]})");
  return folder.write("yard.obj", obj.str());
}

Words traps_on(const std::string& file) {
  return {"traps", file, "--z-up", "--units", "cm", "--host", rigid_hosts().front()};
}

}  // namespace

TEST_CASE("traps: a walled floor has none, and is covered") {
  const Survey survey = survey_of(walled_with({}));
  CHECK(survey.traps.empty());
  CHECK(survey.falls.empty());
  const float cell = traps::Grid(player()).cell;
  CHECK(static_cast<float>(survey.places.size()) * cell * cell > 0.8F * 4 * half_yard * half_yard);
}

TEST_CASE("traps: an open edge is a fall, and no trap") {
  const Survey survey = survey_of(level_of({{half_yard, 0}}));
  CHECK(survey.traps.empty());
  CHECK_FALSE(survey.falls.empty());
}

TEST_CASE("traps: a shaft within the jump is a wedge for a rigid body, which the guard frees") {
  const Survey survey = survey_of(with_a_shaft(), player(2.0F), rigid_hosts().front());
  REQUIRE(survey.traps.size() == 1);
  const Trap& trap = survey.traps[0];
  CHECK(trap.kind == TrapKind::wedge);
  CHECK(glm::length(on_plane(trap.place.feet)) < 0.2F);
  CHECK(trap.rise.value_or(0) == Approx(-trap.place.feet.y).margin(0.2));
  CHECK(trap.with_guard.seconds.value_or(9) < 1);
  CHECK(trap.with_guard.seconds_wiggling);
  CHECK_FALSE(trap.with_guard.trapped_after);
}

TEST_CASE("traps: a hole of any width is a pit if it is deeper than the jump, and no rescue leaves it") {
  const float half = GENERATE(0.45F, 2.5F);
  CAPTURE(half);
  const Survey survey = survey_of(with_a_pit(half, 1.5F));
  REQUIRE(survey.traps.size() == 1);
  CHECK(survey.traps[0].kind == TrapKind::pit);
  CHECK(survey.traps[0].rise.value_or(0) == Approx(1.5).margin(0.15));
  CHECK_FALSE(survey.traps[0].freed);
  for (const Trap& trap : survey_of(with_a_pit(half, 1.5F), player(2.0F)).traps) CHECK(trap.kind != TrapKind::pit);
}

TEST_CASE("traps: a hole that the character only just fits is found wherever it lies on the grid") {
  Level level = with_a_pit(0.45F, 1.5F);
  const float aside = GENERATE(0.1F, 0.2F, 0.3F, 0.4F);
  for (glm::vec3& vertex : level.mesh.vertices) vertex.x += aside;
  CHECK(survey_of(level, player(), rigid_hosts().front()).traps.size() == 1);
}

TEST_CASE("traps: a pit that cannot be reached is not listed") {
  CHECK(survey_of(walled_with({{2, 0}, {2, 3}, {1, 3}, {1, -2}})).traps.empty());
}

TEST_CASE("traps: from a pit, the unstuck command gives a place on the floor above") {
  const Level level = GENERATE(with_a_pit(2, 2), walled_with({{1.2F, 0}, {0.02F, -3}}));
  Character character = player();
  character.start = {-4, 0, 0};
  Driver driver(setup_with(Assist::guard), {level.mesh}, character);
  unwedge::Settings settings = unwedge::Settings::player(character.size.radius, character.size.height);
  unwedge::Unstuck unstuck;
  for (int i = 0; i < driver.steps_in(4); ++i) {
    const Step& step = driver.step(walk_toward({0, 0}, driver.feet(), 3));
    unstuck.watch(settings, driver.host().physics(), step.input, step.output);
  }
  REQUIRE(driver.feet().y < -1.5F);
  const glm::vec3 place =
      unstuck.request(settings, driver.host().physics(), driver.host().center()).value_or(driver.feet());
  CHECK(place.y == Approx(character.size.height / 2).margin(0.05));
  CHECK(place.x < -1.2F);
}

TEST_CASE("traps: the results are in the level's axes and unit, and the same on any number of threads") {
  const ScratchFolder folder;
  const Words command = with(traps_on(write_in_other_axes(folder, with_a_pit(1, 1.5F))), {"--json"});
  const Printed printed = run(with(command, {"--threads", "1"}));
  CHECK(printed.exit_code == 0);
  CHECK(printed.out == run(with(command, {"--threads", "3"})).out);
  const Json results = Json::parse(printed.out);
  CHECK(results.at("format") == 1);
  REQUIRE(results.at("traps").size() == 1);
  const Json& trap = results.at("traps").at(0);
  CHECK(trap.at("kind") == "pit");
  CHECK(trap.at("position").at(0).get<float>() == Approx(1000).margin(100));
  CHECK(trap.at("position").at(2).get<float>() == Approx(-150).margin(5));
  CHECK(trap.at("rise").get<float>() == Approx(150).margin(15));
  CHECK(Json::parse(run(with(command, {"--jump-height", "200"})).out).at("traps").empty());
}

TEST_CASE("traps: a wedge that the guard leaves fails the command") {
  const ScratchFolder folder;
  const Words command = with(traps_on(write_in_other_axes(folder, with_a_shaft())), {"--jump-height", "200"});
  CHECK(run(command).exit_code == 0);
  CHECK(run(with(command, {"--set", "enabled.solver=0", "--set", "enabled.monitor=0"})).exit_code == 1);
}

TEST_CASE("traps: a saved wedge holds the bare character and not the guarded one, and the page shows it") {
  const ScratchFolder folder;
  const Words command = with(traps_on(write_in_other_axes(folder, with_a_shaft())), {"--jump-height", "200"});
  run(with(command, {"--scene", folder.path("trap.json"), "--html", folder.path("traps.html")}));
  const Scene scene = read_scene(folder.path("trap.json"));
  CHECK(scene.character.abilities.jump_height() == Approx(2).margin(0.01));
  CHECK(play(scene, {rigid_hosts().front(), Assist::guard}).passed());
  CHECK_FALSE(play(scene, {rigid_hosts().front(), Assist::none}).passed());
  const std::string page = read_text(folder.path("traps.html"), 10);
  CHECK(page.find("<svg", page.find("id=\"trap-0\"")) != std::string::npos);
}

TEST_CASE("traps: input that makes no sense, or would take minutes, is refused by name") {
  const ScratchFolder folder;
  const std::string file = write_in_other_axes(folder, with_a_shaft());
  const auto complaint = [](const Words& words) {
    const Printed printed = run(words);
    return printed.exit_code == 2 ? printed.err : "accepted";
  };
  CHECK(complaint({"traps", file, "--z-up"}).find("too large") != std::string::npos);
  CHECK(complaint(with(traps_on(file), {"--radius", "0.35"})).find("--radius") != std::string::npos);
  CHECK(complaint(with(traps_on(file), {"--scene", folder.path("a.json"), "--only", "5"})).find("no trap 5") !=
        std::string::npos);
}
