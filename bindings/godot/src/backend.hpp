// The unwedge backend for Godot 4, on both of its physics servers.
#pragma once

#include <optional>
#include <vector>

#include "collider.hpp"
#include "space_queries.hpp"

namespace unwedge_godot {

class Backend {
 public:
  /// Rigid bodies on these layers give way.
  unwedge::LayerMask loose_layers = unwedge::all_layers;

  /// Call it at the start of each step.
  void begin_step(gd::Object body, const Collider& collider);

  std::optional<unwedge::Hit> cast_ray(gd::Vec3 origin, gd::Vec3 direction, float distance,
                                       unwedge::LayerMask mask) const;
  std::optional<unwedge::Hit> cast_capsule(const unwedge::Capsule& capsule, gd::Vec3 direction, float distance,
                                           unwedge::LayerMask mask) const;
  std::size_t overlap_capsule(const unwedge::Capsule& capsule, unwedge::LayerMask mask, unwedge::Contact* out,
                              std::size_t capacity) const;
  /// The guard knows only the capsule inside a cylinder or a box, so this asks whether the real shape fits.
  bool can_stand(gd::Vec3 center) const;

  /// Whether Godot has refused the queries, as it does outside the physics step when physics has its own thread.
  bool was_refused() const { return refused_; }
  bool has_a_lost_exception() const { return space_.has_a_lost_exception(); }
  gd::Object server() const { return space_.server(); }

 private:
  struct Body {
    gd::Rid rid;
    unwedge::LayerMask layers = 0;
    bool loose = false;
    gd::Vec3 origin{0.0F};
    gd::Vec3 velocity{0.0F};
    gd::Vec3 spin{0.0F};
  };
  struct AnonymousOverlaps;

  bool is_open() const;
  const Body& body_of(gd::Rid rid) const;
  bool is_a_character(gd::Rid rid) const;
  template <class HitOrContact>
  void describe(HitOrContact& found, gd::Rid rid, unwedge::LayerMask mask) const;
  bool add_contacts(const unwedge::Capsule& capsule, gd::Rid rid, unwedge::LayerMask mask) const;
  bool is_phantom(const unwedge::Capsule& capsule, const unwedge::Contact& contact, unwedge::LayerMask mask) const;

  gd::Object body_ = nullptr;
  Collider collider_;
  mutable SpaceQueries space_;
  mutable bool opened_ = false;
  mutable bool refused_ = false;
  mutable std::vector<Body> bodies_;  // Those met in this step.
  mutable std::vector<unwedge::Contact> found_;
  mutable std::vector<gd::Rid> others_;
};

}  // namespace unwedge_godot
