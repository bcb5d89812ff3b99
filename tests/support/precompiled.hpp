// What most files of tests include, and no change to the project outdates.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <functional>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <map>
#include <optional>
#include <sstream>
#include <vector>

#include "support/catch.hpp"
