#include "pictures/scene_picture.hpp"

#include <set>

#include "formats/scene_file.hpp"
#include "pictures/page.hpp"
#include "support/catch.hpp"

namespace lab::test {
namespace {

/// A walk along x, with a wall whose face is 3 m ahead and a pillar 1 m to the side, at +z.
Scene walk_to_wall() {
  Scene scene = open_floor(1.0F);
  scene.name = "wall";
  scene.script[0].move = {1.0F, 0.0F};
  scene.shapes.push_back(box({3, 0, -9}, {3.5F, 3, 9}));
  scene.shapes.push_back(box({1, 0, 1}, {2, 3, 1.4F}));
  return scene;
}

Track track_with(const Scene& scene, const Cheat& cheat) {
  Track track{setup_with(Assist::guard), {}, {}};
  Driver driver(track.setup, scene.shapes, scene.character);
  driver.set_assist(Assist::guard, std::make_unique<Cheater>(cheat));
  driver.set_observer([&](const Step& step) { track.steps.push_back(step); });
  track.verdict = play(scene, driver);
  return track;
}

std::string marks_with(const Cheat& cheat) {
  const Scene scene = walk_to_wall();
  const Page page(scene_picture(scene, {track_with(scene, cheat)}, "id").document());
  std::vector<std::string> found;
  for (const std::string mark : {"turned", "slowed", "supported", "hop", "shift", "outcome"}) {
    if (!all(&page, "." + mark).empty()) found.push_back(mark);
  }
  return join(found, " ");
}

Cheat on_tenth_step(void (*change)(unwedge::Output&)) {
  return [=](int step, unwedge::Output& output) {
    if (step == 10) change(output);
  };
}

SceneRun run_on(const std::string& host, Assist assist, bool passed) {
  SceneRun run;
  run.setup.host = host;
  run.setup.assist = assist;
  if (!passed) run.result.failures.emplace_back("failed");
  return run;
}

}  // namespace

TEST_CASE("paths and walls are where the scale bar says, and z runs down the page") {
  const Scene scene = walk_to_wall();
  const Page page(scene_picture(scene, {track_with(scene, {})}, "id").document());
  const float metre = scale_of(&page);
  const auto paths = all(&page, ".path");
  REQUIRE(paths.size() == 2);
  for (const Element* path : paths) {
    CHECK((points_of(path).back().x - points_of(path).front().x) / metre == Approx(2.5).margin(0.05));
  }

  // The last thing cut from above is the pillar.
  const Element* pillar = all(all(&page, ".cuts").at(0), "path").back();
  Page alone(std::string("<g><path d='") + pillar->Attribute("d") + "'/></g>");
  glm::vec2 low(1e9F);
  glm::vec2 high(-1e9F);
  for (const glm::vec2 point : points_of(alone.RootElement())) {
    low = glm::min(low, (point - points_of(paths[0]).front()) / metre);
    high = glm::max(high, (point - points_of(paths[0]).front()) / metre);
  }
  CHECK(glm::distance(low, {1.0F, 1.0F}) < 0.02F);
  CHECK(glm::distance(high, {2.0F, 1.4F}) < 0.02F);
}

TEST_CASE("each kind of help has its mark, and no help has none") {
  using unwedge::Output;
  CHECK(marks_with({}).empty());
  CHECK(marks_with(on_tenth_step([](Output& out) { out.velocity = {4, 0, -3}; })) == "turned");
  CHECK(marks_with(on_tenth_step([](Output& out) { out.velocity *= 0.5F; })) == "slowed");
  CHECK(marks_with(on_tenth_step([](Output& out) { out.supported = true; })) == "supported");
  CHECK(marks_with(on_tenth_step([](Output& out) { out.impulse.y = 2.0F; })) == "hop");
  CHECK(marks_with(on_tenth_step([](Output& out) { out.displacement.z = -0.3F; })) == "shift");
  CHECK(marks_with(on_tenth_step([](Output& out) { out.outcome = unwedge::Outcome::trapped; })) == "outcome");
}

TEST_CASE("play draws a column an assist, with its verdict") {
  const std::string file = example("scenes/pocket-90.json").string();
  const Page page(written_by({"play", file, "--host", reference_host()}, "--svg"));
  for (const Assist assist : {Assist::none, Assist::classic, Assist::guard}) {
    const Element* column = all(&page, std::string(".assist-") + to_string(assist)).at(0);
    CHECK(says(column, play(read_scene(file), setup_with(assist)).passed() ? "passed" : "failed"));
    CHECK(all(column, ".goals").size() == 2);
  }
  CHECK(says(all(&page, ".assist-none").at(0), "failed"));

  const Page one(written_by({"play", file, "--host", reference_host(), "--assist", "none"}, "--svg"));
  CHECK(all(&one, ".verdict").size() == 1);
}

TEST_CASE("a failure of the guard is what gets drawn") {
  std::vector<SceneRun> runs{run_on("a", Assist::none, true), run_on("b", Assist::none, false),
                             run_on("b", Assist::classic, false)};
  CHECK(most_telling_host(runs) == "b");
  runs.push_back(run_on("c", Assist::guard, false));
  CHECK(most_telling_host(runs) == "c");
}

TEST_CASE("a fall out of the scene's bounds is followed only a little way") {
  Scene scene = open_floor(5.0F);
  scene.shapes.clear();
  scene.bounds.bottom = -1.0F;
  const std::vector<Track> tracks = tracks_of(scene, {run_on(reference_host(), Assist::none, false)});
  REQUIRE(tracks.size() == 1);
  CHECK(tracks[0].steps.back().feet.y == Approx(-3).margin(0.2));
  CHECK_FALSE(tracks[0].verdict.passed());
}

TEST_CASE("a scene with nothing in it, far away, can be drawn") {
  Scene scene = open_floor(3.0F);
  scene.name = "void";
  scene.shapes.clear();
  scene.character.speed = 0.0F;
  scene.character.start = {90'000.0F, 0.0F, -90'000.0F};
  const std::string text = scene_picture(scene, {track_with(scene, {})}, "id").document();
  const Page page(text);
  CHECK(scale_of(&page) > 1.0F);
  CHECK_THAT(text, !ContainsSubstring("nan") && !ContainsSubstring("inf"));
}

TEST_CASE("the report has the totals and every scene's picture, and needs no other file") {
  const std::vector<Scene> scenes = read_scenes({example("scenes")});
  const std::string html =
      written_by({"play", example("scenes").string(), "--host", reference_host(), "--assist", "none"}, "--html");
  const Page page(html);
  const auto sections = all(&page, "section");
  REQUIRE(sections.size() == scenes.size());
  std::size_t passed = 0;
  std::set<std::string> ids;
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    CHECK(says(sections[i], scenes[i].name));
    CHECK(all(&page, "a").at(i)->Attribute("href") == "#" + std::string(sections[i]->Attribute("id")));
    if (play(scenes[i], setup_with(Assist::none)).passed()) ++passed;
    for (const Element* use : all(sections[i], "use")) CHECK(ids.insert(use->Attribute("xlink:href")).second);
  }
  CHECK_THAT(texts(&page, "td").at(0),
             ContainsSubstring(std::to_string(passed) + " of " + std::to_string(scenes.size())));
  CHECK(all(&page, ".passed").size() == passed);
  for (const char* fetch : {"src=", "url(", "<link", "@import", "href=\"http"})
    CHECK(html.find(fetch) == std::string::npos);
}

TEST_CASE("a picture that cannot be written is bad input, and the table is still printed") {
  const ScratchFolder folder;
  std::ostringstream out;
  std::ostringstream err;
  const std::string file = folder.write("a file", "") + "/picture.svg";
  CHECK(run_command_line({"play", example("scenes/hang-0.json").string(), "--svg", file}, {out, err}) ==
        exit_bad_input);
  CHECK_THAT(out.str(), ContainsSubstring("scenes passed"));
  CHECK_THAT(err.str(), ContainsSubstring("a file"));
}

}  // namespace lab::test
