#include <algorithm>

#include "command.hpp"
#include "formats/json_field.hpp"
#include "formats/scene_file.hpp"
#include "support/catch.hpp"

using namespace lab;
using namespace lab::test;

namespace {

std::string calm_scene() { return example("scenes/calm-floor-0.json").string(); }

/// No assist can pass it.
std::string write_hopeless_scene(const ScratchFolder& folder) {
  Scene scene = open_floor(0.1F);
  scene.name = "hope\"less";
  scene.script[0].expect.reach = glm::vec3(9, 0, 0);
  return folder.write("hopeless.json", scene_text(scene));
}

}  // namespace

TEST_CASE("play prints a table of every host and assist") {
  const Printed printed = run({"play", calm_scene()});
  CHECK(printed.exit_code == 0);
  CHECK(printed.err.empty());
  for (const std::string& host : host_names()) CHECK_THAT(printed.out, ContainsSubstring(host));
  for (const char* assist : {"none", "classic", "guard"}) CHECK_THAT(printed.out, ContainsSubstring(assist));
  CHECK_THAT(run({"play", calm_scene(), "--assist", "frictionless"}).out, ContainsSubstring("frictionless"));
}

TEST_CASE("play exits with 1 only when the guard fails, and says where and why") {
  const ScratchFolder folder;
  const std::string scene = write_hopeless_scene(folder);
  const Printed printed = run({"play", "--host", reference_host(), scene, calm_scene()});
  CHECK(printed.exit_code == 1);
  CHECK_THAT(printed.out, ContainsSubstring("FAIL hope\"less on " + reference_host() + " (guard): phase 1, reach"));
  CHECK_THAT(printed.out, ContainsSubstring("1/2 (50.0%)"));
  CHECK(run({"play", scene, "--assist", "none", "--assist", "classic"}).exit_code == 0);
}

TEST_CASE("a name's escape bytes reach the terminal neither in a table nor in an error") {
  const ScratchFolder folder;
  Scene scene = read_scene(write_hopeless_scene(folder));
  scene.name = "red\x1b[31m\xc2\x9b";
  write_scene(scene, folder.path("red.json"));
  const Printed printed = run({"play", "--host", reference_host(), folder.path("red.json"), "--verbose"});
  const std::string all = printed.out + run({"play", folder.path("gone\x1b[31m.json")}).err;
  CHECK_THAT(all, ContainsSubstring("FAIL red") && ContainsSubstring("gone"));
  CHECK(all.find_first_of("\x1b\x9b") == std::string::npos);
}

TEST_CASE("bad input exits with 2 before anything runs, and names the cause") {
  const ScratchFolder folder;
  const std::string broken = folder.write("broken.json", "{\n\"format\": 1,,");
  const std::vector<std::pair<Words, std::string>> cases{
      {{}, "Subcommands"},
      {{"paly"}, "paly"},
      {{"play"}, "SCENE is required"},
      {{"play", calm_scene(), broken}, broken + ": parse error at line 2"},
      {{"play", folder.path("gone.json")}, "gone.json: no such file"},
      {{"play", calm_scene(), "--host", "havok"}, "havok"},
      {{"play", calm_scene(), "--assist", "gaurd"}, "gaurd"},
      {{"play", calm_scene(), "--hz", "0"}, "--hz"},
      {{"play", calm_scene(), "--log", "--json"}, "excludes"},
      {{"roam", calm_scene()}, "line 1"},
      {{"roam", folder.path()}, "not a regular file"},
      {{"roam", rubble(), "--minutes", "nan"}, "--minutes"},
      {{"roam", rubble(), "--units", "furlong"}, "furlong"},
      {{"roam", rubble(), "--seed", "-1"}, "--seed"},
      {{"errands", rubble(), "--count", "-3"}, "--count"},
      {{"moves", rubble(), "--count", "0"}, "--count"},
      {{"moves", rubble(), "--only", "3", "--scene", folder.path("move.json")}, "one --host"},
      {{"moves", rubble(), "--host", reference_host(), "--svg", folder.path("move.svg")}, "--only"},
      {{"play", calm_scene(), "--set", "skni=0.01"}, "skni"},
      {{"play", calm_scene(), "--set", "radius=1"}, "radius"},
      {{"play", calm_scene(), "--set", "skin"}, "skin"},
      {{"play", calm_scene(), "--set", "skin=thin"}, "thin"},
      {{"play", calm_scene(), "--set", "skin=nan"}, "nan"},
      {{"play", calm_scene(), "--set", "skin=-1"}, "-1"},
      {{"play", calm_scene(), "--set", "ray_count=7.5"}, "7.5"},
      {{"play", calm_scene(), "--set", "enabled.rays=2"}, "enabled.rays"},
      {{"play", calm_scene(), "--set", "ray_count=1000"}, "ray_count"},
      {{"roam", rubble(), "--set", "skin=0.24"}, "skin for a character of radius 0.45"},
      {{"errands", rubble(), "--set", "skin=0.24"}, "skin for a character of radius 0.45"},
      {{"moves", rubble(), "--set", "skin=0.2"}, "skin for a character of radius 0.35"},
      {{"variants", "--out", broken}, "cannot be written"},
      {{"variants", "--out", folder.path(), "--family", "moat"}, "moat"},
  };
  for (const auto& [arguments, cause] : cases) {
    CAPTURE(arguments);
    const Printed printed = run(arguments);
    CHECK(printed.exit_code == 2);
    CHECK(printed.out.empty());
    CHECK_THAT(printed.err, ContainsSubstring(cause));
  }
  CHECK(run({"--help"}).exit_code == 0);
}

TEST_CASE("JSON results have a version and one entry a run") {
  const ScratchFolder folder;
  const Printed printed = run({"play", write_hopeless_scene(folder), "--json", "--hz", "30", "--inertia"});
  const Field results = Field::parse(printed.out, "results");
  results.require_format(1);
  CHECK(results.at("runs").size(1, 99) == 3 * host_names().size());
  const Field first = results.at("runs").at(0);
  CHECK(first.at("scene").text() == "hope\"less");
  CHECK_FALSE(first.at("passed").boolean());
  CHECK(first.at("inertia").boolean());
  CHECK(first.at("steps").number(0, 99) == 6);
}

TEST_CASE("--set reaches the guard, and is named in the results") {
  const Words words{"play", calm_scene(), "--json", "--assist=guard", "--host", reference_host()};
  const Printed all_off = run(with(words, {"--set=enabled.lookahead=0", "--set=enabled.rays=0",
                                           "--set=enabled.solver=0", "--set=enabled.monitor=0"}));
  CHECK(first_run(run(words)).at("queries").number(0, 1e6F) > 0);
  CHECK(first_run(all_off).at("queries").number(0, 1e6F) == 0);
  CHECK(first_run(all_off).at("settings").at("enabled.rays").number(0, 1) == 0);
}

TEST_CASE("roam and errands repeat for a seed, and differ between seeds") {
  const auto [command, amount, key] = GENERATE(table<std::string, std::string, std::string>(
      {{"roam", "--minutes=0.2", "pace"}, {"errands", "--count=5", "seconds"}}));
  const Words words{command, rubble(), amount, "--json", "--assist=none", "--host", reference_host()};
  const auto figure = [&words, name = key](const std::string& seed) {
    Words arguments = words;
    arguments.push_back(seed);
    return Field::parse(run(arguments).out, "results").at("runs").at(0).at(name).number(0.01F, 99);
  };
  CHECK(figure("--seed=4") == figure("--seed=4"));
  CHECK(figure("--seed=4") != figure("--seed=5"));
}

TEST_CASE("logs cover the steps that were asked for") {
  const std::string host = "--host=" + reference_host();
  CHECK(step_lines(run({"play", calm_scene(), host, "--assist=none", "--log"}).out) == 120);
  CHECK(step_lines(run({"roam", rubble(), host, "--assist=none", "--minutes=0.1", "--log", "1", "2"}).out) == 61);
  const Words errand{"errands", rubble(), host, "--assist=none", "--log"};
  const auto lines_with = [&](const std::string& option) {
    Words arguments = errand;
    arguments.push_back(option);
    return step_lines(run(arguments).out);
  };
  CHECK(lines_with("--only=2") == lines_with("--count=3") - lines_with("--count=2"));
}

TEST_CASE("the progress bar shows on a terminal only") {
  const Words words{"roam", rubble(), "--assist=none", "--minutes=0.05"};
  CHECK_THAT(run(words, true).err, ContainsSubstring("#] 100%"));
  CHECK_THAT(run(words, false).err, !ContainsSubstring("\r"));
}

TEST_CASE("variants writes scenes that play reads") {
  const ScratchFolder folder;
  const Words words{"variants", "--seed=9", "--count=3", "--family=lip", "--family=pit", "--out", folder.path("new")};
  CHECK(run(words).exit_code == 0);
  Words names;
  for (const Scene& scene : read_scenes({folder.path("new")})) names.push_back(scene.name);
  CHECK(names == Words{"lip-s9-0", "lip-s9-1", "pit-s9-0"});
}

TEST_CASE("bench measures the hosts that were asked for") {
  const Printed printed =
      run({"bench", rubble(), "--minutes=0.05", "--repeats=1", "--crowd=0", "--json", "--host", reference_host()});
  CHECK(printed.exit_code == 0);
  Field::parse(printed.out, "results").require_format(1);
  for (const std::string& host : host_names()) {
    CHECK((printed.out.find(host) != std::string::npos) == (host == reference_host()));
  }
}

#ifndef UNWEDGE_WITH_TRAFFIC
TEST_CASE("a build without Jolt or Recast says that it has no traffic") {
  const Printed printed = run({"traffic"});
  CHECK(printed.exit_code == 2);
  CHECK_THAT(printed.err, ContainsSubstring("this build has no traffic command"));
}
#endif
