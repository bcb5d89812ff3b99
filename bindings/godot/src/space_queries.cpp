#include "space_queries.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace unwedge_godot {
namespace {

using gd::classes;

/// Godot's capsule lies along Y.
gd::Transform pose_of(const unwedge::Capsule& capsule) {
  gd::Transform pose;
  pose.origin = (capsule.a + capsule.b) / 2.0F;
  const gd::Vec3 side = glm::cross(capsule.b - capsule.a, gd::Vec3(0, 1, 0));
  if (glm::dot(side, side) < 1e-10F) return pose;
  const gd::Vec3 x = glm::normalize(side);
  const gd::Vec3 y = glm::normalize(capsule.b - capsule.a);
  pose.rows = glm::transpose(glm::mat3(x, y, glm::cross(x, y)));
  return pose;
}

}  // namespace

SpaceQueries::~SpaceQueries() {
  classes().server.free_rid(server_, sphere_);
  classes().server.free_rid(server_, capsule_);
}

bool SpaceQueries::open(gd::Object body) {
  const auto rid = classes().node.get_rid.get<gd::Rid>(body);
  const auto space = classes().server.body_get_space.get<gd::Rid>(server_, rid);
  space_ = space.id != 0 ? classes().server.space_get_direct_state.get<gd::Object>(server_, space) : nullptr;
  return space_ != nullptr;
}

/// Godot logs an error each time that it lists an exception whose body has been freed. So those are removed first. One
/// that came and went between two steps cannot be, and the list is then left as it is.
void SpaceQueries::read_exceptions(gd::Object body) {
  if (has_a_lost_exception_) return;
  const auto own_rid = classes().node.get_rid.get<gd::Rid>(body);
  for (const Exception& known : exceptions_) {
    if (gd::c_api.object_from_id(known.object) == nullptr)
      classes().server.body_remove_collision_exception(server_, own_rid, known.rid);
  }
  gd::Array listed;
  classes().node.get_collision_exceptions.into(&listed, body);
  exceptions_.clear();
  bodies_.assign(1, own_rid);
  for (std::size_t i = 0, count = listed.size(); i < count; ++i) {
    auto* const other = listed[i].as<gd::Object>();
    has_a_lost_exception_ = has_a_lost_exception_ || other == nullptr;
    if (other == nullptr) continue;
    bodies_.push_back(classes().node.get_rid.get<gd::Rid>(other));
    exceptions_.push_back({bodies_.back(), gd::c_api.id_of_object(other)});
  }
  if (bodies_ == ignored_) return;
  ignored_ = bodies_;
  exclude(classes().ray.set_exclude, ray_, {});
  exclude(classes().shape_query.set_exclude, shape_query_, {});
}

void SpaceQueries::exclude(const gd::Method& set_exclude, const gd::Ref& query, const std::vector<gd::Rid>& also) {
  gd::Array list(ignored_.size() + also.size());
  std::size_t next = 0;
  for (const gd::Rid rid : ignored_) list[next++].set(rid);
  for (const gd::Rid rid : also) list[next++].set(rid);
  set_exclude(query.get(), list);
}

std::optional<RayHit> SpaceQueries::cast_ray(gd::Vec3 from, gd::Vec3 to, unwedge::LayerMask mask) {
  if (from == to) return std::nullopt;
  classes().ray.set_from(ray_.get(), from);
  classes().ray.set_to(ray_.get(), to);
  classes().ray.set_collision_mask(ray_.get(), gd::Int{mask});
  gd::Dictionary hit;
  classes().space.intersect_ray.into(&hit, space_, ray_.get());
  if (hit.empty()) return std::nullopt;
  const auto& keys = classes().keys;
  return RayHit{hit[keys.position].as<gd::Vec3>(), hit[keys.normal].as<gd::Vec3>(), hit[keys.rid].as<gd::Rid>()};
}

void SpaceQueries::aim(const unwedge::Capsule& capsule, unwedge::LayerMask mask) {
  constexpr float rounding = 2e-4F;  // Metres. A length comes out a little differently at each place.
  const float length = glm::distance(capsule.a, capsule.b);
  const bool is_sphere = length < rounding;
  if (is_sphere && capsule.radius != sphere_radius_) {
    sphere_radius_ = capsule.radius;
    classes().server.shape_set_data(server_, sphere_, gd::Variant(double{sphere_radius_}));
  } else if (!is_sphere && (capsule.radius != capsule_radius_ || std::abs(length - capsule_length_) > rounding)) {
    capsule_radius_ = capsule.radius;
    capsule_length_ = length;
    gd::Dictionary size;
    size.construct_empty();
    size[classes().keys.radius].set(double{capsule.radius});
    size[classes().keys.height].set(double{length + 2.0F * capsule.radius});
    classes().server.shape_set_data(server_, capsule_, gd::Variant(size));
  }
  aim(is_sphere ? sphere_ : capsule_, pose_of(capsule), mask);
}

void SpaceQueries::aim(gd::Rid shape, const gd::Transform& pose, unwedge::LayerMask mask) {
  classes().shape_query.set_shape_rid(shape_query_.get(), shape);
  classes().shape_query.set_transform(shape_query_.get(), pose);
  classes().shape_query.set_collision_mask(shape_query_.get(), gd::Int{mask});
}

void SpaceQueries::leave_out(const std::vector<gd::Rid>& others) {
  if (excludes_others_ || !others.empty()) exclude(classes().shape_query.set_exclude, shape_query_, others);
  excludes_others_ = !others.empty();
}

const std::vector<gd::Rid>& SpaceQueries::touched_bodies() {
  constexpr gd::Int most_shapes = 64;
  leave_out({});
  gd::Array shapes;
  classes().space.intersect_shape.into(&shapes, space_, shape_query_.get(), most_shapes);
  bodies_.clear();
  for (std::size_t i = 0, count = shapes.size(); i < count; ++i) {
    const auto rid = gd::Dictionary(shapes[i])[classes().keys.rid].as<gd::Rid>();
    if (std::find(bodies_.begin(), bodies_.end(), rid) == bodies_.end()) bodies_.push_back(rid);
  }
  return bodies_;
}

bool SpaceQueries::touches_anything() {
  leave_out({});
  gd::Array shapes;
  classes().space.intersect_shape.into(&shapes, space_, shape_query_.get(), gd::Int{1});
  return shapes.size() > 0;
}

const std::vector<PointPair>& SpaceQueries::overlaps(const std::vector<gd::Rid>& left_out) {
  constexpr gd::Int most_pairs = 64;
  leave_out(left_out);
  gd::Array points;
  classes().space.collide_shape.into(&points, space_, shape_query_.get(), most_pairs);
  pairs_.clear();
  for (std::size_t i = 0, count = points.size(); i + 1 < count; i += 2) {
    pairs_.push_back({points[i].as<gd::Vec3>(), points[i + 1].as<gd::Vec3>()});
  }
  return pairs_;
}

}  // namespace unwedge_godot
