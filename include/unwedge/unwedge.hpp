// All that a game needs in every step. Included by name: debug_draw.hpp, settings_check.hpp, the engine adapters
// (backends/) and the test aids (testing/).
#pragma once

#include <unwedge/corner_analyzer.hpp>
#include <unwedge/escape_monitor.hpp>
#include <unwedge/facing.hpp>
#include <unwedge/guard.hpp>
#include <unwedge/lookahead.hpp>
#include <unwedge/motor.hpp>
#include <unwedge/plane_solver.hpp>
#include <unwedge/unstuck.hpp>
