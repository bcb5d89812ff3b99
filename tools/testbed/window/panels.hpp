// The testbed's user interface. Each call adds to the current window of Dear ImGui.
#pragma once

#include <imgui.h>

#include <string>

#include "window/app.hpp"

namespace testbed {

inline const ImVec4 accent_color(0.45F, 0.72F, 1.0F, 1.0F);
inline const ImVec4 warning_color(1.0F, 0.78F, 0.3F, 1.0F);
inline const ImVec4 error_color(1.0F, 0.45F, 0.42F, 1.0F);

/// Wrapped, and never read as a format.
inline void paragraph(const std::string& text, const ImVec4& color = ImGui::GetStyleColorVec4(ImGuiCol_Text)) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextWrapped("%s", text.c_str());
  ImGui::PopStyleColor();
}

inline void aside(const std::string& text) { paragraph(text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled)); }

/// What the user has typed so far.
struct Typed {
  std::string file;
  std::string filter;
};

void run_panel(App& app, Typed& typed);
void settings_panel(App& app, Typed& typed);

/// Plots of the speed and the correction, and the numbers behind the last decision.
void readout_panel(const Session& session);
/// Over the view, in no window: the names of places, the key to the trace's colours, and the notice.
void overlay(const App& app);

}  // namespace testbed
