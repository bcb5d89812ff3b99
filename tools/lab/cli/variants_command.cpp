#include <algorithm>
#include <ostream>

#include "cli/commands.hpp"
#include "formats/scene_file.hpp"
#include "variants/variants.hpp"

namespace lab {

int variants_command(const VariantsOptions& options, const Console& console) {
  std::vector<std::string> families;
  for (const std::string& family : variant_families()) {
    if (is_chosen(family, options.families)) families.push_back(family);
  }
  for (std::size_t i = 0; i < options.count; ++i) {
    const auto number = static_cast<std::uint32_t>(i / families.size());
    const Scene scene = make_variant(families[i % families.size()], options.seed, number);
    write_scene(scene, std::filesystem::path(options.folder) / (scene.name + ".json"));
  }
  console.out << "Wrote " << options.count << " scenes of " << std::min(options.count, families.size())
              << " families to " << options.folder << '\n';
  return exit_passed;
}

}  // namespace lab
