// Built from the library's table of settings, so a new setting appears here by itself.
#include <cstdint>
#include <type_traits>
#include <unwedge/settings_check.hpp>

#include "settings_code.hpp"
#include "text.hpp"
#include "window/panels.hpp"
// After imgui.h, which it needs.
#include <imgui_stdlib.h>

namespace testbed {
namespace {

/// The lab's world is in metres.
std::string unit_of(const unwedge::SettingInfo& info) {
  const std::string unit = info.unit;
  if (unit == "length") return "m";
  if (unit == "speed") return "m/s";
  if (unit == "acceleration") return "m/s^2";
  if (unit == "seconds") return "s";
  return unit == "ratio" || unit == "count" ? "" : unit;
}

void edit(const unwedge::SettingInfo& info, float& value) {
  const bool spans_decades = info.low > 0.0 && info.high > 40.0 * info.low;
  ImGui::SliderFloat("##value", &value, static_cast<float>(info.low), static_cast<float>(info.high),
                     ("%.3f " + unit_of(info)).c_str(), spans_decades ? ImGuiSliderFlags_Logarithmic : 0);
}

void edit(const unwedge::SettingInfo& info, std::uint32_t& value) {
  if (is_mask(info)) {
    ImGui::InputScalar("##value", ImGuiDataType_U32, &value, nullptr, nullptr, "%08X",
                       ImGuiInputTextFlags_CharsHexadecimal);
    return;
  }
  const auto low = static_cast<std::uint32_t>(info.low);
  const auto high = static_cast<std::uint32_t>(info.high);
  ImGui::SliderScalar("##value", ImGuiDataType_U32, &value, &low, &high);
}

void edit(const unwedge::SettingInfo& /*info*/, bool& value) { ImGui::Checkbox("##value", &value); }

template <class Choice, class = std::enable_if_t<std::is_enum_v<Choice>>>
void edit(const unwedge::SettingInfo& /*info*/, Choice& value) {
  const auto names = names_of(value).values;
  int index = static_cast<int>(value);
  if (ImGui::Combo("##value", &index, names.data(), static_cast<int>(names.size()))) value = static_cast<Choice>(index);
}

const ImVec4& color_of(const unwedge::Finding& finding) { return finding.invalid ? error_color : warning_color; }

/// In a box of a fixed height, so that a slider does not move away while it is dragged.
void list_findings(const unwedge::Findings& findings) {
  ImGui::BeginChild("findings", {0.0F, 3.2F * ImGui::GetTextLineHeightWithSpacing()});
  if (findings.empty())
    aside(
        "The settings check finds nothing wrong.\nSliders span the range that works. Ctrl+click one to type any "
        "value.");
  for (const unwedge::Finding& finding : findings) {
    std::string text = std::string(finding.field) + (finding.invalid ? " is refused. " : " may feel wrong. ");
    text += finding.low == finding.high ? finding.advice
                                        : lab::fixed(finding.low, 3) + " to " + lab::fixed(finding.high, 3) + " works.";
    paragraph(text, color_of(finding));
  }
  ImGui::EndChild();
}

void name_setting(const char* name, const unwedge::Finding* finding) {
  ImGui::AlignTextToFramePadding();
  ImGui::TextColored(finding ? color_of(*finding) : ImGui::GetStyleColorVec4(ImGuiCol_Text), "%s", name);
  ImGui::SameLine(0.53F * ImGui::GetWindowContentRegionMax().x);
  ImGui::SetNextItemWidth(-1.0F);
}

}  // namespace

void settings_panel(App& app, Typed& typed) {
  if (app.session().settings() == nullptr) {
    aside("With no help there is nothing to tune. G switches it.");
    return;
  }
  if (ImGui::Button("Copy as C++ (C)")) app.copy_settings();
  ImGui::SameLine();
  if (ImGui::Button("Reset")) app.session().reset_settings();
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1.0F);
  ImGui::InputTextWithHint("##filter", "search", &typed.filter);

  unwedge::Settings& settings = *app.session().settings();
  const unwedge::Findings findings = unwedge::check_settings(settings, app.session().driver().dt());
  list_findings(findings);
  ImGui::Separator();

  const ImGuiTextFilter filter(typed.filter.c_str());
  ImGui::BeginChild("settings");
  unwedge::for_each_setting(settings, [&](const unwedge::SettingInfo& info, auto& field) {
    if (!filter.PassFilter(info.name) && !filter.PassFilter(info.help)) return;
    ImGui::PushID(info.name);
    name_setting(info.name, findings.find(info.name));
    edit(info, field);
    aside(info.help);
    ImGui::Spacing();
    ImGui::PopID();
  });
  ImGui::EndChild();
}

}  // namespace testbed
