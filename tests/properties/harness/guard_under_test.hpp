// The only way from these tests to the guard, so that one file can be compiled with other flags, such as -ffast-math.
#pragma once

#include <functional>
#include <unwedge/input.hpp>
#include <unwedge/output.hpp>
#include <unwedge/settings.hpp>
#include <unwedge/state.hpp>
#include <unwedge/trace.hpp>

#include "backend.hpp"
#include "frame.hpp"
#include "scene.hpp"

namespace properties {

enum class Preset { player, agent, classic };

struct GuardChoice {
  Preset preset = Preset::player;
  float radius = 0.5F;
  float height = 2;
  bool dynamic = false;
  lab::Choices choices{};
  float padding = 0;
};

/// A guard with its state.
using Stepper = std::function<unwedge::Output(const Backend&, const unwedge::Input&)>;

unwedge::Settings settings_for(const GuardChoice& choice);
Stepper make_guard(const GuardChoice& choice, const Frame& frame = {});
unwedge::Output step(const unwedge::Settings& settings, unwedge::State& state, const Backend& backend,
                     const unwedge::Input& in, unwedge::Trace* trace = nullptr);

}  // namespace properties
