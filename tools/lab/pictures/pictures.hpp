// The lab's results as pictures. Each call returns the text of a file that needs no other. docs/lab.md has the
// key.
#pragma once

#include <string>
#include <vector>

#include "formats/level_file.hpp"
#include "runs.hpp"
#include "scene.hpp"

namespace lab {

/// One picture a scene, each on the host that tells most. The runs that are drawn are played again.
std::string scenes_svg(const std::vector<Scene>& scenes, const std::vector<SceneRun>& runs);
/// The table of verdicts, and the same pictures.
std::string report_html(const std::vector<Scene>& scenes, const std::vector<SceneRun>& runs);

/// One map a level, with the places where characters were held up. Coordinates are those of the level's file.
std::string levels_svg(const std::vector<Level>& levels, const std::vector<RoamRun>& runs, const Axes& axes);
std::string levels_svg(const std::vector<Level>& levels, const std::vector<ErrandsRun>& runs, const Axes& axes);

}  // namespace lab
