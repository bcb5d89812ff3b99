#include "traffic/picture.hpp"

#include "pictures/palette.hpp"
#include "pictures/svg.hpp"
#include "plane.hpp"
#include "step_log.hpp"
#include "text.hpp"

namespace lab {
namespace {

constexpr float pixels_a_metre = 36.0F;
constexpr float margin = 16.0F;        // Pixels.
constexpr float heading_room = 64.0F;  // Pixels above the plan.
constexpr float line_seconds = 0.25F;  // A velocity is drawn as the way that it leads in this time.

const char* fill_of(const Step& step) {
  if (step.output.outcome == unwedge::Outcome::gave_up) return palette::supported;
  if (step.output.outcome != unwedge::Outcome::ok) return palette::failed;
  return is_untouched(step) ? palette::paper : palette::turned;
}

Picture plan_of(const TrafficRun& run) {
  const std::vector<navigation::Box> boxes = run.setup.level();
  const navigation::Box& floor = boxes.front();
  const auto at = [&](glm::vec3 point) {
    return glm::vec2(margin, heading_room) + on_plane(point - floor.low) * pixels_a_metre;
  };
  const std::string title =
      run.setup.title() + ": " + std::to_string(run.counts.trips) + " trips after " + brief(run.setup.seconds) + " s";
  Svg svg;
  svg.text({margin, 28.0F}, title, {16.0F, palette::ink, Font::Align::start, true});
  svg.text(
      {margin, 50.0F},
      "White: untouched. Yellow: helped. Violet: gave up. Red: trapped or crushed. Black line: wanted. Blue: answer.",
      {12.0F, palette::faint_ink});
  for (const navigation::Box& box : boxes) {
    svg.rectangle(at(box.low), at(box.high) - at(box.low), 0.0F,
                  filled(&box == &floor ? palette::backdrop : palette::edge));
  }
  for (std::size_t i = 0; i < run.agents.size(); ++i) {
    const Step& step = run.agents[i].last_step;
    const auto line = [&](glm::vec3 velocity) {
      return Outline{at(step.feet), at(step.feet + velocity * line_seconds)};
    };
    Svg agent;
    agent.circle(at(step.feet), traffic_size.radius * pixels_a_metre, {fill_of(step), palette::solid});
    agent.line(line(step.output.velocity), stroked(palette::color_of(Assist::guard), 3.0F, 0.5F));
    agent.line(line(step.input.desired_velocity), stroked(palette::ink, 1.0F));
    agent.text(at(step.feet) + glm::vec2(0.0F, 4.0F), std::to_string(i),
               {12.0F, palette::ink, Font::Align::middle, true});
    svg.group("agent", agent, log_line(step));
  }
  return on_card(svg, at(floor.high) + margin, title);
}

}  // namespace

std::string traffic_svg(const std::vector<TrafficRun>& runs) {
  std::vector<Picture> plans;
  plans.reserve(runs.size());
  for (const TrafficRun& run : runs) plans.push_back(plan_of(run));
  return stacked(plans).document();
}

}  // namespace lab
