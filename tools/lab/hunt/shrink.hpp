// Cuts a harmful scene down to what the harm needs.
#pragma once

#include "hunt/harm.hpp"
#include "hunt/trial.hpp"

namespace lab::hunt {

/// Takes out shapes and phases, and returns to plain boxes and the usual loop, for as long as harm of this kind stays.
/// `trial.setup` must name a host.
Trial shrink(Trial trial, HarmKind kind, const AssistMaker& make_assist = {});

}  // namespace lab::hunt
