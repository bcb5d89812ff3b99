#include <algorithm>
#include <cmath>
#include <set>

#include "cli/tables.hpp"
#include "command.hpp"
#include "formats/results_json.hpp"
#include "formats/scene_file.hpp"
#include "plane.hpp"
#include "support/vectors.hpp"
#include "yard.hpp"

using namespace lab;
using namespace lab::test;
using unwedge::Output;

namespace {

/// From the origin along +x.
Move dash(float speed) {
  Move move;
  move.speed = speed;
  return move;
}

void stop(int /*step*/, Output& out) { out.velocity = glm::vec3(0); }

MovesResult moves_with(const Level& level, const std::vector<Move>& moves, const Cheat& cheat,
                       const std::string& host = reference_host(), const MoveObserver& observer = {}) {
  Driver driver({host}, {level.mesh}, mover(level.spawns.at(0)));
  driver.set_assist(Assist::guard, std::make_unique<Cheater>(cheat));
  return run_moves(level, moves, driver, observer);
}

/// Keeps the bare run's last feet.
MoveObserver noting_bare_end(glm::vec3& end) {
  return [&end](std::size_t /*move*/, Assist assist, const Step& step) {
    if (assist == Assist::none) end = step.feet;
  };
}

/// It rises along +x from x = 1.
Shape ramp(float degrees) {
  Shape slab = box({-10, -0.5F, -5}, {10, 0.5F, 5});
  slab.rotation = glm::angleAxis(glm::radians(degrees), glm::vec3(0, 0, 1));
  slab.center = glm::vec3(1, 0, 0) + slab.rotation * glm::vec3(10, -0.5F, 0);
  return slab;
}

Words moves_on_rubble() { return {"moves", rubble(), "--assist=guard", "--host", reference_host()}; }

}  // namespace

TEST_CASE("help that changes nothing loses, gains and alters nothing") {
  const Level level = read_level(rubble());
  const MovesResult result = moves_with(level, find_moves(level, 1, 30), {});
  CHECK(result.moves == 30);
  CHECK(result.compared > 20);
  CHECK(result.lost.empty());
  CHECK(result.gained == 0);
  CHECK(result.rough_helped == result.rough_bare);
  CHECK(result.altered_share() == 0);
}

TEST_CASE("a move is lost once the help costs half a metre") {
  const Cheat slow = [](int /*step*/, Output& out) { out.velocity *= 0.9F; };
  const MovesResult result = moves_with(yard(20), {dash(4), dash(6)}, slow, GENERATE(from_range(host_names())));
  REQUIRE(result.lost.size() == 1);
  CHECK(result.lost[0].index == 1);
  CHECK(result.lost[0].bare_progress == Approx(6).margin(0.2));
  CHECK(result.lost[0].helped_progress == Approx(5.4).margin(0.2));
  CHECK(result.altered_share() == 1);
}

TEST_CASE("stopping at a wall loses nothing, and going round it gains") {
  const Level level = yard(20, {box({0.7F, 0, -9}, {1, 3, 0.1F})});
  const MovesResult stopped = moves_with(level, {dash(4)}, stop);
  CHECK(stopped.compared == 1);
  CHECK(stopped.lost.empty());
  CHECK(stopped.gained == 0);
  CHECK(moves_with(level, {dash(4)}, [](int /*step*/, Output& out) { out.velocity.z = out.velocity.x; }).gained == 1);
}

TEST_CASE("progress is measured along the mean heading of a turn") {
  Move turn = dash(9);
  turn.heading = 2;
  turn.turn_rate = 0.75F;
  const double chord = 2 * 9 / 0.75 * std::sin(0.75 / 2);
  CHECK(moves_with(yard(20), {turn}, stop).lost.at(0).bare_progress == Approx(chord).margin(0.15));
}

TEST_CASE("a move that chance decides is not compared") {
  // Somewhere in this row of moves, a centimetre decides whether the end of the wall holds the body.
  std::vector<Move> row(40, dash(9));
  for (std::size_t i = 0; i < row.size(); ++i) row[i].from.z = 0.01F * static_cast<float>(i);
  const MovesResult result = moves_with(yard(20, {box({3, 0, -9}, {4, 3, 0})}), row, stop);
  CHECK(result.moves == row.size());
  CHECK(result.compared < row.size());
  CHECK(result.lost.size() == result.compared);
  CHECK(moves_with(yard(20), row, stop).compared == row.size());
}

TEST_CASE("a move is not lost if the bare body climbed what it should not") {
  CHECK(moves_with(yard(20, {ramp(15)}), {dash(6)}, stop).lost.size() == 1);
  Move jump = dash(6);
  jump.jump_at = 0.1F;
  CHECK(moves_with(yard(20), {jump}, stop).lost.size() == 1);

  glm::vec3 end(0);
  const MovesResult steep = moves_with(yard(20, {ramp(50)}), {dash(9)}, stop, reference_host(), noting_bare_end(end));
  REQUIRE(end.y > 1);
  CHECK(steep.compared == 1);
  CHECK(steep.lost.empty());
}

TEST_CASE("a move is not lost if the bare controller went through geometry, and ending in it is rough") {
  const std::string host = "bullet-kinematic";  // It puts up with a shallow overlap.
  if (!is_chosen(host, host_names())) return;
  const auto along_a_wall = [&](float depth) {
    glm::vec3 end(0);
    const Level level = yard(20, {box({-9, 0, mover_size.radius - depth}, {9, 3, 2})});
    MovesResult result = moves_with(level, {dash(4)}, stop, host, noting_bare_end(end));
    REQUIRE(end.x > 1);
    return result;
  };
  CHECK(along_a_wall(0.02F).lost.size() == 1);
  CHECK(along_a_wall(0.02F).rough_bare == 0);
  CHECK(along_a_wall(0.1F).lost.empty());
  CHECK(along_a_wall(0.1F).rough_bare == 1);
}

TEST_CASE("four reversals are rough, unless they are slow") {
  const auto rough = [](int reversals, float speed) {
    const Cheat shake = [=](int step, Output& out) {
      out.velocity *= std::min(step / 10, reversals) % 2 == 0 ? 1 : -1;
    };
    const MovesResult result = moves_with(yard(20), {dash(speed)}, shake);
    CHECK(result.rough_bare == 0);
    return result.rough_helped;
  };
  CHECK(rough(3, 4) == 0);
  CHECK(rough(4, 4) == 1);
  CHECK(rough(4, 0.15F) == 0);
}

TEST_CASE("moves depend on the seed alone, and have every speed, turns and jumps") {
  const Level level = yard(50);
  const std::vector<Move> moves = find_moves(level, 1, 300);
  std::set<float> speeds;
  for (const Move& move : moves) speeds.insert(move.speed);
  CHECK(speeds == std::set<float>{1.5F, 4, 6, 9});
  CHECK(std::count_if(moves.begin(), moves.end(), [](const Move& move) { return move.turn_rate != 0; }) ==
        Approx(150).margin(25));
  CHECK(std::count_if(moves.begin(), moves.end(), [](const Move& move) { return move.jump_at.has_value(); }) ==
        Approx(100).margin(25));
  CHECK(find_moves(level, 1, 5).at(4).from == moves[4].from);
  CHECK(find_moves(level, 2, 5).at(4).from != moves[4].from);
}

TEST_CASE("lost moves are listed in the table and in JSON") {
  Move jump = dash(6);
  jump.jump_at = 0.25F;
  const std::vector<MovesRun> runs{{"yard", setup_with(Assist::guard), moves_with(yard(20), {dash(0.1F), jump}, stop)}};
  std::ostringstream table;
  print_table(table, runs, false);
  CHECK_THAT(table.str(), ContainsSubstring("LOST yard on " + reference_host() + " (guard): move 1 from"));
  CHECK_THAT(table.str(), ContainsSubstring("at 6 m/s with a jump made 0.00 m"));

  const Field json = Field::parse(results_json(runs, 1), "results").at("runs").at(0);
  CHECK(json.at("compared").number(0, 9) == 2);
  CHECK(json.at("lost").number(0, 9) == 1);
  CHECK(json.at("lost_moves").at(0).at("index").number(0, 9) == 1);
  CHECK(json.at("lost_moves").at(0).at("jump_at").number(0, 9) == 0.25F);
}

TEST_CASE("--only counts and logs one move, exactly as it goes in the whole run") {
  const std::string whole = run(with(moves_on_rubble(), {"--count=4", "--log"})).out;
  const std::string one = run(with(moves_on_rubble(), {"--only=2", "--log"})).out;
  CHECK(step_lines(one) == 120);
  CHECK_THAT(one, ContainsSubstring("# rubble, move 2 on " + reference_host() + " (none)"));
  CHECK_THAT(whole, ContainsSubstring(one.substr(0, one.find("\nlevel"))));

  const Printed json = run(with(moves_on_rubble(), {"--only=2", "--json"}));
  CHECK(json.exit_code == 0);
  Field::parse(json.out, "results").require_format(1);
  CHECK(first_run(json).at("moves").number(0, 9) == 1);
}

TEST_CASE("a saved move plays as it did on the level, and fails if the character is stopped") {
  const Level level = read_level(rubble());
  const std::vector<Move> moves = find_moves(level, 1, 8);
  const MovesResult stopped = moves_with(level, moves, stop);
  const LostMove& lost = stopped.lost.at(stopped.lost.size() - 1);
  glm::vec3 end(0);
  moves_with(level, {lost.move}, {}, reference_host(), noting_bare_end(end));

  const ScratchFolder folder;
  const Words more{"--only", std::to_string(lost.index), "--set=ray_count=6", "--scene", folder.path("move.json"),
                   "--svg",  folder.path("move.svg")};
  REQUIRE(run(with(moves_on_rubble(), more)).exit_code == 0);
  const Scene scene = read_scenes({folder.path("move.json")}).at(0);
  CHECK(glm::distance(scene.script.back().expect.reach.value(), end) < 0.1F);
  CHECK(scene.shapes.at(0).triangles.size() < level.mesh.triangles.size());
  CHECK(scene.character.choices.named.at("ray_count") == 6);
  CHECK(failures(scene).empty());
  CHECK_THAT(failures(scene, stop), ContainsSubstring("reach"));
  CHECK_THAT(read_text(folder.path("move.svg"), 64), ContainsSubstring(scene.name));
}

TEST_CASE("a thumb rolls the stick along the same curve at any rate, and sometimes lets it go") {
  int released = 0;
  for (std::size_t index = 0; index < 20; ++index) {
    const std::vector<glm::vec2> slow = thumb_on_stick(1, 7, index, 30);
    const std::vector<glm::vec2> fast = thumb_on_stick(1, 7, index, 240);
    REQUIRE(slow.size() == 180);
    REQUIRE(fast.size() == 1440);
    for (std::size_t i = 0; i < slow.size(); ++i) CHECK(glm::distance(slow[i], fast[8 * i]) < 1e-4F);
    for (std::size_t i = 1; i < fast.size(); ++i) {
      released += fast[i - 1] == glm::vec2(0) && fast[i] != glm::vec2(0) ? 1 : 0;
      if (fast[i - 1] != glm::vec2(0)) CHECK(glm::distance(fast[i - 1], fast[i]) < 0.2F);
    }
  }
  CHECK(released > 3);
}
