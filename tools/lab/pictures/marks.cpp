#include "pictures/marks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "pictures/palette.hpp"
#include "plane.hpp"

namespace lab {
namespace {

constexpr float band_width = 9.0F;

/// Read from the answer and not from its flags, so that a picture shows what really reached the host.
bool is_turned(const Step& step) {
  constexpr float same_way = 0.9998F;  // About a degree.
  const glm::vec3 given = horizontal(step.output.velocity);
  const glm::vec3 wanted = step.input.desired_velocity;
  if (glm::length(given) < 1e-3F) return false;
  return glm::dot(given, wanted) <= same_way * glm::length(given) * glm::length(wanted);
}

bool is_slowed(const Step& step) {
  return !is_turned(step) && glm::length(step.output.velocity) < 0.99F * glm::length(step.input.desired_velocity);
}

bool is_supported(const Step& step) { return step.output.supported; }
bool is_report(const Step& step) { return step.output.outcome != unwedge::Outcome::ok; }

void hop_sign(Svg& svg, glm::vec2 at) {
  svg.polygon({at + glm::vec2(0, -6), at + glm::vec2(5.5, 4), at + glm::vec2(-5.5, 4)}, {palette::escape, "#fff"});
}

void shift_sign(Svg& svg, glm::vec2 at) {
  svg.polygon({at + glm::vec2(0, -6), at + glm::vec2(6, 0), at + glm::vec2(0, 6), at + glm::vec2(-6, 0)},
              {"#fff", palette::escape, 2.0F});
}

void report_sign(Svg& svg, glm::vec2 at) { svg.rectangle(at - 4.5F, glm::vec2(9.0F), 1.0F, {palette::failed, "#fff"}); }

void start_sign(Svg& svg, glm::vec2 at, const char* color) { svg.circle(at, 3.5F, {"#fff", color, 1.8F}); }

void goal_sign(Svg& svg, glm::vec2 at) {
  svg.line({at, at + glm::vec2(0, -15)}, stroked(palette::passed, 1.6F));
  svg.polygon({at + glm::vec2(0, -16), at + glm::vec2(10, -12), at + glm::vec2(0, -8)}, filled(palette::passed));
  svg.circle(at, 2.2F, filled(palette::passed));
}

void avoid_sign(Svg& svg, glm::vec2 at) {
  svg.circle(at, 6.0F, {"#fff", palette::failed, 1.6F});
  svg.line({at + glm::vec2(-4, 4), at + glm::vec2(4, -4)}, stroked(palette::failed, 1.6F));
}

/// A band along the steps that pass the test. `ends` gives the pixels at which a step begins and ends.
template <class Ends>
Svg bands(const Track& track, bool (*passes)(const Step&), Ends ends, const Paint& paint) {
  std::string data;
  Outline run;
  const auto finish = [&] {
    if (run.empty()) return;
    run.push_back(run.back() + glm::vec2(0.2F, 0.0F));  // Standing still then shows as a dot.
    data += path_data(run, false);
    run.clear();
  };
  for (const Step& step : track.steps) {
    if (!passes(step)) {
      finish();
      continue;
    }
    for (const glm::vec2 pixel : ends(step)) run.push_back(pixel);
  }
  finish();
  Svg svg;
  svg.path(data, paint);
  return svg;
}

/// A sign for each step that passes the test, but none on top of another.
template <class Ends>
Svg signs(const Track& track, bool (*passes)(const Step&), Ends ends, void (*sign)(Svg&, glm::vec2)) {
  constexpr float spacing = 9.0F;
  Svg svg;
  Outline taken;
  for (const Step& step : track.steps) {
    const glm::vec2 at = ends(step)[0];
    const auto is_near = [&](glm::vec2 other) { return glm::distance(at, other) < spacing; };
    if (!passes(step) || std::any_of(taken.begin(), taken.end(), is_near)) continue;
    taken.push_back(at);
    sign(svg, at);
  }
  return svg;
}

template <class Ends>
void draw_bands(Svg& svg, const Track& track, Ends ends) {
  svg.group("supported", bands(track, is_supported, ends, stroked(palette::supported, band_width + 4.0F, 0.85F)));
  svg.group("slowed", bands(track, is_slowed, ends, stroked(palette::slowed, band_width, 0.85F)));
  svg.group("turned", bands(track, is_turned, ends, stroked(palette::turned, band_width, 0.75F)));
}

template <class Ends>
void draw_signs(Svg& svg, const Track& track, Ends ends) {
  svg.group("outcome", signs(track, is_report, ends, report_sign));
  svg.group("shift", signs(track, is_shift, ends, shift_sign));
  svg.group("hop", signs(track, is_hop, ends, hop_sign));
}

void draw_body(Svg& svg, const View& view, CharacterSize size, glm::vec3 feet, const Paint& paint) {
  const glm::vec2 extent = view.scale * glm::vec2(2 * size.radius, view.from_above() ? 2 * size.radius : size.height);
  svg.rectangle(view.pixel(feet + upward(size.height / 2.0F)) - extent / 2.0F, extent, extent.x / 2.0F, paint);
}

/// Where a character that came back had got to.
std::optional<glm::vec3> turning_point(const Track& track, float radius) {
  const glm::vec3 start = track.steps.front().feet_before;
  const auto nearer = [&](const Step& a, const Step& b) {
    return horizontal_distance(a.feet, start) < horizontal_distance(b.feet, start);
  };
  const glm::vec3 farthest = std::max_element(track.steps.begin(), track.steps.end(), nearer)->feet;
  if (horizontal_distance(farthest, track.steps.back().feet) < 2.0F * radius) return std::nullopt;
  return farthest;
}

}  // namespace

void draw_goals(Svg& svg, const View& view, const Scene& scene) {
  Svg goals;
  for (const Phase& phase : scene.script) {
    if (phase.expect.reach) goal_sign(goals, view.pixel(*phase.expect.reach));
    if (phase.expect.avoid) avoid_sign(goals, view.pixel(*phase.expect.avoid));
  }
  svg.group("goals", goals);
}

void draw_track(Svg& svg, const View& view, const Scene& scene, const Track& track) {
  if (track.steps.empty()) return;
  const char* color = palette::color_of(track.setup.assist);
  const CharacterSize size = scene.character.size;
  if (const auto turned_at = turning_point(track, size.radius)) draw_body(svg, view, size, *turned_at, dashed(color));
  draw_body(svg, view, size, track.steps.back().feet, filled(color, 0.2F));
  draw_body(svg, view, size, track.steps.back().feet, stroked(color, 1.4F));

  const auto ends = [&](const Step& step) { return std::array{view.pixel(step.feet_before), view.pixel(step.feet)}; };
  Outline points{ends(track.steps.front())[0]};
  for (const Step& step : track.steps) points.push_back(view.pixel(step.feet));
  svg.line(points, stroked("#fff", 4.5F, 0.8F));  // Keeps it visible over what is cut.
  draw_bands(svg, track, ends);
  Svg path;
  path.line(points, stroked(color, 2.0F));
  svg.group("path", path);
  start_sign(svg, points.front(), color);
  draw_signs(svg, track, ends);
}

Svg draw_speed(glm::vec2 size, const Track& track, float top_speed, float seconds) {
  constexpr float strip = 15.0F;  // For the marks, under the curve.
  const float zero = size.y - strip;
  const auto x_at = [&](double time) { return 6.0F + (size.x - 12.0F) * static_cast<float>(time) / seconds; };
  const auto y_at = [&](float speed) { return zero - zero * std::min(0.7F * speed / top_speed, 0.98F); };

  if (track.steps.empty()) return {};
  Outline wanted{{x_at(0.0), zero}};
  Outline real;
  for (const Step& step : track.steps) {
    const float moved = glm::distance(step.feet, step.feet_before + step.output.displacement);
    wanted.emplace_back(x_at(step.time), y_at(glm::length(step.intent.walk)));
    real.emplace_back(x_at(step.time), y_at(moved / step.input.dt));
  }
  wanted.emplace_back(wanted.back().x, zero);

  Svg svg;
  svg.polygon(wanted, filled("#e2e8f0"));
  svg.line({{0.0F, zero}, {size.x, zero}}, stroked(palette::rule, 1.0F));
  svg.line(real, stroked(palette::color_of(track.setup.assist), 1.5F));
  const auto ends = [&](const Step& step) {
    const float y = zero + strip / 2.0F;
    return std::array{glm::vec2(x_at(step.time), y), glm::vec2(x_at(step.time + step.input.dt), y)};
  };
  draw_bands(svg, track, ends);
  draw_signs(svg, track, ends);
  return svg;
}

void draw_legend(Svg& svg, glm::vec2 at) {
  const auto label = [&](const std::string& words) {
    constexpr float letter = 6.0F;
    svg.text(at + glm::vec2(11.0F, 4.0F), words, {12.0F, palette::faint_ink});
    at.x += 33.0F + letter * static_cast<float>(words.size());
  };
  const glm::vec2 half_band(3.0F, 0.0F);
  start_sign(svg, at, palette::ink);
  label("start");
  svg.rectangle(at - glm::vec2(4.5F, 8.0F), {9.0F, 16.0F}, 4.5F, {palette::rule, palette::ink, 1.2F});
  label("end");
  goal_sign(svg, at + glm::vec2(-2.0F, 7.0F));
  label("goal");
  avoid_sign(svg, at);
  label("keep out");
  svg.line({at - half_band, at + half_band}, stroked(palette::turned, band_width));
  label("steered");
  svg.line({at - half_band, at + half_band}, stroked(palette::slowed, band_width));
  label("slowed");
  svg.line({at - half_band, at + half_band}, stroked(palette::supported, band_width));
  label("supported");
  hop_sign(svg, at);
  label("hop");
  shift_sign(svg, at);
  label("shift");
  report_sign(svg, at);
  label("trapped, crushed, gave up");
}

}  // namespace lab
