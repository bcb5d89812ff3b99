#include "formats/scene_file.hpp"

#include <unwedge/settings.hpp>

#include "fixtures.hpp"
#include "formats/limits.hpp"
#include "support/vectors.hpp"

using namespace lab;
using namespace lab::test;

namespace {

constexpr const char* every_key = R"({
  "format": 1, "name": "all", "family": "test", "about": "Has \"quotes\" & <tags>.",
  "character": {"radius": 0.4, "height": 1.8, "speed": 4, "role": "npc", "start": [1, 2, 3],
                "jump_speed": 5, "step_height": 0.4, "slope_limit": 50},
  "settings": {"allow_displacement": false, "max_hop_height": 0.25, "on_crush": "report"},
  "shapes": [
    {"type": "box", "center": [0, -0.5, 0], "half": [9, 0.5, 8], "rotation": [0, 0.6, 0, 0.8],
     "spin": [0, 1.5, 0], "pivot": [4, 0, 5], "seconds": 3},
    {"type": "sphere", "center": [5, 1, 0], "radius": 0.75, "velocity": [-1, 0, 0], "seconds": 2},
    {"type": "mesh", "vertices": [[0, 0, 0], [0, 0, 1], [1, 0, 0]], "triangles": [[0, 1, 2]]}
  ],
  "script": [
    {"seconds": 1.5, "move": [1, 0.1], "speed": 2.5, "jump": true,
     "expect": {"rest": true, "clear": true, "untouched": true, "calm": true, "below": 0.2, "outcome": "gave_up"}},
    {"seconds": 2, "toward": [4, 6], "expect": {"reach": [4, 0, 6], "avoid": [7, 8, 9]}}
  ],
  "bounds": {"bottom": -0.15, "top": 2.35}
})";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  REQUIRE_THAT(text, ContainsSubstring(from));
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string refusal_of(const std::string& text) {
  return refusal([&] { parse_scene(text, "my.json"); });
}

struct Mistake {
  const char* right;
  const char* wrong;
  const char* message;
};

}  // namespace

TEST_CASE("every key is read, and survives being written") {
  const Scene first = parse_scene(every_key, "my.json");
  const Scene scene = GENERATE(true, false) ? first : parse_scene(scene_text(first), "copy.json");

  CHECK(scene.name + scene.family + scene.about == "alltestHas \"quotes\" & <tags>.");
  const Character& character = scene.character;
  CHECK(glm::vec3(character.size.radius, character.size.height, character.speed) == glm::vec3(0.4F, 1.8F, 4));
  CHECK(character.role == Role::npc);
  CHECK(character.start == glm::vec3(1, 2, 3));
  const Abilities& abilities = character.abilities;
  CHECK(glm::vec3(abilities.jump_speed, abilities.step_height, abilities.slope_limit_degrees) ==
        glm::vec3(5, 0.4F, 50));
  CHECK(character.choices.named ==
        std::map<std::string, double>{{"allow_displacement", 0}, {"max_hop_height", 0.25}, {"on_crush", 1}});

  REQUIRE(scene.shapes.size() == 3);
  CHECK(scene.shapes[0].half == glm::vec3(9, 0.5F, 8));
  CHECK(scene.shapes[0].rotation * glm::vec3(1, 0, 0) == About(0.28, 0, -0.96));
  CHECK(scene.shapes[0].spin == glm::vec3(0, 1.5F, 0));
  CHECK(scene.shapes[0].pivot == glm::vec3(4, 0, 5));
  CHECK(scene.shapes[1].radius == 0.75F);
  CHECK(pose_at(scene.shapes[1], 9).position == glm::vec3(3, 1, 0));
  CHECK(scene.shapes[2].vertices.at(scene.shapes[2].triangles.at(0)[1]) == glm::vec3(0, 0, 1));

  REQUIRE(scene.script.size() == 2);
  const Phase& phase = scene.script[0];
  CHECK((phase.seconds == 1.5F && phase.move == glm::vec2(1, 0.1F) && phase.speed == 2.5F && phase.jump));
  CHECK((phase.expect.rest && phase.expect.clear && phase.expect.untouched && phase.expect.calm &&
         phase.expect.below == 0.2F));
  CHECK(phase.expect.outcome == unwedge::Outcome::gave_up);
  CHECK(scene.script[1].toward == glm::vec2(4, 6));
  CHECK(scene.script[1].expect.reach == glm::vec3(4, 0, 6));
  CHECK(scene.script[1].expect.avoid == glm::vec3(7, 8, 9));
  CHECK((scene.bounds.bottom == -0.15F && scene.bounds.top == 2.35F));
}

TEST_CASE("a loose shape is read and written, and its mistakes are refused") {
  const std::string text = replaced(every_key, R"([-1, 0, 0], "seconds": 2)", R"([-1, 0, 0], "spin": [0, 0, 3],
    "mass": 20, "hinge": {"point": [5, 0, 1], "spring": 12, "damping": 4})");
  const Scene scene = parse_scene(scene_text(parse_scene(text, "my.json")), "copy.json");
  const Shape& ball = scene.shapes.at(1);
  CHECK((is_loose(ball) && !moves(ball) && !is_loose(scene.shapes[0])));
  CHECK((ball.mass == 20 && ball.velocity == glm::vec3(-1, 0, 0) && ball.spin == glm::vec3(0, 0, 3)));
  const Hinge hinge = ball.hinge.value();
  CHECK((hinge.point == glm::vec3(5, 0, 1) && hinge.spring == 12 && hinge.damping == 4));

  for (const Mistake& mistake : std::vector<Mistake>{
           {R"("mass": 20)", R"("mass": 0)", "shapes[1].mass: 0 is not from"},
           {R"("mass": 20,)", "", R"(shapes[1]: the key "mass" is missing)"},
           {R"("mass": 20)", R"("mass": 20, "seconds": 1)", "shapes[1].seconds: the engine moves"},
           {R"("spring": 12)", R"("spring": -1)", "shapes[1].hinge.spring: -1 is not from"},
           {R"("type": "mesh")", R"("type": "mesh", "mass": 1)", R"(shapes[2]: unknown key "mass")"},
       }) {
    CHECK_THAT(refusal_of(replaced(text, mistake.right, mistake.wrong)), ContainsSubstring(mistake.message));
  }
  Scene heap = scene;
  heap.shapes.assign(65, ball);
  CHECK_THAT(refusal_of(scene_text(heap)), ContainsSubstring("more than 64 loose shapes"));
}

TEST_CASE("the judge finds a loose shape where the engine has it, and nowhere without a pose") {
  const Scene scene = read_scene(example("scenes/props/crate-in-corridor.json"));
  const auto depth_at = [&](const Ruler& ruler, float x) {
    return ruler.depth(capsule_at({x, 0.9F, 0}, scene.character.size));
  };
  Ruler ruler(scene.shapes);
  CHECK(depth_at(ruler, -0.8F) == Approx(0).margin(1e-5));
  ruler.set_loose_poses({Pose{{3, 0.5F, 0}}});
  CHECK(depth_at(ruler, 2.2F) == Approx(0.1));
  Driver driver(setup_with(Assist::none), scene.shapes, scene.character);
  driver.respawn({-0.8F, 0, 0});
  CHECK(driver.overlap_depth() == Approx(0.1));
}

TEST_CASE("every host passes the scenes with props without help") {
  for (const Scene& scene : read_scenes({example("scenes/props")})) {
    for (const std::string& host : host_names()) {
      Setup setup = setup_with(Assist::none);
      setup.host = host;
      CAPTURE(scene.name, host);
      CHECK(play(scene, setup).failures == std::vector<std::string>{});
    }
  }
}

TEST_CASE("a written scene replays to the same bits") {
  const ScratchFolder folder;
  for (const char* name : {"scenes/pit-70.json", "scenes/corner-20-mesh.json", "scenes/press-2.json"}) {
    const auto end_of = [](const Scene& scene) {
      glm::vec3 feet(0);
      play(scene, setup_with(Assist::none), [&](const Step& step) { feet = step.feet; });
      return feet;
    };
    const Scene scene = read_scene(example(name));
    write_scene(scene, folder.path("new/copy.json"));
    CHECK(end_of(read_scene(folder.path("new/copy.json"))) == end_of(scene));
  }
}

TEST_CASE("tuned settings pass through a file to the assist, and the others keep the preset's values") {
  Scene scene = open_floor(1);
  const auto settings_for = [](const Scene& each) {
    return *make_assistant(Assist::guard, each.character, true)->settings();
  };
  const unwedge::Settings preset = settings_for(scene);
  unwedge::Settings tuned = preset;
  tuned.allow_displacement = false;
  tuned.max_hop_height = 0.125F;
  tuned.on_crush = unwedge::OnCrush::report;
  tuned.lookahead_time = 0.77F;
  tuned.obstacle_layers = 0xFFFFFFFDU;
  tuned.enabled.rays = false;
  scene.character.choices = choices_between(preset, tuned);
  CHECK(scene.character.choices.named.size() == 6);

  const unwedge::Settings read = settings_for(parse_scene(scene_text(scene), "tuned.json"));
  CHECK((!read.allow_displacement && read.max_hop_height == 0.125F && read.on_crush == unwedge::OnCrush::report));
  CHECK((read.lookahead_time == 0.77F && read.obstacle_layers == 0xFFFFFFFDU && !read.enabled.rays));
  CHECK(choices_between(preset, read).named == scene.character.choices.named);
}

TEST_CASE("a byte-order mark, CRLF and comments change nothing") {
  const ScratchFolder folder;
  const std::string saved = "\xEF\xBB\xBF/* mine */" + replaced(every_key, "\n", " // note\r\n") + "\r\n";
  CHECK(scene_text(read_scene(folder.write("a.json", saved))) == scene_text(parse_scene(every_key, "my.json")));
}

TEST_CASE("a mistake is refused with its place") {
  const Mistake mistake = GENERATE(values<Mistake>({
      {R"("format": 1,)", R"("format": 2, "wind": 3,)", "format: format 2 is newer"},
      {R"("format": 1,)", R"("format": 0,)", "format: there is no format 0"},
      {R"("format": 1,)", "", R"(top level: the key "format" is missing)"},
      {R"("format")", R"("fromat")", R"(top level: unknown key "fromat"; did you mean "format"?)"},
      {R"("reach")", R"("raech")", R"(script[1].expect: unknown key "raech"; did you mean "reach"?)"},
      {R"("radius": 0.75)", R"("half": [1, 1, 1])", R"(shapes[1]: unknown key "half")"},
      {R"("sphere")", R"("cylinder")", R"(shapes[1].type: unknown value "cylinder"; expected one of: box, sphere)"},
      {R"("radius": 0.75)", R"("radius": 0.75, "radius": 2)", "shapes[1].radius: this key appears twice"},
      {"[[0, 1, 2]]", "[[0, 1, 3]]", "shapes[2].triangles[0][2]: 3 is out of range"},
      {"[[0, 1, 2]]", "[[0, -1, 2]]", "shapes[2].triangles[0][1]: -1 is out of range"},
      {"[[0, 1, 2]]", "[[0, 1.5, 2]]", "shapes[2].triangles[0][1]: 1.5"},
      {"[[0, 1, 2]]", "[[0, 1, 1]]", "shapes[2].triangles: none has any area"},
      {"[1, 2, 3]", "[1, 2]", "character.start: expected 3 items, found 2"},
      {"[1, 2, 3]", R"([1, "2", 3])", "character.start[1]: expected a number, found string"},
      {"[1, 2, 3]", "[1, 2, 1e300]", "character.start[2]: 1e+300 is not from"},
      {"[1, 2, 3]", "[1, 2, NaN]", "parse error at line 3"},
      {R"("height": 1.8)", R"("height": 0.7)", "character.height: the full height includes both caps"},
      {"[9, 0.5, 8]", "[9, 0, 8]", "shapes[0].half[1]: 0 is not from"},
      {"[0, 0.6, 0, 0.8]", "[0, 1, 0, 90]", "shapes[0].rotation: expected a unit quaternion"},
      {R"([-1, 0, 0], "seconds": 2)", "[-1, 0, 0]", R"(shapes[1]: the key "seconds" is missing)"},
      {R"("spin": [0, 1.5, 0],)", "", "shapes[0].pivot: a pivot needs"},
      {R"("speed": 2.5)", R"("speed": 4.5)", "script[0].speed: 4.5 is not from 0 to 4"},
      {R"("speed": 2.5)", R"("toward": [1, 1])", R"(script[0]: a phase has "move" or "toward", not both)"},
      {R"("on_crush": "report")", R"("raycount": 6)", R"(settings: unknown key "raycount"; did you mean "ray_count"?)"},
      {R"("on_crush": "report")", R"("radius": 1)", R"(settings: unknown key "radius")"},
      {R"("on_crush": "report")", R"("ray_count": 6.5)", "settings.ray_count: 6.5 is out of range"},
      {R"("on_crush": "report")", R"("ray_count": 99)", R"(settings: the guard refuses this value of "ray_count")"},
      {R"("jump": true)", R"("jump": 1)", "script[0].jump: expected true or false"},
      {R"("seconds": 1.5)", R"("seconds": 3599)", "script: longer than the limit of 3600 seconds"},
      {R"("top": 2.35)", R"("top": -1)", "bounds: the bottom is above the top"},
  }));
  CHECK_THAT(refusal_of(replaced(every_key, mistake.right, mistake.wrong)),
             ContainsSubstring(std::string("my.json: ") + mistake.message));
}

TEST_CASE("files that are too deep, too large or not text are refused") {
  CHECK_THAT(refusal_of(std::string(1'000'000, '[')), ContainsSubstring("nested deeper than the limit"));
  CHECK_THAT(refusal_of(""), ContainsSubstring("line 1"));

  const ScratchFolder folder;
  const std::string large = folder.write("large.json", "");
  std::filesystem::resize_file(large, (limits::json_megabytes << 20U) + 1);
  CHECK(refusal([&] { read_scene(large); }) == large + ": larger than the limit of 64 MB");
  const std::string wide = folder.write("wide.json", std::string("\xFF\xFE{\0}\0", 6));
  CHECK_THAT(refusal([&] { read_scene(wide); }), ContainsSubstring("save it as UTF-8"));
}

TEST_CASE("shapes that are piled up in one place are refused, and as many in a row are not") {
  Scene scene = open_floor(1);
  scene.shapes.resize(limits::shapes_in_one_place + 1, box({0, 0, 0}, {1, 1, 1}));
  scene.shapes[0] = scene.shapes[1];
  CHECK_THAT(refusal_of(scene_text(scene)), ContainsSubstring("more than 256 shapes overlap in one place"));
  for (std::size_t i = 0; i < scene.shapes.size(); ++i) scene.shapes[i].center.z += static_cast<float>(i);
  CHECK(parse_scene(scene_text(scene), "row.json").shapes.size() == scene.shapes.size());
}

TEST_CASE("a folder stands for its visible JSON files, and copies are told apart") {
  const ScratchFolder folder;
  CHECK_THAT(refusal([&] { read_scenes({folder.path()}); }), ContainsSubstring("holds no .json scenes"));
  folder.write("c.json", replaced(every_key, R"("name": "all",)", ""));
  folder.write("b.json", every_key);
  folder.write("a.json", every_key);
  folder.write("._a.json", "junk");
  folder.write("notes.txt", "junk");
  const std::vector<Scene> scenes = read_scenes({folder.path()});
  REQUIRE(scenes.size() == 3);
  CHECK(scenes[0].name == "all");
  CHECK(scenes[1].name == folder.path("b.json"));
  CHECK(scenes[2].name == "c");
}
