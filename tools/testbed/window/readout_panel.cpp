#include <algorithm>
#include <unwedge/debug_draw.hpp>
#include <vector>

#include "plane.hpp"
#include "text.hpp"
#include "window/panels.hpp"

namespace testbed {
namespace {

constexpr float plotted_seconds = 6.0F;

struct Curve {
  float (*value)(const lab::Step&);
  ImU32 color;
};

float wanted_speed(const lab::Step& step) { return glm::length(step.intent.walk); }

float real_speed(const lab::Step& step) {
  return lab::horizontal_distance(step.feet, step.feet_before + step.output.displacement) / step.input.dt;
}

float correction_degrees(const lab::Step& step) { return glm::degrees(step.output.correction_angle); }

/// The newest step is at the right. Dear ImGui's own plots hold only one curve.
void plot(const Session& session, const std::string& title, ImVec2 size, glm::vec2 range,
          const std::vector<Curve>& curves) {
  ImGui::Dummy(size);
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const float top = low.y + ImGui::GetTextLineHeightWithSpacing();
  const auto y_of = [&](float value) {
    return glm::mix(high.y - 5.0F, top, std::clamp((value - range.x) / (range.y - range.x), 0.0F, 1.0F));
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg, 0.55F), ImGui::GetStyle().FrameRounding);
  list.AddLine({low.x, y_of(0.0F)}, {high.x, y_of(0.0F)}, ImGui::GetColorU32(ImGuiCol_Separator));
  list.AddText({low.x + 8.0F, low.y + 3.0F}, ImGui::GetColorU32(ImGuiCol_Text), title.c_str());

  const std::deque<Moment>& history = session.history();
  const auto steps = static_cast<std::size_t>(session.driver().steps_in(plotted_seconds));
  for (const Curve& curve : curves) {
    std::vector<ImVec2> points;
    for (std::size_t age = 0; age < std::min(steps, history.size()); ++age) {
      points.emplace_back(high.x - size.x * static_cast<float>(age) / static_cast<float>(steps),
                          y_of(curve.value(history[history.size() - 1 - age].step)));
    }
    list.AddPolyline(points.data(), static_cast<int>(points.size()), curve.color, 0, 1.5F);
  }
}

/// The least of a few round limits that holds the plotted angles.
float angle_limit(const Session& session) {
  const std::deque<Moment>& history = session.history();
  const auto steps = static_cast<std::size_t>(session.driver().steps_in(plotted_seconds));
  float limit = 45.0F;
  for (std::size_t age = 0; age < std::min(steps, history.size()); ++age) {
    const float degrees = std::abs(correction_degrees(history[history.size() - 1 - age].step));
    if (degrees > limit) limit = degrees > 90.0F ? 180.0F : 90.0F;
  }
  return limit;
}

std::string state_of(const lab::Step& step) {
  std::string text = "feet " + lab::fixed(step.feet_before) + (step.input.grounded ? ", grounded" : ", in the air");
  if (step.output.supported) text += ", supported";
  for (unwedge::Flags bit = 1; bit != 0; bit <<= 1U) {
    if ((step.output.flags & bit) != 0) text += std::string(", ") + unwedge::flag_name(bit);
  }
  if (step.output.outcome == unwedge::Outcome::invalid_input) text += std::string(", refused: ") + step.output.cause;
  if (step.foul) text += ", foul: " + *step.foul;
  return text;
}

}  // namespace

void readout_panel(const Session& session) {
  const lab::Step* last = session.history().empty() ? nullptr : &session.history().back().step;
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const ImVec2 size((room.x - ImGui::GetStyle().ItemSpacing.x) / 2.0F,
                    room.y - 2.8F * ImGui::GetTextLineHeightWithSpacing());
  const float top_speed = std::max(session.stage().scene.character.speed, 0.1F);
  plot(session, "Speed: " + lab::fixed(last ? real_speed(*last) : 0.0F) + " m/s (grey: wanted)", size,
       {0.0F, 1.2F * top_speed},
       {{wanted_speed, IM_COL32(130, 140, 155, 255)}, {real_speed, IM_COL32(130, 225, 215, 255)}});
  ImGui::SameLine();
  const float limit = angle_limit(session);
  const std::string angle = lab::fixed(last ? correction_degrees(*last) : 0.0F, 0);
  plot(session, "Correction angle: " + angle + "\u00B0 (axis: \u00B1" + lab::fixed(limit, 0) + "\u00B0)", size,
       {-limit, limit}, {{correction_degrees, IM_COL32(250, 205, 60, 255)}});
  if (last == nullptr) return;
  ImGui::TextUnformatted(state_of(*last).c_str());
  if (session.settings() != nullptr) aside(unwedge::describe(session.trace()).c_str());
}

}  // namespace testbed
