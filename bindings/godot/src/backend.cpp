#include "backend.hpp"

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>
#include <unwedge/backends/detail/contact_set.hpp>
#include <unwedge/sweep_from_overlaps.hpp>

namespace unwedge_godot {
namespace {

using gd::classes;
using gd::Vec3;
using unwedge::Capsule;
using unwedge::Contact;
using unwedge::Hit;
using unwedge::LayerMask;

enum class BodyMode : gd::Int { fixed, kinematic, rigid };

/// Metres. Closer than this, rounding hides the direction from one point of a pair to the other.
constexpr float shallow = 0.002F;

/// Nothing for a near miss.
std::optional<Contact> contact_of(const Capsule& capsule, const PointPair& pair) {
  Contact contact;
  contact.point = pair.on_obstacle;
  contact.depth = glm::distance(pair.on_obstacle, pair.on_shape);
  if (!(contact.depth > 0.0F)) return std::nullopt;
  contact.normal = (pair.on_obstacle - pair.on_shape) / contact.depth;
  if (contact.depth > capsule.radius / 4.0F) return contact;

  // A pair has no sign and, when shallow, no usable direction. The way to the capsule's axis gives both.
  const Vec3 axis = capsule.b - capsule.a;
  const float share = axis == Vec3(0.0F) ? 0.0F : glm::dot(contact.point - capsule.a, axis) / glm::dot(axis, axis);
  const Vec3 inward = capsule.a + axis * std::clamp(share, 0.0F, 1.0F) - contact.point;
  if (glm::length(inward) >= capsule.radius) return std::nullopt;
  if (contact.depth < shallow) contact.normal = glm::normalize(inward);
  return contact;
}

std::uint32_t lowest_layer(LayerMask layers) {
  std::uint32_t layer = 0;
  while (layers != 0 && (layers & unwedge::layer_bit(layer)) == 0) ++layer;
  return layer;
}

}  // namespace

/// Overlaps with one query each and no word of whose they are, which is all that the steps of a sweep need.
struct Backend::AnonymousOverlaps {
  SpaceQueries& space;

  std::size_t overlap_capsule(const Capsule& capsule, LayerMask mask, Contact* out, std::size_t capacity) const {
    space.aim(capsule, mask);
    unwedge::detail::adapter::ContactSet<float> contacts(out, capacity, capsule.radius);
    for (const PointPair& pair : space.overlaps()) {
      if (const std::optional<Contact> contact = contact_of(capsule, pair)) contacts.add(*contact);
    }
    return contacts.size();
  }
};

void Backend::begin_step(gd::Object body, const Collider& collider) {
  body_ = body;
  collider_ = collider;
  opened_ = false;
  bodies_.clear();
  space_.read_exceptions(body);
}

bool Backend::is_open() const {
  if (!opened_ && !refused_) refused_ = !space_.open(body_);
  opened_ = true;
  return !refused_;
}

std::optional<Hit> Backend::cast_ray(Vec3 origin, Vec3 direction, float distance, LayerMask mask) const {
  if (!is_open()) return std::nullopt;
  const std::optional<RayHit> found = space_.cast_ray(origin, origin + direction * distance, mask);
  if (!found) return std::nullopt;
  Hit hit{found->point, found->normal, glm::distance(origin, found->point)};
  if (glm::dot(hit.normal, direction) > 0.0F) hit.normal = -hit.normal;
  describe(hit, found->body, mask);
  return hit;
}

/// `cast_motion` ignores the whole shape that it starts in, which may be the whole level, and gives no normal. Nor
/// will `body_test_motion` do: its deep overlaps are wrong.
std::optional<Hit> Backend::cast_capsule(const Capsule& capsule, Vec3 direction, float distance, LayerMask mask) const {
  if (!is_open()) return std::nullopt;
  std::optional<Hit> hit = unwedge::sweep_from_overlaps(AnonymousOverlaps{space_}, capsule, direction, distance, mask);
  if (!hit) return std::nullopt;

  // One full overlap just beyond the hit names the body, and has no phantom point.
  const Vec3 moved = direction * hit->distance - hit->normal * (shallow / 2.0F);
  std::array<Contact, 16> contacts;
  const std::size_t count =
      overlap_capsule({capsule.a + moved, capsule.b + moved, capsule.radius}, mask, contacts.data(), contacts.size());
  const auto less_alike = [&](const Contact& a, const Contact& b) {
    return glm::dot(a.normal - b.normal, hit->normal) < 0.0F;
  };
  if (count == 0) return hit;
  const Contact& met = *std::max_element(contacts.data(), contacts.data() + count, less_alike);
  return Hit{met.point, hit->normal, hit->distance, met.velocity, met.layer, met.body, met.loose};
}

std::size_t Backend::overlap_capsule(const Capsule& capsule, LayerMask mask, Contact* out, std::size_t capacity) const {
  if (!is_open()) return 0;
  space_.aim(capsule, mask);
  found_.clear();
  const std::vector<gd::Rid>& touched = space_.touched_bodies();
  for (const gd::Rid rid : touched) {
    others_ = touched;
    others_.erase(std::find(others_.begin(), others_.end(), rid));
    // GodotPhysics gives no points for an edge that is level with the centre of a cap. That cap alone gets them.
    if (add_contacts(capsule, rid, mask) || capsule.a == capsule.b) continue;
    for (const Vec3 cap : {capsule.a, capsule.b}) add_contacts({cap, cap, capsule.radius}, rid, mask);
  }

  std::stable_sort(found_.begin(), found_.end(), [](const Contact& a, const Contact& b) { return a.depth > b.depth; });
  unwedge::detail::adapter::ContactSet<float> contacts(out, capacity, capsule.radius);
  for (const Contact& contact : found_) {
    if (!contacts.has_one_like(contact) && !is_phantom(capsule, contact, mask)) contacts.add(contact);
  }
  if (contacts.size() == 0 && !found_.empty()) contacts.add(found_.front());
  return contacts.size();
}

/// Leaves out the bodies in `others_`. Returns whether it found any.
bool Backend::add_contacts(const Capsule& capsule, gd::Rid rid, LayerMask mask) const {
  const std::size_t before = found_.size();
  space_.aim(capsule, mask);
  for (const PointPair& pair : space_.overlaps(others_)) {
    std::optional<Contact> contact = contact_of(capsule, pair);
    if (!contact) continue;
    describe(*contact, rid, mask);
    found_.push_back(*contact);
  }
  return found_.size() > before;
}

/// Jolt clips a triangle against the capsule's straight side, and gives a point even where the triangle has ended. A
/// step would then read as a wall.
bool Backend::is_phantom(const Capsule& capsule, const Contact& contact, LayerMask mask) const {
  constexpr float square = 0.05F;  // Cosine.
  const Vec3 axis = capsule.b - capsule.a;
  if (!(std::abs(glm::dot(axis, contact.normal)) < square * glm::length(axis))) return false;
  const Vec3 before = contact.point + contact.normal * shallow;
  space_.aim({before, before, 3.0F * shallow}, mask);
  return !space_.touches_anything();
}

bool Backend::can_stand(Vec3 center) const {
  constexpr float resting_depth = 0.01F;  // Metres.
  if (!collider_.has_flat_foot) return true;
  if (!is_open()) return false;
  const auto mask = static_cast<LayerMask>(classes().node.get_collision_mask.get<gd::Int>(body_));
  space_.aim(collider_.shape, {collider_.pose.rows, center}, mask);
  const std::vector<PointPair>& pairs = space_.overlaps();
  return std::all_of(pairs.begin(), pairs.end(), [&](const PointPair& pair) {
    return glm::distance(pair.on_shape, pair.on_obstacle) <= resting_depth;
  });
}

/// Lifts are sometimes CharacterBody3Ds too, so the class does not tell.
bool Backend::is_a_character(gd::Rid rid) const {
  const auto& physics = classes().server;
  if (physics.body_get_shape_count.get<gd::Int>(server(), rid) == 0) return false;
  const auto shape = physics.body_get_shape.get<gd::Rid>(server(), rid, gd::Int{0});
  gd::Object object =
      gd::c_api.object_from_id(physics.body_get_object_instance_id.get<GDObjectInstanceID>(server(), rid));
  const bool is_capsule = physics.shape_get_type.get<ShapeType>(server(), shape) == ShapeType::capsule;
  return object != nullptr &&
         classes().node.has_method.get<bool>(object, is_capsule ? classes().move_and_slide : classes().move_and_step);
}

const Backend::Body& Backend::body_of(gd::Rid rid) const {
  const auto known = std::find_if(bodies_.begin(), bodies_.end(), [&](const Body& body) { return body.rid == rid; });
  if (known != bodies_.end()) return *known;
  const auto& physics = classes().server;
  Body body{rid, static_cast<LayerMask>(physics.body_get_collision_layer.get<gd::Int>(server(), rid))};
  const auto mode = physics.body_get_mode.get<BodyMode>(server(), rid);
  body.loose = (mode >= BodyMode::rigid && (body.layers & loose_layers) != 0) ||
               (mode != BodyMode::fixed && is_a_character(rid));
  if (auto* const state = physics.body_get_direct_state.get<gd::Object>(server(), rid)) {
    body.origin = classes().body_state.get_transform.get<gd::Transform>(state).origin;
    body.velocity = classes().body_state.get_velocity_at_local_position.get<Vec3>(state, Vec3(0.0F));
    body.spin = classes().body_state.get_angular_velocity.get<Vec3>(state);
  }
  return bodies_.emplace_back(body);
}

template <class HitOrContact>
void Backend::describe(HitOrContact& found, gd::Rid rid, LayerMask mask) const {
  const Body& body = body_of(rid);
  found.body = rid.id;
  found.loose = body.loose;
  found.velocity = body.velocity + glm::cross(body.spin, found.point - body.origin);
  found.layer = lowest_layer(body.layers & mask);  // Godot has a set of layers, where unwedge takes one.
}

}  // namespace unwedge_godot
