#include "pictures/facets.hpp"
#include "pictures/page.hpp"
#include "pictures/pictures.hpp"
#include "pictures/spots.hpp"
#include "support/catch.hpp"

namespace lab::test {
namespace {

using Kind = Incident::Kind;

Level yard() {
  Level level;
  level.name = "yard";
  level.mesh.kind = Shape::Kind::mesh;
  level.mesh.vertices = {{-20, 0, -20}, {-20, 0, 20}, {20, 0, 20}, {20, 0, -20}};
  level.mesh.triangles = {{0, 1, 2}, {0, 2, 3}};
  level.spawns = {{0, 0, 0}};
  return level;
}

std::vector<RoamRun> held_up_at(const std::vector<glm::vec3>& places) {
  RoamRun run{"yard", setup_with(Assist::none), {}};
  for (const glm::vec3 feet : places) run.result.tally.add({Kind::held_up, 0.0, feet, ""});
  return {run};
}

glm::vec2 middle_of(const Element* spot) {
  const Element* circle = all(spot, "circle").at(0);
  return {circle->FloatAttribute("cx"), circle->FloatAttribute("cy")};
}

}  // namespace

TEST_CASE("mishaps that are close together make one spot, and grave spots come first") {
  const std::vector<Spot> spots = find_spots({{Assist::none, Kind::held_up, {0, 3, 0}},
                                              {Assist::none, Kind::held_up, {0, 0, 0}},
                                              {Assist::guard, Kind::held_up, {0.5F, 0, 0}},
                                              {Assist::none, Kind::held_up, {0, 0, 0.5F}},
                                              {Assist::guard, Kind::escape, {20, 0, 0}},
                                              {Assist::none, Kind::held_up, {9.5F, 0, 0}},
                                              {Assist::classic, Kind::trap, {9, 0, 0}}});
  REQUIRE(spots.size() == 3);
  CHECK(spots[0].feet == glm::vec3(9, 0, 0));
  CHECK(spots[0].total() == 2);
  CHECK(spots[1].counts == std::array{2, 0, 1, 0});
  CHECK(spots[2].feet == glm::vec3(0, 3, 0));  // Another storey.
}

TEST_CASE("spots are listed with their coordinates, and drawn to scale") {
  const Page page(levels_svg({yard()}, held_up_at({{-0.01F, 0, 2}, {10, 0.5F, -3}}), {}));
  CHECK(says(&page, "(0.0, 0.0, 2.0)"));
  CHECK(says(&page, "(10.0, 0.5, -3.0)"));
  const auto spots = all(&page, ".spot");  // The first in the list is drawn last.
  REQUIRE(spots.size() == 2);
  CHECK(glm::distance((middle_of(spots[0]) - middle_of(spots[1])) / scale_of(&page), {10.0F, -5.0F}) < 0.05F);
}

TEST_CASE("coordinates are those of the level's own file") {
  const Axes axes{true, 0.01F};
  const Page page(levels_svg({yard()}, held_up_at({axes.convert({120, 340, 56})}), axes));
  CHECK(says(&page, "(120, 340, 56)"));
}

TEST_CASE("spots beyond the list are still on the map, with their coordinates") {
  std::vector<glm::vec3> places(35);
  for (std::size_t i = 0; i < places.size(); ++i) places[i] = {1.1F * static_cast<float>(i) - 19.0F, 0, 0};
  const Page page(levels_svg({yard()}, held_up_at(places), {}));
  CHECK(all(&page, ".row").size() == 30);
  REQUIRE(all(&page, ".spot").size() == 35);
  CHECK_THAT(texts(all(&page, ".spot").front(), "title").at(0), ContainsSubstring("(18.4, 0.0, 0.0)"));
}

TEST_CASE("a roaming player at a plain wall is not listed, but one in a corner or at a post is") {
  Level level = yard();
  for (const Shape& shape :
       {box({5, 0, -9}, {6, 3, 9}), box({0, 0, 8}, {5, 3, 9}), box({-5.05F, 0, -0.05F}, {-4.95F, 3, 0.05F})}) {
    for (const Facet& facet : facets_of(shape)) {
      const auto first = static_cast<std::uint32_t>(level.mesh.vertices.size());
      level.mesh.vertices.insert(level.mesh.vertices.end(), facet.corners.begin(), facet.corners.end());
      level.mesh.triangles.push_back({first, first + 1, first + 2});
      level.mesh.triangles.push_back({first, first + 2, first + 3});
    }
  }
  const Page page(levels_svg({level}, held_up_at({{4.54F, 0, 0}, {4.54F, 0, 7.54F}, {-4.5F, 0, 0}}), {}));
  CHECK(all(&page, ".spot").size() == 3);
  CHECK(all(&page, ".row").size() == 2);
  CHECK(says(&page, "(4.5, 0.0, 7.5)"));
  CHECK(says(&page, "(-4.5, 0.0, 0.0)"));
}

TEST_CASE("a level with no spot says so") {
  const Page page(levels_svg({yard()}, held_up_at({}), {}));
  CHECK(says(&page, "Nobody was held up."));
}

TEST_CASE("roam and errands draw the level") {
  const auto [command, amount, size] = GENERATE(std::array<const char*, 3>{"roam", "--minutes", "5"},
                                                std::array<const char*, 3>{"errands", "--count", "100"});
  const Page page(written_by(
      {command, example("levels/rubble.obj").string(), amount, size, "--host", reference_host(), "--assist", "none"},
      "--svg"));
  CHECK(says(&page, "rubble: where characters were held up"));
  CHECK_FALSE(all(&page, ".row").empty());
}

}  // namespace lab::test
