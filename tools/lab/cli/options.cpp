#include "cli/options.hpp"

#include "formats/files.hpp"
#include "text.hpp"

namespace lab {

std::vector<Setup> RunOptions::setups() const {
  std::vector<Setup> all;
  for (const std::string& host : host_names()) {
    for (const Assist assist : all_assists) {
      if (!is_chosen(host, hosts) || !is_chosen(assist, assists)) continue;
      if (assist == Assist::frictionless && assists.empty()) continue;
      all.push_back(setup.with(assist));
      all.back().host = host;
    }
  }
  return all;
}

void RunOptions::check_settings(CharacterSize size) const {
  if (setup.choices.named.empty()) return;
  if (const auto name = invalid_choice(setup.choices, size.radius, size.height)) {
    throw BadInput("--set: the guard refuses this " + *name + " for a character of radius " + brief(size.radius) +
                   " m");
  }
}

}  // namespace lab
