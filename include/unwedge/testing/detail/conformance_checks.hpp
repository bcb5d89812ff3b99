// The conformance checks. They ask only for what the contract promises.
#pragma once

#include <algorithm>
#include <unwedge/testing/detail/conformance_course.hpp>
#include <unwedge/testing/detail/conformance_examiner.hpp>

namespace unwedge::testing::detail::conformance {

inline constexpr double probe_radius = 0.25;

inline Probe ball(Point center, double radius = probe_radius) { return {center, center, radius}; }
inline std::string cast_name(double radius) { return radius > 0 ? "cast_capsule" : "cast_ray"; }

inline std::optional<Answer> deepest_of(const std::vector<Answer>& answers) {
  const auto deepest = std::max_element(answers.begin(), answers.end(),
                                        [](const Answer& a, const Answer& b) { return a.amount < b.amount; });
  if (deepest == answers.end()) return std::nullopt;
  return *deepest;
}

/// A face of the cube at a site, by a point off the diagonal that splits it into triangles.
inline Face face_of(Site site, std::size_t index) {
  return {at(site) + side(index) * half_size + side((index + 2) % 6) * 0.4 + side((index + 4) % 6) * 0.1, side(index)};
}

/// A ray or a sphere that meets a face at a slant, so that minus the direction is not its normal.
template <class Examiner>
void check_cast(Examiner& examiner, double radius, const std::string& target, const Face& face, Point slant) {
  constexpr double way = 2.0;
  constexpr double asked = 5.0;
  const std::string query = cast_name(radius) + " at the " + target + "'s face " + words(face.normal);
  const Point direction = slant * 0.6 - face.normal * 0.8;
  const Probe probe = ball(face.point + face.normal * radius - direction * way, radius);
  if (examiner.cast(probe, direction, way - 0.1)) examiner.fail(Fault::false_hit, query, "it hits beyond its distance");
  if (examiner.cast(probe, -direction, asked)) examiner.fail(Fault::false_hit, query, "it hits when leading away");
  const std::optional<Answer> hit = examiner.cast(probe, direction, asked);
  if (!hit) return examiner.fail(Fault::missed, query, "it misses");
  if (!examiner.judge_surface(query, *hit, face) || examiner.agree(hit->amount, way)) return;
  if (examiner.is_fraction(hit->amount, way / asked)) {
    examiner.fail(Fault::distance_is_fraction, query, "the distance is a fraction; multiply it by the length");
  } else {
    examiner.fail(Fault::distance, query, "the distance is " + words(hit->amount) + " m, not " + words(way));
  }
}

template <class Examiner>
void check_casts(Examiner& examiner) {
  for (const double radius : {0.0, probe_radius}) {
    for (const std::size_t i : {0U, 3U, 4U}) {
      check_cast(examiner, radius, "box", face_of(Site::box, i), side((i + 2) % 6));
      check_cast(examiner, radius, "mesh", face_of(Site::mesh, i), side((i + 2) % 6));
    }
    for (const double end : {-1.0, 1.0}) {
      const Point outward(0, 0, end);
      const auto hit =
          examiner.cast(ball(at(Site::row) + outward * (2 * row_spacing), radius), -outward, 4 * row_spacing);
      if (hit && hit->has_point() && glm::dot(hit->point - at(Site::row), outward) < row_spacing / 2) {
        examiner.fail(Fault::not_nearest, cast_name(radius) + " along three boxes", "it passes the first");
      }
    }
  }
}

/// Compares each capsule with the sphere at its nearer end, so that other faults are not blamed on the convention.
template <class Examiner>
void check_capsule_convention(Examiner& examiner) {
  const std::string hint = "; `a` and `b` are the centres of the caps, and the axis may point anywhere";
  for (const std::size_t i : {0U, 2U, 4U}) {
    const Face face = face_of(Site::box, i);
    for (const Point axis :
         {Point(1, 0, 0), Point(0, -1, 0), Point(0, 0, 1), face.normal * 0.8 + side((i + 3) % 6) * 0.6}) {
      const std::string query = " with the axis " + words(axis) + " at the box's face " + words(face.normal);
      const auto from = [&](double gap) {
        const Point tip = face.point + face.normal * (probe_radius + gap);
        const Point tail = tip + axis * (glm::dot(axis, face.normal) < 0 ? -0.5 : 0.5);
        return std::pair{ball(tip), glm::dot(axis, face.normal) < 0 ? Probe{tail, tip, probe_radius}
                                                                    : Probe{tip, tail, probe_radius}};
      };
      const auto differ = [&](const std::optional<Answer>& sphere, const std::optional<Answer>& capsule) {
        return sphere && std::isfinite(sphere->amount) && !(capsule && examiner.agree(sphere->amount, capsule->amount));
      };
      const auto by_sphere = examiner.cast(from(1).first, -face.normal, 2);
      const auto by_capsule = examiner.cast(from(1).second, -face.normal, 2);
      if (by_sphere && !by_capsule) {  // By any convention, it would have reached the face.
        examiner.fail(Fault::missed, "cast_capsule" + query,
                      "it misses; an engine that is asked for the normal at an exact touch may find nothing there");
      } else if (differ(by_sphere, by_capsule)) {
        examiner.fail(Fault::capsule_convention, "cast_capsule" + query, "it stops elsewhere than its end does" + hint);
      }
      if (differ(deepest_of(examiner.overlap(from(-0.1).first)), deepest_of(examiner.overlap(from(-0.1).second)))) {
        examiner.fail(Fault::capsule_convention, "overlap_capsule" + query, "it is not as deep as its end is" + hint);
      }
    }
  }
}

template <class Examiner>
void judge_deepest(Examiner& examiner, const std::string& query, const std::optional<Answer>& contact, const Face& face,
                   double depth) {
  if (!contact) {
    examiner.fail(Fault::missed, query, "it finds no contact");
  } else if (examiner.judge_surface(query, *contact, face) && !examiner.agree(contact->amount, depth)) {
    examiner.fail(Fault::depth, query, "the depth is " + words(contact->amount) + " m, not " + words(depth));
  }
}

template <class Examiner>
void check_overlaps(Examiner& examiner) {
  constexpr double depth = 0.1;
  for (const Site site : {Site::box, Site::mesh}) {
    for (const std::size_t i : {0U, 3U, 4U}) {
      const Face face = face_of(site, i);
      const std::string query = std::string("overlap_capsule at the ") + (site == Site::box ? "box" : "mesh") +
                                "'s face " + words(face.normal);
      if (!examiner.overlap(ball(face.point + face.normal * (probe_radius + depth))).empty()) {
        examiner.fail(Fault::false_hit, query, "it reports a contact across a gap");
      }
      const auto contact = deepest_of(examiner.overlap(ball(face.point + face.normal * (probe_radius - depth))));
      judge_deepest(examiner, query, contact, face, depth);
    }
  }
}

/// A query that first pushes the capsule out, as a controller's does, is right only about shallow overlaps.
template <class Examiner>
void check_deep_overlaps(Examiner& examiner) {
  constexpr double radius = 0.5;
  constexpr double depth = 0.4;
  for (const Site site : {Site::box, Site::mesh}) {
    const Face face{at(site) + Point(0.48, -0.48, half_size), side(4)};  // Clear of the triangle's edges.
    const auto contact = deepest_of(examiner.overlap(ball(face.point + face.normal * (radius - depth), radius)));
    judge_deepest(examiner, site == Site::box ? "overlap_capsule deep in the box" : "overlap_capsule deep in the mesh",
                  contact, face, depth);
  }
}

/// An engine may clip a face against the capsule's straight side, and give a point where the face has ended.
template <class Examiner>
void check_points_beside_a_step(Examiner& examiner) {
  for (const Site site : {Site::box, Site::mesh}) {
    for (const double across : {-0.6, 0.0, 0.6}) {
      const Point foot = at(site) + Point(across, half_size - 0.1, half_size + probe_radius - 0.03);
      for (const Answer& contact : examiner.overlap({foot, foot + Point(0, 1, 0), probe_radius})) {
        const double above = contact.point.y - at(site).y - half_size;
        if (above <= examiner.tolerance()) continue;
        examiner.fail(Fault::point,
                      std::string("overlap_capsule beside the top edge of the ") + (site == Site::box ? "box" : "mesh"),
                      "a point is " + words(above) + " m above it, so that a step would read as a wall");
      }
    }
  }
}

template <class Examiner>
void check_full_buffer(Examiner& examiner) {
  const std::string query = "overlap_capsule among six boxes";
  const Probe probe = ball(at(Site::crowd), 1.5);
  const std::vector<Answer> all = examiner.overlap(probe, all_layers, 64);
  for (std::size_t i = 0; i < crowd_gaps.size(); ++i) {
    const auto on_box = [&](const Answer& contact) {
      if (!contact.has_point()) return std::abs(glm::dot(contact.normal, side(i))) > 0.5;
      return glm::dot(contact.point - probe.a, side(i)) > half_size;
    };
    if (std::none_of(all.begin(), all.end(), on_box)) {
      examiner.fail(Fault::missed, query, "it has no contact on the box towards " + words(side(i)));
    }
  }
  examiner.overlap(probe, all_layers, 0);
  const auto deepest = deepest_of(all);
  for (const std::size_t capacity : {1U, 2U}) {
    const auto kept = deepest_of(examiner.overlap(probe, all_layers, capacity));
    if (deepest && (!kept || kept->amount < deepest->amount - 0.05)) {
      examiner.fail(Fault::deepest_dropped, query, "a buffer of " + std::to_string(capacity) + " lacks the deepest");
    }
  }
}

/// A ball that is in some of the crowd's boxes, and all but touches another.
template <class Examiner>
void check_near_neighbours(Examiner& examiner) {
  const double nearest = *std::min_element(crowd_gaps.begin(), crowd_gaps.end());
  for (const double gap : crowd_gaps) {
    const double radius = gap - 2 * examiner.tolerance();
    examiner.judge_contacts("overlap_capsule of radius " + words(radius) + " among six boxes",
                            ball(at(Site::crowd), radius), radius - nearest);
  }
}

/// Bounds along the world's axes fit such a face badly, and its body's own frame is not the world's.
template <class Examiner>
void check_slanted_face(Examiner& examiner, const std::string& target, const Face& face, Point slant) {
  for (const double radius : {0.0, probe_radius}) check_cast(examiner, radius, target, face, slant);
  for (const double depth : {0.1, -2 * examiner.tolerance(), -0.3}) {
    const std::string query = "overlap_capsule " + words(std::abs(depth)) + (depth > 0 ? " m into" : " m off") +
                              " the " + target + " at " + words(face.point);
    const Point foot = face.point + face.normal * (probe_radius - depth);
    const Probe upright{foot, foot + Point(0, face.normal.y < 0 ? -1 : 1, 0), probe_radius};
    const auto contact = deepest_of(examiner.judge_contacts(query, upright, depth));
    if (depth > 0) judge_deepest(examiner, query, contact, face, depth);
  }
}

template <class Examiner>
void check_slanted_faces(Examiner& examiner, const Extras& extras) {
  for (const double along : {-0.9 * strip_half_length, 1.0, 0.7 * strip_half_length}) {
    check_slanted_face(examiner, "long strip", {on_strip(0.3, along), turn() * side(2)}, turn() * side(4));
  }
  if (!extras.turned) return;
  for (const std::size_t i : {0U, 3U, 4U}) {
    const Point offset = face_of(Site::turned, i).point - at(Site::turned);
    check_slanted_face(examiner, "turned box", {at(Site::turned) + turn() * offset, turn() * side(i)},
                       turn() * side((i + 2) % 6));
  }
}

/// The contract asks for one contact a body, and some engines have no more to give, so merging is only a warning.
template <class Examiner>
void check_mesh_corner(Examiner& examiner) {
  constexpr double depth = 0.1;
  constexpr double least_alignment = 0.98;  // The cosine of 11 degrees; a merged normal is 53 off each wall's.
  const std::string query = "overlap_capsule in the mesh's concave corner";
  const Point from_corner((probe_radius - depth) / corner_normals()[0].x, 0, 0);
  const std::vector<Answer> contacts = examiner.overlap(ball(at(Site::corner) + from_corner));
  if (contacts.empty()) return examiner.fail(Fault::missed, query, "it finds no contact");
  for (const Point& normal : corner_normals()) {
    const auto on_wall = [&](const Answer& contact) { return glm::dot(contact.normal, normal) > least_alignment; };
    if (std::any_of(contacts.begin(), contacts.end(), on_wall)) continue;
    return examiner.warn(Fault::merged_contacts, query,
                         "the wall that faces " + words(normal) +
                             " has no contact of its own; give one for each triangle if the engine can");
  }
}

/// Calls `judge(call, answer)` for a ray, a sweep and an overlap that reach 0.1 m into a face.
template <class Examiner, class Judge>
void ask_each_call(Examiner& examiner, const Face& face, LayerMask mask, const Judge& judge) {
  for (const double radius : {0.0, probe_radius}) {
    judge(cast_name(radius),
          examiner.cast(ball(face.point + face.normal * (1 + radius), radius), -face.normal, 1.1, mask));
  }
  judge("overlap_capsule", deepest_of(examiner.overlap(ball(face.point + face.normal * (probe_radius - 0.1)), mask)));
}

template <class Examiner>
void check_layers(Examiner& examiner) {
  const Face face = face_of(Site::layered, 4);
  const LayerMask others = ~layer_bit(marked_layer);
  ask_each_call(examiner, face, layer_bit(marked_layer), [&](const std::string& call, const auto& found) {
    if (!found) return examiner.fail(Fault::layers, call, "it leaves out a layer that is in the mask");
    if (found->layer == marked_layer) return;
    examiner.fail(Fault::layers, call,
                  "`layer` is " + std::to_string(found->layer) + ", not the index " + std::to_string(marked_layer));
  });
  ask_each_call(examiner, face, others, [&](const std::string& call, const auto& found) {
    if (found) examiner.fail(Fault::layers, call, "it finds a layer that is not in the mask");
  });
  for (const double radius : {0.0, probe_radius}) {
    if (examiner.cast(ball(face.point + face.normal, radius), -face.normal, 2 * row_spacing, others)) continue;
    examiner.fail(Fault::layers, cast_name(radius), "a box that is masked out hides the one behind it");
  }
}

template <class Examiner>
void check_extras(Examiner& examiner, const Extras& extras) {
  if (extras.character) {
    const Face flank{at(Site::character) + Point(0.5, 0, 0), Point(1, 0, 0)};
    ask_each_call(examiner, flank, all_layers, [&](const std::string& call, const auto& found) {
      if (found) examiner.fail(Fault::hits_itself, call, "it finds the character's own body");
    });
  }
  if (extras.trigger) {
    ask_each_call(examiner, face_of(Site::trigger, 0), all_layers, [&](const std::string& call, const auto& found) {
      if (found) examiner.fail(Fault::hits_trigger, call, "it finds a trigger");
    });
  }
  if (extras.layered) check_layers(examiner);
  if (extras.moving) {
    ask_each_call(examiner, face_of(Site::moving, 0), all_layers, [&](const std::string& call, const auto& found) {
      if (!found) return examiner.fail(Fault::missed, call, "it misses a moving box");
      if (examiner.agree(glm::distance(found->velocity, marked_velocity()), 0)) return;
      examiner.fail(Fault::velocity, call,
                    "`velocity` is " + words(found->velocity) + " m/s, not " + words(marked_velocity()));
    });
  }
}

template <class Examiner>
void check_batch(Examiner& examiner) {
  std::vector<BasicRay<double>> rays;
  rays.reserve(crowd_gaps.size());
  for (std::size_t i = 0; i < crowd_gaps.size(); ++i) rays.push_back({at(Site::crowd), side(i), 1.33});
  const std::vector<std::optional<Answer>> batch = examiner.cast_batch(rays);
  for (std::size_t i = 0; i < rays.size(); ++i) {
    const std::optional<Answer> single = examiner.cast(ball(rays[i].origin, 0), rays[i].direction, rays[i].distance);
    const bool same = single && batch[i] ? examiner.agree(single->amount, batch[i]->amount) &&
                                               examiner.agree(glm::distance(single->normal, batch[i]->normal), 0)
                                         : !single && !batch[i];
    if (!same) examiner.fail(Fault::batch_differs, "cast_rays", "ray " + std::to_string(i) + " differs from cast_ray");
  }
}

}  // namespace unwedge::testing::detail::conformance
