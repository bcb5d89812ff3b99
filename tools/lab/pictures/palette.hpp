// The pictures' colours and names. The assists stay apart for readers who cannot tell red from green.
#pragma once

#include "assist.hpp"

namespace lab::palette {

inline constexpr const char* paper = "#ffffff";
inline constexpr const char* backdrop = "#f8fafc";
inline constexpr const char* rule = "#d5dbe3";
inline constexpr const char* ink = "#1e293b";
inline constexpr const char* faint_ink = "#5b687c";
inline constexpr const char* edge = "#94a3b8";
inline constexpr const char* solid = "#475569";
inline constexpr const char* moving = "#b08968";
inline constexpr const char* passed = "#15803d";
inline constexpr const char* failed = "#c81e1e";
inline constexpr const char* turned = "#facc15";
inline constexpr const char* slowed = "#5eead4";
inline constexpr const char* supported = "#d8b4fe";
inline constexpr const char* escape = "#c026d3";

constexpr const char* color_of(Assist assist) {
  switch (assist) {
    case Assist::none: return "#111827";
    case Assist::classic: return "#ea580c";
    case Assist::guard: return "#2563eb";
    case Assist::frictionless: return "#64748b";
  }
  return ink;
}

constexpr const char* name_of(Assist assist) {
  switch (assist) {
    case Assist::none: return "No help";
    case Assist::classic: return "Classic recipe";
    case Assist::guard: return "unwedge";
    case Assist::frictionless: return "Zero friction";
  }
  return "";
}

}  // namespace lab::palette
