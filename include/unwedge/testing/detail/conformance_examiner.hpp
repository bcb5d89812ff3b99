// Puts questions to a backend in metres and doubles, and judges single answers.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <glm/geometric.hpp>
#include <optional>
#include <string>
#include <unwedge/testing/conformance_report.hpp>
#include <unwedge/types.hpp>
#include <vector>

namespace unwedge::testing::detail::conformance {

using Point = BasicVec3<double>;
using Probe = BasicCapsule<double>;

/// A hit or a contact; `amount` is the distance or the depth.
struct Answer {
  Point point{0.0};
  Point normal{0.0};
  double amount = 0;
  Point velocity{0.0};
  std::uint32_t layer = 0;

  /// Nothing on the course is near the origin.
  bool has_point() const { return point != Point(0.0); }
};

/// The plane of the face that an answer must lie on.
struct Face {
  Point point{0.0};
  Point normal{0.0};
};

inline std::string words(double value) {
  std::array<char, 32> text{};
  // Adding zero turns -0 into 0.
  return std::snprintf(text.data(), text.size(), "%.5g", value + 0.0) > 0 ? text.data() : "?";
}
inline std::string words(Point v) { return "(" + words(v.x) + ", " + words(v.y) + ", " + words(v.z) + ")"; }

template <class Backend, class T>
class Examiner {
 public:
  using Vec3 = BasicVec3<T>;

  Examiner(const Backend& backend, const ConformanceOptions& options, ConformanceReport& report)
      : backend_(backend), options_(options), report_(report) {}

  void fail(Fault fault, const std::string& query, const std::string& what) {
    report_.problems.push_back({fault, query + ": " + what});
  }

  void warn(Fault fault, const std::string& query, const std::string& what) {
    report_.warnings.push_back({fault, query + ": " + what});
  }

  double tolerance() const { return options_.tolerance; }
  bool agree(double a, double b) const { return std::abs(a - b) <= options_.tolerance; }

  /// Whether a distance, as the backend gave it, is this share of the way.
  bool is_fraction(double distance, double share) const { return agree(distance * options_.units_per_metre, share); }

  /// A ray for a probe without a radius, else a sweep.
  std::optional<Answer> cast(const Probe& probe, Point direction, double distance, LayerMask mask = all_layers) const {
    return answer_of(probe.radius > 0 ? backend_.cast_capsule(scaled(probe), Vec3(direction), scaled(distance), mask)
                                      : backend_.cast_ray(scaled(probe.a), Vec3(direction), scaled(distance), mask));
  }

  /// The same rays through `cast_rays`.
  std::vector<std::optional<Answer>> cast_batch(const std::vector<BasicRay<double>>& rays) const {
    std::vector<BasicRay<T>> batch;
    batch.reserve(rays.size());
    for (const auto& ray : rays) batch.push_back({scaled(ray.origin), Vec3(ray.direction), scaled(ray.distance)});
    // Stale hits, which the backend must clear for the rays that miss.
    std::vector<std::optional<BasicHit<T>>> hits(rays.size(), BasicHit<T>{});
    backend_.cast_rays(batch.data(), batch.size(), all_layers, hits.data());
    std::vector<std::optional<Answer>> answers;
    answers.reserve(hits.size());
    for (const auto& hit : hits) answers.push_back(answer_of(hit));
    return answers;
  }

  std::vector<Answer> overlap(const Probe& probe, LayerMask mask = all_layers, std::size_t capacity = 16) {
    constexpr std::uint64_t untouched = 0x5EA15EA15EA15EA1U;
    constexpr std::size_t spare = 64;
    BasicContact<T> seal;
    seal.body = untouched;
    std::vector<BasicContact<T>> buffer(capacity + spare, seal);
    const std::size_t count = backend_.overlap_capsule(scaled(probe), mask, buffer.data(), capacity);
    if (count > capacity || buffer[capacity].body != untouched) {
      fail(Fault::buffer_overrun, "overlap_capsule with room for " + std::to_string(capacity),
           count > capacity ? "it counts " + std::to_string(count) + " contacts" : "it writes past the end");
    }
    std::vector<Answer> answers;
    for (std::size_t i = 0; i < count && i < capacity; ++i) answers.push_back(answer_of(buffer[i], buffer[i].depth));
    return answers;
  }

  /// Judges every contact of a probe that reaches `depth` into the nearest obstacle, or is that far short of it if
  /// negative. Gives them back. A contact with a negative depth is honest about its gap.
  std::vector<Answer> judge_contacts(const std::string& query, const Probe& probe, double depth) {
    std::vector<Answer> contacts = overlap(probe);
    const Point axis = probe.b - probe.a;
    for (const Answer& contact : contacts) {
      if (contact.amount <= 0) continue;
      const double share = axis == Point(0.0) ? 0.0 : glm::dot(contact.point - probe.a, axis) / glm::dot(axis, axis);
      const double outside = glm::distance(contact.point, probe.a + axis * std::clamp(share, 0.0, 1.0)) - probe.radius;
      if (depth < 0 || outside > tolerance()) {
        fail(Fault::false_hit, query,
             "a contact at " + words(contact.point) + " m is not in the capsule; leave out near misses");
      } else if (!(contact.amount <= depth + tolerance())) {
        fail(Fault::depth, query, "a contact is " + words(contact.amount) + " m deep, not at most " + words(depth));
      }
    }
    return contacts;
  }

  /// Judges the normal and the point. False if the answer is too broken to look at further.
  bool judge_surface(const std::string& query, const Answer& answer, const Face& face) {
    constexpr double least_alignment = 0.996;  // The cosine of 5 degrees, by which margins turn a normal.
    const double length = glm::length(answer.normal);
    if (!std::isfinite(length + answer.amount + glm::length(answer.point) + glm::length(answer.velocity))) {
      fail(Fault::not_finite, query, "the answer is not finite");
      return false;
    }
    const std::string normal = "the normal is " + words(answer.normal);
    if (std::abs(length - 1) > 0.01) fail(Fault::normal_length, query, normal + ", not of unit length");
    const double alignment = length > 0 ? glm::dot(answer.normal, face.normal) / length : 1.0;
    if (alignment < -least_alignment) {
      fail(Fault::normal_sign, query, normal + ", into the obstacle; it must point out");
    } else if (alignment < least_alignment) {
      fail(Fault::normal_direction, query, normal + ", not the surface's " + words(face.normal));
    }
    if (!answer.has_point()) {
      fail(Fault::point, query, "`point` was never set; it must be where the obstacle is touched");
    } else if (!agree(glm::dot(answer.point - face.point, face.normal), 0)) {
      fail(Fault::point, query, "the point " + words(answer.point) + " m is not on the obstacle's surface");
    }
    return true;
  }

 private:
  T scaled(double length) const { return static_cast<T>(length * options_.units_per_metre); }
  Vec3 scaled(Point point) const { return Vec3(point * options_.units_per_metre); }
  BasicCapsule<T> scaled(const Probe& probe) const { return {scaled(probe.a), scaled(probe.b), scaled(probe.radius)}; }

  template <class HitOrContact>
  Answer answer_of(const HitOrContact& found, T amount) const {
    const double metre = options_.units_per_metre;
    return {Point(found.point) / metre, Point(found.normal), static_cast<double>(amount) / metre,
            Point(found.velocity) / metre, found.layer};
  }

  std::optional<Answer> answer_of(const std::optional<BasicHit<T>>& hit) const {
    if (!hit) return std::nullopt;
    return answer_of(*hit, hit->distance);
  }

  const Backend& backend_;
  const ConformanceOptions& options_;
  ConformanceReport& report_;
};

}  // namespace unwedge::testing::detail::conformance
