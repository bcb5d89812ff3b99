#include "formats/level_file.hpp"

#include <sstream>

#include "fixtures.hpp"
#include "formats/limits.hpp"
#include "formats/scene_file.hpp"
#include "levels/standing_places.hpp"
#include "support/vectors.hpp"
#include "variants/disguise.hpp"

using namespace lab;
using namespace lab::test;

namespace {

constexpr const char* square = "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\n";

std::string floor_obj() { return std::string(square) + "f 1 2 3 4\n"; }

/// The area that faces up, which must be all of it.
float floor_area(const Shape& mesh) {
  float area = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    const float part = glm::cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a]).y / 2;
    CHECK(part > 0);
    area += part;
  }
  return area;
}

std::string refusal_of_obj(const std::string& text) {
  return refusal([&] { parse_obj(text, "my.obj"); });
}

Shape mesh_of(const std::vector<Shape>& boxes) {
  Scene scene;
  scene.shapes = boxes;
  variants::boxes_to_meshes(scene, 100);
  variants::merge_meshes(scene);
  return scene.shapes.at(0);
}

}  // namespace

TEST_CASE("faces are read as tools write them") {
  const char* faces = GENERATE("f 1 2 3\nf 1 3 4", "f -4 -3 -2 -1\n", "vt 0 0\nvn 0 1 0\nf 1/1/1 2/1/1 3//1 4/1\n",
                               "mtllib gone.mtl\no A b\ng c\nusemtl stone\ns off\nl 1 2\nf 1 2 3 4\n",
                               "\tf  1 2\t3 4  # floor\r\n", "f 1 2 \\\r\n 3 4\r\n", "f 1 2 3\rf 1 3 4\r",
                               "f 1 2 3 4\nf 1 1 2\n", "f 1 2 3 5\nv +4 0.0e0 .0 0.5 0.5 0.5\n");
  CAPTURE(faces);
  CHECK(floor_area(parse_obj(std::string(square) + faces, "my.obj")) == Approx(16));
}

TEST_CASE("an exported file gives the same mesh as a clean one") {
  const std::string vertices = "v 0 0 0\nv 0 0 9.5\nv 9.5 -0.25 9.5\nv 9.5 0 0\n";
  const std::string faces = "f 1 2 3\nf 1 3 4\n";
  const std::string exported = GENERATE_COPY(
      vertices + "g \x92\x6E\x95\x5C\n" + faces,  // Shift-JIS, in which the last byte is that of a backslash.
      "mtllib C:\\levels\\\r\n" + vertices + faces, vertices + "g floor \\\n ground \\\n stone\n" + faces,
      vertices + "f 1 2 \\ \t\n3\nf \\\n1 3\\\n4\n", vertices + "# from C:\\levels\\\n" + faces,
      "v 0 0 0\nv 0,000 0 9,5\nv 9,500 -2,5e-1 9,5\nv 9,5 0 0\n" + faces, faces + vertices);
  CAPTURE(exported);
  std::ostringstream warnings;
  const Shape mesh = parse_obj(exported, "my.obj", {}, warnings);
  CHECK(mesh.vertices == std::vector<glm::vec3>{{0, 0, 0}, {0, 0, 9.5F}, {9.5F, -0.25F, 9.5F}, {9.5F, 0, 0}});
  CHECK(mesh.triangles == decltype(mesh.triangles){{0, 1, 2}, {0, 2, 3}});
  CHECK(warnings.str().empty());
}

TEST_CASE("faces of too few corners are left out with one warning") {
  std::ostringstream warnings;
  const Shape mesh = parse_obj(std::string(square) + "f 1 2\nf 1 2 3 4\nf 3\n", "my.obj", {}, warnings);
  CHECK(floor_area(mesh) == Approx(16));
  CHECK(warnings.str() ==
        "warning: my.obj: line 5: left out a face of fewer than three corners, and 1 more after it\n");
}

TEST_CASE("one byte-order mark is stripped") {
  const ScratchFolder folder;
  const std::string mark = "\xEF\xBB\xBF";
  CHECK(read_text(folder.write("marks.txt", mark + mark + "v"), 1) == mark + "v");
}

TEST_CASE("too many items are refused at the first that is over the limit") {
  const auto items = [](std::size_t count) { return join(std::vector<std::string>(count, "0"), ","); };
  // Each text breaks off, so a reader that went on would complain of that instead.
  const auto refusal_of_spawns = [&](const std::string& start) {
    return refusal([&] { parse_spawns(start + items(limits::spawns + 1), "my.json"); });
  };
  CHECK(refusal_of_spawns("[") == "my.json: [100000]: more spawn points than the limit of 100000");
  CHECK(refusal_of_spawns(R"({"spawns": [)") == "my.json: spawns[100000]: more spawn points than the limit of 100000");

  const auto refusal_of_scene = [](const std::string& text) { return refusal([&] { parse_scene(text, "my.json"); }); };
  CHECK(refusal_of_scene(R"({"script": [)" + items(limits::phases + 1)) ==
        "my.json: script[100000]: more phases than the limit of 100000");
  const std::string mesh = R"({"triangles": [)" + items(limits::triangles / 2) + "]},";
  CHECK(refusal_of_scene(R"({"shapes": [)" + mesh + mesh + mesh) ==
        "my.json: shapes[2].triangles[0]: more triangles than the limit of 2000000");
}

TEST_CASE("a concave polygon keeps its outline, whichever corner comes first") {
  const auto [vertices, corners, area] = GENERATE(table<const char*, int, float>({
      {"v 0 0 0\nv 0 0 4\nv 1 0 4\nv 1 0 1\nv 4 0 1\nv 4 0 0\n", 6, 7.0F},  // An L.
      {"v 0 0 0\nv 9 0 1\nv 8 0 0\nv 9 0 -1\n", 4, 8.0F},                   // A dart.
      {"v 0 0 0\nv 0 0 2\nv 0 0 4\nv 4 0 4\nv 4 0 0\n", 5, 16.0F},          // A corner in mid-edge.
  }));
  for (int first = 0; first < corners; ++first) {
    std::string text = std::string(vertices) + "f";
    for (int i = 0; i < corners; ++i) text += " " + std::to_string(1 + (first + i) % corners);
    CHECK(floor_area(parse_obj(text, "my.obj")) == Approx(area));
  }
}

TEST_CASE("a disc or a cog of as many corners as are allowed keeps its outline") {
  const std::size_t corners = GENERATE(std::size_t{256}, limits::polygon_corners);
  const double inner = GENERATE(100.0, 90.0);
  const double turn = glm::radians(360.0) / static_cast<double>(corners);
  std::string text;
  std::string face = "f";
  for (std::size_t i = 0; i < corners; ++i) {
    const double radius = i % 2 == 0 ? 100.0 : inner;
    const double angle = turn * static_cast<double>(i);
    text += "v " + std::to_string(radius * std::sin(angle)) + " 0 " + std::to_string(radius * std::cos(angle)) + "\n";
    face += " " + std::to_string(i + 1);
  }
  const double area = static_cast<double>(corners) * 100.0 * inner * std::sin(turn) / 2;
  CHECK(floor_area(parse_obj(text + face, "my.obj")) == Approx(area).epsilon(1e-4));
}

TEST_CASE("a mistake in an OBJ file is refused with its line") {
  const auto [line, message] = GENERATE(table<const char*, const char*>({
      {"f 1 2 5", "index 5 is out of range"},
      {"f 0 1 2", "index 0 is out of range"},
      {"f -5 1 2", "index -5 is out of range"},
      {"f 1 2 4294967299", "index 4294967299 is out of range"},
      {"f 1 2 x", R"("x" is not a vertex index)"},
      {"v 1 2", "a vertex needs three coordinates"},
      {"v 1,5,2 2 3", R"("1,5,2" is not a number)"},
      {"v 1,250.5 2 3", R"("1,250.5" is not a number)"},
      {"v 1,250 2.5 3", R"("2.5": the file mixes decimal points and commas)"},
      {"v 1 nan 3", R"("nan" is not a number)"},
      {"v 1 \u22122 3", "a number has the Unicode minus sign"},
      {"v 1 2\u00A03", R"("2<C2><A0>3" is not a number)"},
      {"v 1 2 1e9", R"("1e9" is beyond the limit)"},
      {"facet normal 0 1 0", R"("facet" is not an OBJ statement)"},
  }));
  CHECK_THAT(refusal_of_obj(floor_obj() + line + "\r\nf 1 2 3\n"),
             ContainsSubstring(std::string("my.obj: line 6: ") + message));
  CHECK(refusal_of_obj(square) == "my.obj: holds no faces");
}

TEST_CASE("so many huge faces that cutting them up would take minutes are refused") {
  std::string text;
  std::string face = "f";
  for (std::size_t i = 0; i < limits::polygon_corners; ++i) {
    text += "v " + std::to_string(i) + " 0 " + std::to_string(i % 2) + "\n";
    face += " " + std::to_string(i + 1);
  }
  for (int i = 0; i < 100; ++i) text += face + "\n";
  CHECK_THAT(refusal_of_obj(text), ContainsSubstring("too many faces with hundreds of corners"));
}

TEST_CASE("too many corners or triangles are refused") {
  std::string face = "f";
  for (std::size_t i = 0; i < limits::polygon_corners; ++i) face += " 1";
  CHECK_THAT(refusal_of_obj(square + face + " 1"), ContainsSubstring("more corners in a face than the limit"));
  std::string text = square;
  for (std::size_t count = 0; count <= limits::triangles; count += limits::polygon_corners - 2) text += face + "\n";
  CHECK_THAT(refusal_of_obj(text), ContainsSubstring("more triangles than the limit"));
}

TEST_CASE("Z up and centimetres apply to the level and to its spawn file") {
  const ScratchFolder folder;
  const std::string file = folder.write("a.b.obj", "\xEF\xBB\xBFv 0 0 50\nv 400 0 50\nv 0 400 50\nf 1 2 3\n");
  folder.write("a.b.spawns.json", GENERATE("[[100, 200, 60]] // mine", R"({"format": 1, "spawns": [[100, 200, 60]]})"));
  const Level level = read_level(file, {true, 0.01F});
  CHECK(level.name == "a.b");
  CHECK(floor_area(level.mesh) == Approx(8));
  CHECK(level.mesh.vertices.at(2) == About(0, 0.5, -4));
  REQUIRE(level.spawns.size() == 1);
  CHECK(level.spawns[0] == About(1, 0.6, -2));
}

TEST_CASE("a bad spawn file is refused, not passed over") {
  const auto [text, message] = GENERATE(table<const char*, const char*>({
      {"[]", "top level: expected 1 to"},
      {"[[1, 0, 1], [1, 2]]", "[1]: expected 3 items"},
      {"[[1, 0, 1], [100, 0, 100]]", "[1]: (100.00, 0.00, 100.00) m is outside the level"},
      {R"({"format": 2, "spawns": []})", "format: format 2 is newer"},
      {R"({"format": 1, "spawn": []})", R"(top level: unknown key "spawn")"},
  }));
  const ScratchFolder folder;
  const std::string level = folder.write("a.obj", floor_obj());
  const std::string spawns = folder.write("a.spawns.json", text);
  CHECK_THAT(refusal([&] { read_level(level); }), ContainsSubstring(spawns + ": " + message));
}

TEST_CASE("standing places are indoors, and not on the roof, in a block or under a shelf") {
  const Shape house =
      mesh_of({box({-10, -1, -10}, {10, 0, 10}), box({-10, 4, -10}, {10, 5, 10}), box({-11, -1, -11}, {-10, 5, 11}),
               box({10, -1, -11}, {11, 5, 11}), box({-11, -1, -11}, {11, 5, -10}), box({-11, -1, 10}, {11, 5, 11}),
               box({-10, -0.5F, -10}, {0, 3.5F, 10}), box({0, 1.5F, 0}, {10, 3.5F, 10})});
  const std::vector<glm::vec3> places = find_standing_places(house);
  CHECK(places.size() == 16);
  for (const glm::vec3& place : places) {
    CAPTURE(place);
    CHECK((place.x > 0.4F && place.z < 0.0F && place.y < 0.2F));
  }
}

TEST_CASE("without a spawn file, open ground serves, and a level with no floor is refused") {
  const ScratchFolder folder;
  CHECK(read_level(folder.write("open.obj", floor_obj())).spawns.size() == 16);
  const std::string on_edge = folder.write("wall.obj", "v 0 0 0\nv 4 0 0\nv 0 4 0\nf 1 2 3\n");
  CHECK_THAT(refusal([&] { read_level(on_edge); }), ContainsSubstring("found no place to stand. Check --z-up"));
}
