// Between the C structs and the library's own.
#pragma once

#include <unwedge/c/unwedge.h>

#include <cstdint>
#include <unwedge/input.hpp>
#include <unwedge/output.hpp>
#include <unwedge/types.hpp>

namespace unwedge::detail::c {

inline BasicVec3<float> from_c(const unwedge_vec3& v) { return {v.x, v.y, v.z}; }
inline unwedge_vec3 to_c(const BasicVec3<float>& v) { return {v.x, v.y, v.z}; }

inline Capsule from_c(const unwedge_capsule& capsule) { return {from_c(capsule.a), from_c(capsule.b), capsule.radius}; }
inline unwedge_capsule to_c(const Capsule& capsule) { return {to_c(capsule.a), to_c(capsule.b), capsule.radius}; }

inline Hit from_c(const unwedge_hit& hit) {
  return {from_c(hit.point), from_c(hit.normal), hit.distance,  from_c(hit.velocity),
          hit.layer,         hit.body,           hit.loose != 0};
}

inline unwedge_hit to_c(const Hit& hit) {
  unwedge_hit made{};
  made.point = to_c(hit.point);
  made.normal = to_c(hit.normal);
  made.distance = hit.distance;
  made.velocity = to_c(hit.velocity);
  made.layer = hit.layer;
  made.loose = hit.loose ? 1 : 0;
  made.body = hit.body;
  return made;
}

inline Contact from_c(const unwedge_contact& contact) {
  return {from_c(contact.point), from_c(contact.normal), contact.depth,      from_c(contact.velocity),
          contact.layer,         contact.body,           contact.loose != 0, contact.merged != 0};
}

/// A number that is too large stays too large, so that the step refuses it.
template <class Choice>
Choice choice_from_c(std::uint32_t value) {
  return static_cast<Choice>(value < UINT8_MAX ? value : UINT8_MAX);
}

/// Without the contacts.
inline Input from_c(const unwedge_input& given) {
  Input input;
  input.center = from_c(given.center);
  input.desired_velocity = from_c(given.desired_velocity);
  input.velocity = from_c(given.velocity);
  input.ground_velocity = from_c(given.ground_velocity);
  input.dt = given.dt;
  input.grounded = given.grounded != 0;
  input.jump = given.jump != 0;
  if (given.has_goal != 0) input.distance_to_goal = given.distance_to_goal;
  input.mode = choice_from_c<Mode>(given.mode);
  input.detail_level = choice_from_c<DetailLevel>(given.detail_level);
  input.stagger = given.stagger;
  return input;
}

inline Output from_c(const unwedge_output& given) {
  Output output;
  output.velocity = from_c(given.velocity);
  output.impulse = from_c(given.impulse);
  output.displacement = from_c(given.displacement);
  output.supported = given.supported != 0;
  output.outcome = choice_from_c<Outcome>(given.outcome);
  output.flags = given.flags;
  output.wanted_direction = from_c(given.wanted_direction);
  output.corrected_direction = from_c(given.corrected_direction);
  output.correction_angle = given.correction_angle;
  output.risk = given.risk;
  output.queries = given.queries;
  return output;
}

inline unwedge_output to_c(const Output& output) {
  unwedge_output made{};
  made.size = sizeof made;
  made.velocity = to_c(output.velocity);
  made.impulse = to_c(output.impulse);
  made.displacement = to_c(output.displacement);
  made.supported = output.supported ? 1 : 0;
  made.outcome = static_cast<std::uint32_t>(output.outcome);
  made.flags = output.flags;
  made.wanted_direction = to_c(output.wanted_direction);
  made.corrected_direction = to_c(output.corrected_direction);
  made.correction_angle = output.correction_angle;
  made.risk = output.risk;
  made.queries = output.queries;
  return made;
}

}  // namespace unwedge::detail::c
