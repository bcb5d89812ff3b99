// Godot's direct space queries, on behalf of one body: they leave out that body and its collision exceptions.
#pragma once

#include <optional>
#include <unwedge/types.hpp>
#include <vector>

#include "engine/classes.hpp"

namespace unwedge_godot {

/// Two points of an overlap: the deepest of the queried shape, and the one on the obstacle.
struct PointPair {
  gd::Vec3 on_shape;
  gd::Vec3 on_obstacle;
};

struct RayHit {
  gd::Vec3 point;
  gd::Vec3 normal;
  gd::Rid body;
};

/// The lists that it returns are valid until its next query of the same kind.
class SpaceQueries {
 public:
  SpaceQueries() = default;
  SpaceQueries(const SpaceQueries&) = delete;
  SpaceQueries& operator=(const SpaceQueries&) = delete;
  ~SpaceQueries();

  /// Call it at the start of each step.
  void read_exceptions(gd::Object body);
  /// Whether changes to the exceptions can no longer be followed.
  bool has_a_lost_exception() const { return has_a_lost_exception_; }
  /// Call it before the first query of each step. Returns false if Godot allows no queries at this time.
  bool open(gd::Object body);

  std::optional<RayHit> cast_ray(gd::Vec3 from, gd::Vec3 to, unwedge::LayerMask mask);

  /// These choose the shape for the two queries below.
  void aim(const unwedge::Capsule& capsule, unwedge::LayerMask mask);
  void aim(gd::Rid shape, const gd::Transform& pose, unwedge::LayerMask mask);

  const std::vector<gd::Rid>& touched_bodies();
  bool touches_anything();
  /// Godot does not say whose points they are. To find that out, leave out all other bodies.
  const std::vector<PointPair>& overlaps(const std::vector<gd::Rid>& left_out = {});

  gd::Object server() const { return server_; }

 private:
  struct Exception {
    gd::Rid rid;
    GDObjectInstanceID object = 0;
  };

  void leave_out(const std::vector<gd::Rid>& others);
  void exclude(const gd::Method& set_exclude, const gd::Ref& query, const std::vector<gd::Rid>& also);

  gd::Object server_ = gd::singleton("PhysicsServer3D");
  gd::Object space_ = nullptr;
  gd::Ref ray_{"PhysicsRayQueryParameters3D"};
  gd::Ref shape_query_{"PhysicsShapeQueryParameters3D"};
  // Godot cannot query a capsule by value, so these two are resized.
  gd::Rid sphere_ = gd::classes().server.sphere_shape_create.get<gd::Rid>(server_);
  gd::Rid capsule_ = gd::classes().server.capsule_shape_create.get<gd::Rid>(server_);
  float sphere_radius_ = 0.0F;
  float capsule_radius_ = 0.0F;
  float capsule_length_ = 0.0F;
  std::vector<Exception> exceptions_;
  std::vector<gd::Rid> ignored_;
  bool has_a_lost_exception_ = false;
  bool excludes_others_ = false;
  std::vector<gd::Rid> bodies_;
  std::vector<PointPair> pairs_;
};

}  // namespace unwedge_godot
