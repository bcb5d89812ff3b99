// Results as JSON for programs. docs/lab.md lists the keys.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "runs.hpp"

namespace lab {

inline constexpr int results_format = 1;

/// The keys that every run has. `subject` is the key for `name`.
nlohmann::ordered_json run_json(const char* subject, const std::string& name, const Setup& setup);

std::string results_json(const std::vector<SceneRun>& runs);
std::string results_json(const std::vector<RoamRun>& runs, std::uint32_t seed);
std::string results_json(const std::vector<ErrandsRun>& runs, std::uint32_t seed);
std::string results_json(const std::vector<MovesRun>& runs, std::uint32_t seed);
std::string results_json(const std::vector<ThumbsRun>& runs, std::uint32_t seed);

}  // namespace lab
