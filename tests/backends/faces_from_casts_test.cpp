// The faces that casts find are those that the mock world has, where its one push-out shows something else.
#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <unwedge/faces_from_casts.hpp>
#include <unwedge/testing/mock_world.hpp>

#include "support/catch.hpp"

namespace {

using glm::vec3;

/// One mesh of large triangles, each at a gap from the surface of the upright capsule.
struct OneMesh {
  unwedge::testing::MockWorld world;
  unwedge::Capsule capsule{{0, -0.5F, 0}, {0, 0.5F, 0}, 0.5F};
  std::uint64_t body = 0;

  explicit OneMesh(const std::vector<std::pair<vec3, float>>& normals_and_depths) {
    std::vector<vec3> corners;
    std::vector<std::array<std::uint32_t, 3>> triangles;
    for (const auto& [normal, depth] : normals_and_depths) {
      const vec3 middle = -normal * (0.5F + 0.5F * std::abs(normal.y) - depth);
      const vec3 u = 20.0F * glm::normalize(glm::cross(normal, vec3(0.3F, 0.5F, 0.7F)));
      const vec3 v = glm::cross(normal, u);
      const auto first = static_cast<std::uint32_t>(corners.size());
      corners.insert(corners.end(), {middle + u, middle - u + v, middle - u - v});
      triangles.push_back({first, first + 1, first + 2});
    }
    body = world.add_mesh(corners, triangles);
  }

  auto cast_ray(vec3 origin, vec3 direction, float distance, unwedge::LayerMask mask) const {
    return world.cast_ray(origin, direction, distance, mask);
  }
  auto cast_capsule(const unwedge::Capsule& shape, vec3 direction, float distance, unwedge::LayerMask mask) const {
    return world.cast_capsule(shape, direction, distance, mask);
  }
  std::size_t overlap_capsule(const unwedge::Capsule& shape, unwedge::LayerMask mask, unwedge::Contact* out,
                              std::size_t) const {
    std::array<unwedge::Contact, 8> faces;
    const std::size_t count = world.overlap_capsule(shape, mask, faces.data(), faces.size());
    vec3 push(0);
    for (std::size_t i = 0; i < count; ++i) push += faces[i].normal * faces[i].depth;
    const float depth = glm::length(push);
    *out = {vec3(0), depth > 0 ? push / depth : push, depth, vec3(0), 0, body, false, true};
    return std::min<std::size_t>(count, 1);
  }
};

}  // namespace

TEST_CASE("faces from casts: a floor, a crevice, a corner, and walls that cancel with and without a floor") {
  using Faces = std::vector<std::pair<vec3, float>>;
  const vec3 up(0, 1, 0);
  const vec3 across(0.6F, 0, 0.8F);
  const Faces faces =
      GENERATE_COPY(Faces{{up, 0.05F}}, Faces{{{0.8F, 0.6F, 0}, 0.04F}, {{-0.8F, 0.6F, 0}, 0.04F}},
                    Faces{{up, 0.03F}, {across, 0.1F}, {{0.6F, 0, -0.8F}, 0.02F}},
                    Faces{{across, 0.06F}, {-across, 0.06F}}, Faces{{up, 0.03F}, {across, 0.2F}, {-across, 0.2F}});
  const OneMesh mesh(faces);
  std::array<unwedge::Contact, 8> found;
  REQUIRE(unwedge::faces_from_casts(mesh, mesh.capsule, unwedge::all_layers, found.data(), found.size()) ==
          faces.size());
  for (const std::pair<vec3, float>& face : faces) {
    CHECK(std::any_of(found.begin(), found.end(), [&](const unwedge::Contact& contact) {
      return glm::distance(contact.normal, face.first) < 0.01F && std::abs(contact.depth - face.second) < 0.002F;
    }));
  }
}

TEST_CASE("faces from casts: the push-out stays where the mesh is too deep for a cast") {
  const OneMesh mesh({{{1, 0, 0}, 0.48F}});
  unwedge::Contact found;
  REQUIRE(unwedge::faces_from_casts(mesh, mesh.capsule, unwedge::all_layers, &found, 1) == 1);
  CHECK(found.merged);
  CHECK(found.depth == Approx(0.48).margin(0.001));
}

TEST_CASE("faces from casts: a floor and a roof that are too deep for a cast, and cancel, are no free space") {
  const OneMesh mesh({{{0, 1, 0}, 0.46F}, {{0, -1, 0}, 0.46F}});
  unwedge::Contact found;
  REQUIRE(unwedge::faces_from_casts(mesh, mesh.capsule, unwedge::all_layers, &found, 1) == 1);
  CHECK(found.depth > 0.4F);
}
