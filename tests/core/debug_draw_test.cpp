#include <algorithm>
#include <unwedge/debug_draw.hpp>
#include <vector>

#include "rig.hpp"

using namespace core;
namespace colors = unwedge::colors;

namespace {

struct Lines {
  struct Line {
    vec3 from;
    vec3 to;
    unwedge::Color color;
  };
  std::vector<Line> drawn;

  explicit Lines(const unwedge::Trace& trace) { unwedge::draw(trace, *this); }
  void line(vec3 from, vec3 to, unwedge::Color color) { drawn.push_back({from, to, color}); }

  std::vector<Line> in(unwedge::Color color) const {
    std::vector<Line> found;
    std::copy_if(drawn.begin(), drawn.end(), std::back_inserter(found),
                 [&](const Line& l) { return l.color == color; });
    return found;
  }
};

}  // namespace

TEST_CASE("the drawing shows the probe, the hit, each ray, the contacts and the directions") {
  MockWorld world = with_floor();
  add_doorway(world, 1.1F);
  unwedge::Trace trace;
  CHECK(Lines(trace).drawn.empty());
  Rig rig(world, {-0.88F, 0, 0.4F});
  rig.trace = &trace;
  const unwedge::Output out = rig.walk({5, 0, 0}, 3 * dt).last;
  const Lines lines(trace);
  CHECK(lines.in(colors::probe).size() > 20);
  CHECK(lines.in(colors::hit).at(0).from.z == Approx(0.55));
  CHECK(lines.in(colors::ray_hit).size() + lines.in(colors::ray_miss).size() == 8);
  CHECK_FALSE(lines.in(colors::ray_miss).empty());
  for (const auto& ray : lines.in(colors::ray_hit)) CHECK(world.penetration({ray.to, ray.to, 0.001F}) > 0);
  CHECK(lines.in(colors::contact).at(0).from.y == Approx(0).margin(1e-4));
  CHECK(lines.in(colors::wanted).at(0).to - trace.center == About(2, 0, 0));
  CHECK(glm::distance(lines.in(colors::corrected).at(0).to, trace.center + out.corrected_direction * 1.5F) < 1e-4F);
  CHECK(lines.in(colors::escape).at(0).to.z < trace.center.z);
  CHECK_THAT(unwedge::describe(trace).c_str(), ContainsSubstring("ok: slipping past an edge | outer_edge"));
  CHECK(trace.blend_weight > 0.25F);  // The analyzer's, three steps into its smoothing.

  rig.walk({5, 0, 0}, 2);
  CHECK(Lines(trace).in(colors::ray_miss).empty());
}

TEST_CASE("a shift is drawn as the capsule where it ends") {
  MockWorld world = with_floor();
  add_doorway(world, 0.6F);
  unwedge::Trace trace;
  const unwedge::Output out = unwedge::Guard(player()).step(world, walking({0.1F, 0, 0}, vec3(0)), &trace);
  REQUIRE(out.displacement.x > 0);
  float farthest = 0;
  for (const auto& line : Lines(trace).in(colors::escape)) farthest = std::max(farthest, line.from.x);
  CHECK(farthest >= 0.1F + out.displacement.x + 0.499F);
}

TEST_CASE("a trace changes no result") {
  MockWorld world = with_floor();
  add_doorway(world, 0.8F);
  unwedge::Trace trace;
  Rig traced(world, {-2, 0, 0.1F}, agent());
  Rig plain(world, {-2, 0, 0.1F}, agent());
  traced.trace = &trace;
  traced.like.detail_level = plain.like.detail_level = GENERATE(unwedge::DetailLevel::full, unwedge::DetailLevel::low);
  CHECK(traced.go_to({4, 0, 0}, 3).queries == plain.go_to({4, 0, 0}, 3).queries);
  CHECK(traced.feet() == plain.feet());
}
