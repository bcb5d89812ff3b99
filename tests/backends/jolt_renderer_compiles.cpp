// Compiled against Jolt's real renderer, but not linked: a library built for distribution does not have one.
#include <unwedge/backends/jolt_lines.hpp>

// After Jolt.h.
#include <Jolt/Renderer/DebugRenderer.h>

namespace {

[[maybe_unused]] void draw_with_jolt(const unwedge::Trace& trace) {
  unwedge::draw(trace, unwedge::JoltLines(*JPH::DebugRenderer::sInstance));
}

}  // namespace
