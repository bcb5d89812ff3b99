// Turns the last seconds of a session into a scene that `unwedge-lab play` repeats.
#pragma once

#include <filesystem>
#include <string>

#include "session.hpp"

namespace testbed {

/// A replay that stays within this many metres of the original counts as the same path.
inline constexpr float same_path = 0.05F;

struct Recording {
  lab::Scene scene;
  float seconds = 0.0F;
  /// The farthest that its replay gets from the original, in metres. It is measured, by replaying it.
  float drift = 0.0F;
};

/// A scene cannot hold a velocity or the guard's memory, so this goes back further than `seconds` if the replay would
/// otherwise take another path. Throws lab::BadInput if there is no step yet, or the stage is too large for a scene.
Recording record(const Session& session, float seconds);

/// Under a name that is not taken yet, which it returns. Throws lab::BadInput.
std::filesystem::path save(const Recording& recording, const std::filesystem::path& folder);

/// The options with which `unwedge-lab play` runs as the testbed did.
std::string play_options(const lab::Setup& setup);

}  // namespace testbed
