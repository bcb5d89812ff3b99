// The rows that the terminal and the HTML page share. Places and lengths are in the level's own axes and unit.
#pragma once

#include <string>
#include <vector>

#include "formats/level_file.hpp"
#include "traps/survey.hpp"

namespace lab::traps {

std::string point_text(glm::vec3 point, const Axes& axes);
std::string length_text(float metres, const Axes& axes);

std::vector<std::string> trap_headings();
std::vector<std::string> trap_row(std::size_t index, const Trap& trap, const Survey& survey, const Axes& axes);

std::vector<std::string> total_headings();
std::vector<std::string> total_row(const Survey& survey);

}  // namespace lab::traps
