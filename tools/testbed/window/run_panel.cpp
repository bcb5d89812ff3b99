#include <algorithm>

#include "window/panels.hpp"
// After imgui.h, which it needs.
#include <imgui_stdlib.h>

namespace testbed {
namespace {

void heading(const char* text) {
  ImGui::Spacing();
  paragraph(text, accent_color);
  ImGui::Separator();
}

/// Of one of this many equal items in a row.
ImVec2 share_of_row(float items) {
  const float row = ImGui::GetWindowContentRegionMax().x - ImGui::GetWindowContentRegionMin().x;
  return {(row - ImGui::GetStyle().ItemSpacing.x * (items - 1.0F)) / items, 0.0F};
}

bool toggle(const std::string& label, bool on, ImVec2 size) {
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(on ? ImGuiCol_ButtonActive : ImGuiCol_Button));
  const bool pressed = ImGui::Button(label.c_str(), size);
  ImGui::PopStyleColor();
  return pressed;
}

void choose_assist(App& app) {
  for (const lab::Assist assist : lab::all_assists) {
    if (static_cast<int>(assist) % 2 != 0) ImGui::SameLine();
    if (toggle(to_string(assist), app.session().setup().assist == assist, share_of_row(2))) app.set_assist(assist);
  }
  if (app.session().setup().assist != lab::Assist::guard) return;
  unwedge::Role& role = app.session().settings()->role;
  if (ImGui::RadioButton("player", role == unwedge::Role::player)) role = unwedge::Role::player;
  ImGui::SameLine();
  if (ImGui::RadioButton("agent, which goes round", role == unwedge::Role::agent)) role = unwedge::Role::agent;
}

void choose_host(App& app) {
  lab::Setup setup = app.session().setup();
  bool changed = false;
  ImGui::SetNextItemWidth(share_of_row(2).x);
  if (ImGui::BeginCombo("##host", setup.host.c_str())) {
    for (const std::string& host : lab::host_names()) {
      if (!ImGui::Selectable(host.c_str(), host == setup.host)) continue;
      setup.host = host;
      changed = true;
    }
    ImGui::EndCombo();
  }
  ImGui::SameLine();
  ImGui::SetNextItemWidth(share_of_row(2).x);
  if (ImGui::BeginCombo("##rate", (std::to_string(setup.hz) + " Hz").c_str())) {
    for (const int hz : {30, 60, 144}) {
      if (!ImGui::Selectable((std::to_string(hz) + " Hz").c_str(), hz == setup.hz)) continue;
      setup.hz = hz;
      changed = true;
    }
    ImGui::EndCombo();
  }
  changed = ImGui::Checkbox("inertia", &setup.inertia) || changed;
  ImGui::SameLine();
  changed = ImGui::Checkbox("pass the engine's contacts", &setup.pass_contacts) || changed;
  if (changed) app.change_setup(setup);
}

void choose_place(Session& session) {
  constexpr std::size_t most_buttons = 8;
  const std::vector<Place>& places = session.stage().places;
  if (places.size() > most_buttons) {
    int number = static_cast<int>(session.place()) + 1;
    ImGui::SetNextItemWidth(-1.0F);
    if (ImGui::SliderInt("##place", &number, 1, static_cast<int>(places.size()), "spawn %d")) {
      session.go_to(static_cast<std::size_t>(number - 1));
    }
    return;
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, ImVec2(0.0F, 0.5F));
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (i % 2 == 1) ImGui::SameLine();
    if (toggle(std::to_string(i + 1) + "  " + places[i].name, i == session.place(), share_of_row(2))) session.go_to(i);
  }
  ImGui::PopStyleVar();
}

void stage_section(App& app, Typed& typed) {
  const lab::Scene& scene = app.session().stage().scene;
  paragraph(scene.name);
  if (!scene.about.empty()) aside(scene.about);
  choose_place(app.session());
  if (!scene.script.empty() && toggle("Play the script (Enter)", app.session().script_is_playing(), share_of_row(1))) {
    app.session().play_script();
  }
  if (std::any_of(scene.shapes.begin(), scene.shapes.end(), lab::moves) &&
      ImGui::Button("Rewind what moves (O)", share_of_row(1))) {
    app.session().rewind_movers();
  }
  ImGui::SetNextItemWidth(-1.0F);
  const bool entered = ImGui::InputTextWithHint("##file", "a scene or an OBJ level; or drop it here", &typed.file,
                                                ImGuiInputTextFlags_EnterReturnsTrue);
  if ((ImGui::Button("Load", share_of_row(2)) || entered) && !typed.file.empty()) app.load(typed.file);
  ImGui::SameLine();
  if (ImGui::Button("Playground", share_of_row(2))) app.load("");
}

void time_section(App& app) {
  if (toggle("Pause (P)", app.paused, share_of_row(3))) app.paused = !app.paused;
  ImGui::SameLine();
  ImGui::PushButtonRepeat(true);
  if (ImGui::Button("Step (N)", share_of_row(3))) app.request_step();
  ImGui::PopButtonRepeat();
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1.0F);
  ImGui::SliderFloat("##speed", &app.time_scale, 0.05F, 1.0F, "speed %.2f", ImGuiSliderFlags_AlwaysClamp);
  ImGui::Checkbox("draw the trace", &app.show_trace);
  ImGui::SameLine();
  ImGui::Checkbox("cut roofs away", &app.cut_roofs);
}

void recording_section(App& app) {
  if (ImGui::Button("Save as a scene (F5)", share_of_row(2))) app.save_recording();
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1.0F);
  ImGui::SliderFloat("##seconds", &app.recording_seconds, 1.0F, 60.0F, "the last %.0f s", ImGuiSliderFlags_AlwaysClamp);
}

}  // namespace

void run_panel(App& app, Typed& typed) {
  heading("Assist (G)");
  choose_assist(app);
  heading("Host (H)");
  choose_host(app);
  heading("Stage");
  stage_section(app, typed);
  heading("Watch");
  time_section(app);
  heading("Report");
  recording_section(app);
}

}  // namespace testbed
