#include <stdexcept>

#include "common.hpp"

namespace lab {
namespace {

struct Entry {
  const char* name;
  HostMaker* make;
};

std::vector<Entry> entries() {
  return {
#ifdef UNWEDGE_WITH_JOLT
      {"jolt-virtual", make_jolt_virtual},
      {"jolt-rigid", make_jolt_rigid},
#endif
#ifdef UNWEDGE_WITH_BULLET
      {"bullet-kinematic", make_bullet_kinematic},
      {"bullet-rigid", make_bullet_rigid},
#endif
#ifdef UNWEDGE_WITH_ODE
      {"ode-rigid", make_ode_rigid},
#endif
#ifdef UNWEDGE_WITH_PHYSX
      {"physx-controller", make_physx_controller},
      {"physx-rigid", make_physx_rigid},
#endif
  };
}

}  // namespace

std::vector<std::string> host_names() {
  std::vector<std::string> names;
  for (const Entry& entry : entries()) names.emplace_back(entry.name);
  return names;
}

std::unique_ptr<Host> make_host(const std::string& name, const std::vector<Shape>& shapes, CharacterSize size,
                                glm::vec3 feet) {
  std::string known;
  for (const Entry& entry : entries()) {
    if (name == entry.name) return entry.make(shapes, size, feet);
    known += (known.empty() ? "" : ", ") + std::string(entry.name);
  }
  throw std::invalid_argument("no host is called '" + name + "'; this build has " + (known.empty() ? "none" : known));
}

}  // namespace lab
