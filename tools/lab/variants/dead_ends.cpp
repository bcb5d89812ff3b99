// Families in which a player pushes into something too tight, comes to rest, and backs out.
#include <algorithm>

#include "text.hpp"
#include "variants/draft.hpp"

namespace lab::variants {
namespace {

void corner(Draft& d) {
  const float angle = d.random.chance(0.5F) ? d.random.between(10, 50) : d.random.between(50, 135);
  const float run_up = d.random.between(1.5F, 3);
  const float start = d.radius() / sine(angle / 2) + run_up;
  d.scene.about = "Run into a " + fixed(angle, 0) + " degree corner, keep pushing, then back out.";
  d.add_floor();
  d.add_corner(angle, start + 2);
  d.start_at({-start, 0, 0});
  d.push_and_back_out(heading(d.random.spread(4)), run_up);
}

void corner_on_slope(Draft& d) {
  const float angle = d.random.between(25, 110);
  const float slope = d.random.between(5, 18);
  const float uphill = d.random.between(0, 360);
  const float run_up = d.random.between(1.5F, 3);
  const float start = d.radius() / sine(angle / 2) + run_up;
  d.scene.about = "Run into a " + fixed(angle, 0) + " degree corner on a floor that slopes at " + fixed(slope, 0) +
                  " degrees, then back out.";
  d.add_box({-20, -1, -20}, {20, 0, 20}, yaw(uphill) * pitch(slope));
  d.add_corner(angle, start + 2, (start + 2) * tangent(slope));

  const float floor_at_start = -start * cosine(uphill) * tangent(slope);
  d.start_at({-start, floor_at_start + resting_height(d.radius(), slope), 0});
  d.push_and_back_out(heading(d.random.spread(4)), run_up);
  // The character may stray half a metre up or down the slope, and flies on when it stops on the way up.
  const float stray = 0.5F * tangent(slope);
  d.scene.bounds.bottom += std::min(floor_at_start, 0.0F) - stray;
  d.scene.bounds.top += std::max(floor_at_start, 0.0F) + stray + flight_height(d.speed() * tangent(slope));
}

void overhang(Draft& d) {
  const float angle = d.random.between(10, 70);
  const float run_up = d.random.between(1.5F, 3);
  const float head_touches = (d.height() - d.radius()) / tangent(angle) + d.radius() / sine(angle);
  d.scene.about = "Run under a ceiling that slopes down at " + fixed(angle, 0) + " degrees, then back out.";
  d.add_floor();
  d.add_box({-d.wall_height() / sine(angle), 0, -4}, {1, 0.4F, 4}, pitch(-angle));
  d.start_at({-head_touches - run_up, 0, 0});
  d.push_and_back_out(heading(0), run_up);
}

void lintel(Draft& d) {
  // Less than this and the judge's tolerance for overlap would let the character through.
  const float headroom = d.height() - std::max(d.radii(0.2F, 0.7F), 0.08F);
  const float run_up = d.random.between(2, 3.5F);
  d.scene.about = "Push at a beam with " + fixed(headroom) + " m of headroom, then back out.";
  d.add_floor();
  d.add_box({0, headroom, -6}, {d.random.between(0.5F, 2), headroom + 1, 6});
  d.start_at({-run_up, 0, 0});
  d.push_and_back_out(heading(0), run_up);
  d.scene.bounds.bottom = -0.05F;
}

void boulders(Draft& d) {
  const float half_gap = d.radii(0.25F, 0.9F);
  const float size = d.radii(2, 3.5F);
  const float start = size + d.random.between(1.5F, 2.5F);
  d.scene.about = "Push into a " + fixed(2 * half_gap) + " m gap between two boulders, then back out.";
  d.add_floor();
  // Level with the character's middle, so that they neither lift it nor press it down.
  for (const float side : {1.0F, -1.0F}) d.add_sphere({0, d.height() / 2, side * (size + half_gap)}, size);
  d.start_at({-start, 0, d.radii(0, 0.25F)});
  d.push_and_back_out(heading(0), start);
}

void funnel(Draft& d) {
  const float angle = d.random.between(8, 35);
  const float half_gap = d.radii(0.4F, 0.85F);
  const float run_up = d.random.between(1.5F, 3);
  const float start = (d.radius() / cosine(angle) - half_gap) / tangent(angle) + run_up;
  d.scene.about = "Run down a passage that narrows to " + fixed(2 * half_gap) + " m, then back out.";
  d.add_floor();
  for (const float side : {1.0F, -1.0F}) {
    d.add_box({-start - 2, 0, 0}, {0, d.wall_height(), side * wall_thickness}, yaw(-side * angle),
              {0, 0, side * half_gap});
  }
  d.start_at({-start, 0, 0});
  d.push_and_back_out(heading(d.random.spread(4)), run_up);
}

}  // namespace

std::vector<Family> dead_end_families() {
  return {{"boulders", boulders}, {"corner", corner}, {"corner-sloped", corner_on_slope},
          {"funnel", funnel},     {"lintel", lintel}, {"overhang", overhang}};
}

}  // namespace lab::variants
