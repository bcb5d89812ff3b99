// Whether the backend's answers can be true. All else that the setup check measures rests on them.
#pragma once

#include <initializer_list>
#include <unwedge/detail/setup/fit.hpp>
#include <unwedge/detail/world/world_queries.hpp>

namespace unwedge::detail::setup {

struct AnswerEvidence {
  Suspicion fraction;
  Suspicion normals;
  Suspicion contacts;
};

/// The floor is as far away for a long cast as for a short one.
inline bool gives_fractions(const Config& config, Queries& queries) {
  constexpr float clearly_longer = 1.5F;
  for (const float radius : {0.0F, config.radius / 4.0F}) {
    const Probe probe{upward * (config.radius / 2.0F), 0.0F, radius};
    const LocalHit shorter = queries.sweep(probe, downward, 2.0F * config.height);
    const LocalHit longer = queries.sweep(probe, downward, 4.0F * config.height);
    if (shorter.trusted && longer.trusted && shorter.distance > clearly_longer * longer.distance) return true;
  }
  return false;
}

inline bool reports_near_misses(const Config& config, Queries& queries, const Sample& sample) {
  constexpr float gap = 0.05F;  // Radii.
  const Vec3 center = sample.below.point + sample.below.normal * (config.radius * (1.0F + gap));
  ContactList contacts;
  queries.overlap({center, 0.0F, config.radius}, 0.0F, contacts);
  return contacts.incomplete;
}

/// The floor is put to the test only until it has shown which way the normals point.
template <class T>
void judge_answers(const Config& config, WorldQueries<T>& queries, const Sample& sample, AnswerEvidence& answers) {
  constexpr float time_to_clear = 5.0F;  // Seconds. Long, since only some shapes may give such contacts.
  const float share = misfit_share(sample);
  const bool is_deeper_than_a_twin = depth_walked_in(config, sample) > deepest_in_a_twin * config.radius;
  bool untrue = is_deeper_than_a_twin || (sample.contacts.incomplete && sample.walks());
  if (!answers.normals.is_settled() && sample.now.grounded && has_floor_below(sample, flat_ground_y) &&
      obstacles_within(sample, config.touching) == 0) {
    if (gives_fractions(config, queries)) return answers.fraction.raise(share);
    answers.fraction.lower(share);
    untrue = untrue || reports_near_misses(config, queries, sample);
    queries.flipped_a_normal ? answers.normals.raise(share) : answers.normals.lower(share);
  }
  untrue ? answers.contacts.raise(2.0F * share) : answers.contacts.lower(sample.last.dt / time_to_clear);
}

}  // namespace unwedge::detail::setup
