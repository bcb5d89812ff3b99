// What Unity lets a script ask, imitated on any engine's backend.
#pragma once

#include "host.hpp"

namespace lab {

/// A capsule cast loses the whole body that it starts in. An overlap gives one push-out for each body, blended as PhysX
/// does it. Bodies that stand still are taken for meshes, and their contacts are `merged`.
class UnityQueries : public Physics {
 public:
  explicit UnityQueries(const Physics& real) : real_(real) {}

  std::optional<unwedge::Hit> cast_ray(glm::vec3 origin, glm::vec3 direction, float distance,
                                       unwedge::LayerMask mask) const override;
  std::optional<unwedge::Hit> cast_capsule(const unwedge::Capsule& capsule, glm::vec3 direction, float distance,
                                           unwedge::LayerMask mask) const override;
  std::size_t overlap_capsule(const unwedge::Capsule& capsule, unwedge::LayerMask mask, unwedge::Contact* out,
                              std::size_t capacity) const override;

 private:
  std::vector<unwedge::Contact> true_contacts(const unwedge::Capsule& capsule, unwedge::LayerMask mask) const;

  const Physics& real_;
};

/// The same, with the overlaps going through `faces_from_casts`, as those of the Unity component do.
class UnityBackend final : public UnityQueries {
 public:
  explicit UnityBackend(const Physics& real) : UnityQueries(real), plain_(real) {}

  std::size_t overlap_capsule(const unwedge::Capsule& capsule, unwedge::LayerMask mask, unwedge::Contact* out,
                              std::size_t capacity) const override;

 private:
  UnityQueries plain_;
};

}  // namespace lab
