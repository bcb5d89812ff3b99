// One line of text for one step, for diagnosis.
#pragma once

#include <string>

#include "driver.hpp"

namespace lab {

/// What the assist was told and what it answered. Fields that are zero or `ok` are left out.
std::string log_line(const Step& step);

}  // namespace lab
