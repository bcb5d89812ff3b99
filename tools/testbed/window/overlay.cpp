#include <array>
#include <unwedge/debug_draw.hpp>
#include <utility>

#include "window/panels.hpp"

namespace testbed {
namespace {

constexpr float inset = 12.0F;

/// On a dark plate. `pivot` is the point of the plate that lies at `at`, from (0, 0) to (1, 1).
void label(glm::vec2 at, glm::vec2 pivot, const std::string& text, ImU32 color, float widest = 0.0F) {
  const glm::vec2 padding(8.0F, 4.0F);
  const ImVec2 extent = ImGui::CalcTextSize(text.c_str(), nullptr, false, widest);
  const glm::vec2 size = glm::vec2(extent.x, extent.y) + 2.0F * padding;
  const glm::vec2 low = glm::floor(at - pivot * size);
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilled({low.x, low.y}, {low.x + size.x, low.y + size.y}, IM_COL32(16, 20, 28, 200), 5.0F);
  list.AddText(nullptr, 0.0F, {low.x + padding.x, low.y + padding.y}, color, text.c_str(), nullptr, widest);
}

void name_places(const App& app) {
  const Stage& stage = app.session().stage();
  if (!stage.labelled) return;
  for (std::size_t i = 0; i < stage.places.size(); ++i) {
    const Place& place = stage.places[i];
    const auto pixel = app.camera.pixel_of(place.feet + glm::vec3(0.0F, 0.0F, 1.0F));
    // The top and the bottom of the view belong to the notice and the keys.
    const float border = 3.0F * ImGui::GetFontSize();
    if (!pixel || pixel->y < border || pixel->y > app.camera.size.y - 1.4F * border) continue;
    label(*pixel, {0.5F, 0.0F}, std::to_string(i + 1) + "  " + place.name, IM_COL32(200, 210, 225, 255));
  }
}

void explain_colors(glm::vec2 top_right) {
  namespace colors = unwedge::colors;
  constexpr std::array<std::pair<const char*, unwedge::Color>, 8> key{{{"wanted", colors::wanted},
                                                                       {"corrected", colors::corrected},
                                                                       {"escape", colors::escape},
                                                                       {"probe", colors::probe},
                                                                       {"probe's hit", colors::hit},
                                                                       {"ray that hit", colors::ray_hit},
                                                                       {"ray that missed", colors::ray_miss},
                                                                       {"contact", colors::contact}}};
  const float row = ImGui::GetTextLineHeight() + 2.0F;
  ImVec2 at(top_right.x - ImGui::CalcTextSize("ray that missed").x - 44.0F, top_right.y);
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilled(at, {top_right.x, at.y + row * key.size() + 10.0F}, IM_COL32(16, 20, 28, 200), 5.0F);
  at.y += 5.0F;
  for (const auto& [name, rgb] : key) {
    list.AddLine({at.x + 9.0F, at.y + row / 2}, {at.x + 27.0F, at.y + row / 2}, IM_COL32(rgb.r, rgb.g, rgb.b, 255),
                 2.0F);
    list.AddText({at.x + 35.0F, at.y}, ImGui::GetColorU32(ImGuiCol_Text), name);
    at.y += row;
  }
}

}  // namespace

void overlay(const App& app) {
  const glm::vec2 low = app.camera.corner + inset;
  const glm::vec2 high = app.camera.corner + app.camera.size - inset;
  name_places(app);
  if (app.show_trace && app.session().settings() != nullptr) explain_colors({high.x, low.y});
  label({(low.x + high.x) / 2.0F, high.y}, {0.5F, 1.0F},
        "WASD walk    Space jump    Shift slowly    R again    U unstuck    Drag look    Wheel zoom    Right-click go "
        "there",
        IM_COL32(170, 182, 200, 255));

  const Notice& notice = app.notice();
  if (notice.seconds_left > 0.0F) {
    const ImU32 color = notice.is_trouble ? ImGui::GetColorU32(error_color) : ImGui::GetColorU32(ImGuiCol_Text);
    label(low, {0.0F, 0.0F}, notice.text, color, 0.75F * app.camera.size.x);
  } else if (app.paused) {
    label(low, {0.0F, 0.0F}, "Paused. N takes a step with the keys that are held.", ImGui::GetColorU32(warning_color));
  }
}

}  // namespace testbed
