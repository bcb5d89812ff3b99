#include <algorithm>
#include <limits>
#include <unwedge/testing/conformance.hpp>
#include <unwedge/testing/mock_world.hpp>

#include "support/catch.hpp"

using namespace unwedge;
using namespace unwedge::testing;

namespace {

// [fixture]
struct MyFixture {
  void add_box(glm::vec3 center, glm::vec3 half) { world.add_box(center, half); }
  void add_mesh(const std::vector<glm::vec3>& vertices, const std::vector<std::array<std::uint32_t, 3>>& triangles) {
    world.add_mesh(vertices, triangles);
  }
  const MockWorld& backend() const { return world; }

  MockWorld world;  // Your engine's world.
};
// [/fixture]

enum class Slip {
  none,
  reversed_normal,
  long_normal,
  normal_against_direction,
  nan_normal,
  fraction,
  distance_from_center,
  point_on_probe,
  point_unset,
  endless_cast,
  skips_first_hit,
  blind_to_meshes,
  full_length_for_half,
  caps_counted_in_length,
  always_upright,
  negative_depth,
  one_contact_only,
  keeps_shallowest,
  counts_all,
  writes_past_end,
  own_body,
  triggers,
  ignores_mask,
  masks_afterwards,
  layer_as_bit,
  no_velocity,
  batch_leaves_misses,
  near_misses,
  deep_on_long_triangles,
  turns_no_box,
  misses_an_exact_touch,
  shallow_when_deep,
  phantom_point,
};

/// The mock world with one mistake that authors of backends make.
class SlippingFixture : public MyFixture {
 public:
  explicit SlippingFixture(Slip slip, double units_per_metre = 1)
      : slip_(slip), metre_(static_cast<float>(units_per_metre)) {}

  void add_mesh(const std::vector<glm::vec3>& vertices, const std::vector<std::array<std::uint32_t, 3>>& triangles) {
    if (slip_ != Slip::blind_to_meshes) world.add_mesh(vertices, triangles, Sides::front);
  }
  void add_character(const Capsule& capsule) {
    const BodyId id = world.add_capsule(capsule);
    if (slip_ != Slip::own_body) self_ = id;
  }
  void add_trigger(glm::vec3 center, glm::vec3 half) {
    if (slip_ == Slip::triggers) world.add_box(center, half);
  }
  void add_box_on_layer(glm::vec3 center, glm::vec3 half, std::uint32_t layer) {
    world.set_layer(world.add_box(center, half), layer);
  }
  void add_moving_box(glm::vec3 center, glm::vec3 half, glm::vec3 velocity) {
    world.set_velocity(world.add_box(center, half), velocity);
  }
  void add_turned_box(glm::vec3 center, glm::vec3 half, glm::quat rotation) {
    turned_ = world.add_box(center, half, rotation);
    if (slip_ == Slip::turns_no_box) to_own_frame_ = glm::inverse(rotation);
  }
  const SlippingFixture& backend() const { return *this; }

  std::optional<Hit> cast_ray(glm::vec3 origin, glm::vec3 direction, float distance, LayerMask mask) const {
    return world.without(self_).cast_ray(origin, direction, distance, mask);
  }

  void cast_rays(const Ray* rays, std::size_t count, LayerMask mask, std::optional<Hit>* out) const {
    for (std::size_t i = 0; i < count; ++i) {
      const auto hit = cast_ray(rays[i].origin, rays[i].direction, rays[i].distance, mask);
      if (hit || slip_ != Slip::batch_leaves_misses) out[i] = hit;
    }
  }

  std::optional<Hit> cast_capsule(const Capsule& capsule, glm::vec3 direction, float distance, LayerMask mask) const {
    const bool unmasked = slip_ == Slip::ignores_mask || slip_ == Slip::masks_afterwards;
    const float reach = slip_ == Slip::endless_cast ? 2 * distance : distance;
    auto hit = world.without(self_).cast_capsule(reshaped(capsule), direction, reach, unmasked ? all_layers : mask);
    if (!hit || (slip_ == Slip::masks_afterwards && (layer_bit(hit->layer) & mask) == 0)) return std::nullopt;
    if (slip_ == Slip::misses_an_exact_touch && capsule.a != capsule.b) return std::nullopt;
    if (slip_ == Slip::skips_first_hit) {
      if (auto next = world.without(hit->body).cast_capsule(capsule, direction, reach, mask)) hit = next;
    }
    if (slip_ == Slip::normal_against_direction) hit->normal = -direction;
    if (slip_ == Slip::fraction) hit->distance /= distance;
    if (slip_ == Slip::distance_from_center) hit->distance = glm::distance(capsule.a, hit->point);
    spoil(*hit);
    return hit;
  }

  std::size_t overlap_capsule(const Capsule& capsule, LayerMask mask, Contact* out, std::size_t capacity) const {
    std::array<Contact, 16> all;
    const float margin = slip_ == Slip::near_misses ? 0.04F * metre_ : 0.0F;
    Capsule fattened = reshaped(capsule);
    fattened.radius += margin;
    const std::size_t found = world.without(self_).overlap_capsule(fattened, mask, all.data(), all.size());
    if (slip_ == Slip::keeps_shallowest) std::reverse(all.data(), all.data() + found);
    const std::size_t kept =
        std::min(found, slip_ == Slip::one_contact_only ? std::min<std::size_t>(capacity, 1) : capacity);
    for (std::size_t i = 0; i < (slip_ == Slip::writes_past_end ? found : kept); ++i) {
      out[i] = all[i];
      out[i].depth = std::abs(out[i].depth - margin);  // As the distance between a pair of points.
      if (slip_ == Slip::deep_on_long_triangles && out[i].point.z > 20 * metre_) out[i].depth = 9 * metre_;
      if (slip_ == Slip::shallow_when_deep && out[i].depth > 0.38F * metre_ && found < 3) out[i].depth *= 0.8F;
      if (slip_ == Slip::phantom_point && capsule.b.y - capsule.a.y > 0.9F * metre_ &&
          std::abs(out[i].normal.y) < 0.01F)
        out[i].point.y = capsule.b.y;
      if (slip_ == Slip::negative_depth) out[i].depth = -out[i].depth;
      if (slip_ == Slip::point_on_probe) out[i].point -= out[i].normal * out[i].depth;
      spoil(out[i]);
    }
    return slip_ == Slip::counts_all ? found : kept;
  }

 private:
  Capsule reshaped(const Capsule& capsule) const {
    const glm::vec3 center = (capsule.a + capsule.b) / 2.0F;
    glm::vec3 half = capsule.b - center;
    const float length = glm::length(half);
    if (slip_ == Slip::full_length_for_half) half *= 2.0F;
    if (slip_ == Slip::caps_counted_in_length && length > 0) half *= std::max(length - capsule.radius, 0.0F) / length;
    if (slip_ == Slip::always_upright) half = {0, length, 0};
    return {center - half, center + half, capsule.radius};
  }

  template <class HitOrContact>
  void spoil(HitOrContact& found) const {
    if (found.body == turned_) found.normal = to_own_frame_ * found.normal;
    if (slip_ == Slip::reversed_normal) found.normal = -found.normal;
    if (slip_ == Slip::point_unset) found.point = glm::vec3(0.0F);
    if (slip_ == Slip::long_normal) found.normal *= 3.0F;
    if (slip_ == Slip::nan_normal) found.normal.y = std::numeric_limits<float>::quiet_NaN();
    if (slip_ == Slip::layer_as_bit) found.layer = layer_bit(found.layer);
    if (slip_ == Slip::no_velocity) found.velocity = glm::vec3(0.0F);
  }

  Slip slip_;
  float metre_;
  BodyId self_ = no_body;
  BodyId turned_ = no_body;
  glm::quat to_own_frame_ = glm::identity<glm::quat>();
};

}  // namespace

TEST_CASE("the mock world conforms, and the checks that did not run are named") {
  // [run]
  MyFixture fixture;
  const ConformanceReport report = check_backend(fixture);
  INFO(report.text());
  CHECK(report.passed());
  // [/run]
  CHECK(report.skipped == std::vector<std::string>{"add_character", "add_trigger", "add_box_on_layer", "add_moving_box",
                                                   "add_turned_box"});
  CHECK_THAT(report.text(), ContainsSubstring("not checked: the fixture has no add_trigger"));
}

TEST_CASE("a backend without a mistake passes every check, in metres and in centimetres") {
  SlippingFixture fixture(Slip::none);
  ConformanceOptions options;
  options.units_per_metre = GENERATE(1.0, 100.0);
  CHECK(check_backend(fixture, options).text().empty());
}

TEST_CASE("each mistake is caught and named, and nothing else is blamed") {
  const auto [slip, fault] = GENERATE(table<Slip, Fault>({
      {Slip::reversed_normal, Fault::normal_sign},
      {Slip::long_normal, Fault::normal_length},
      {Slip::normal_against_direction, Fault::normal_direction},
      {Slip::nan_normal, Fault::not_finite},
      {Slip::fraction, Fault::distance_is_fraction},
      {Slip::point_on_probe, Fault::point},
      {Slip::point_unset, Fault::point},
      {Slip::endless_cast, Fault::false_hit},
      {Slip::skips_first_hit, Fault::not_nearest},
      {Slip::blind_to_meshes, Fault::missed},
      {Slip::full_length_for_half, Fault::capsule_convention},
      {Slip::caps_counted_in_length, Fault::capsule_convention},
      {Slip::always_upright, Fault::capsule_convention},
      {Slip::one_contact_only, Fault::missed},
      {Slip::keeps_shallowest, Fault::deepest_dropped},
      {Slip::counts_all, Fault::buffer_overrun},
      {Slip::writes_past_end, Fault::buffer_overrun},
      {Slip::own_body, Fault::hits_itself},
      {Slip::triggers, Fault::hits_trigger},
      {Slip::ignores_mask, Fault::layers},
      {Slip::masks_afterwards, Fault::layers},
      {Slip::layer_as_bit, Fault::layers},
      {Slip::no_velocity, Fault::velocity},
      {Slip::batch_leaves_misses, Fault::batch_differs},
      {Slip::near_misses, Fault::false_hit},
      {Slip::deep_on_long_triangles, Fault::depth},
      {Slip::turns_no_box, Fault::normal_direction},
      {Slip::misses_an_exact_touch, Fault::missed},
      {Slip::shallow_when_deep, Fault::depth},
      {Slip::phantom_point, Fault::point},
  }));
  ConformanceOptions options;
  options.units_per_metre = GENERATE(1.0, 100.0);
  SlippingFixture fixture(slip, options.units_per_metre);
  const ConformanceReport report = check_backend(fixture, options);
  INFO("slip " << static_cast<int>(slip) << "\n" << report.text());
  CHECK_FALSE(report.passed());
  for (const Problem& problem : report.problems) CHECK(problem.fault == fault);
}

TEST_CASE("wrong depths and distances are caught") {
  SlippingFixture depth(Slip::negative_depth);
  CHECK(check_backend(depth).has(Fault::depth));
  SlippingFixture distance(Slip::distance_from_center);
  CHECK(check_backend(distance).has(Fault::distance));
}

TEST_CASE("a problem names the query and says what to do") {
  SlippingFixture fixture(Slip::fraction);
  CHECK(check_backend(fixture).problems.at(0).message ==
        "cast_capsule at the box's face (1, 0, 0): the distance is a fraction; multiply it by the length");
}

TEST_CASE("a point that was never set is called that") {
  SlippingFixture fixture(Slip::point_unset);
  const ConformanceReport report = check_backend(fixture);
  REQUIRE_FALSE(report.passed());
  for (const Problem& problem : report.problems) CHECK_THAT(problem.message, ContainsSubstring("was never set"));
}

TEST_CASE("a backend that merges the walls of a mesh's corner passes, with a warning") {
  SlippingFixture fixture(Slip::none);
  fixture.world.set_merge_mesh_contacts(true);
  const ConformanceReport report = check_backend(fixture);
  INFO(report.text());
  CHECK(report.passed());
  REQUIRE(report.warnings.size() == 1);
  CHECK(report.warnings[0].fault == Fault::merged_contacts);
  CHECK_THAT(report.text(), ContainsSubstring("warning: overlap_capsule in the mesh's concave corner"));
}
