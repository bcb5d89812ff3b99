// The window, its layout and its main loop.
#pragma once

#include "window/app.hpp"

namespace testbed {

/// Returns when the user closes it. Throws std::runtime_error if there is no display or no OpenGL.
void show_window(App& app);

}  // namespace testbed
