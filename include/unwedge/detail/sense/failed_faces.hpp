// Remembers the faces at which the engine failed, and knows them again.
#pragma once

#include <cstdint>
#include <unwedge/detail/sense/barriers.hpp>

namespace unwedge::detail {

inline std::uint8_t compass_point_of(const LocalContact& contact) {
  constexpr float points_a_radian = 256.0F / full_turn;
  return static_cast<std::uint8_t>(static_cast<int>(angle_of(contact.normal.z, contact.normal.x) * points_a_radian));
}

inline bool is_among(const FailedFaces& faces, const LocalContact& contact) {
  constexpr int same_face = 8;  // Compass points: about 11 degrees.
  const int point = compass_point_of(contact);
  for (std::uint8_t i = 0; i < faces.count; ++i) {
    if (static_cast<std::uint8_t>(point - faces.points[i] + same_face) <= 2 * same_face) return true;
  }
  return false;
}

/// The faces that touch. A character that is thrown about, or in the air, has met those within a step's reach as well.
inline FailedFaces failed_faces(const Config& config, const Motion& motion, const Contacts& contacts, Failure failure) {
  const bool thrown = failure != Failure::sinking;
  const float reach = config.touching + (thrown ? step_reach(config, motion) : 0.0F);
  FailedFaces faces;
  for (const LocalContact& contact : contacts.list) {
    if (failure == Failure::none || contact.gap > reach || faces.count == FailedFaces::capacity) break;
    if (!is_zero(outward_of(config, contacts, contact))) faces.points[faces.count++] = compass_point_of(contact);
  }
  return faces;
}

/// Whether the faces of the last failure are still in the way, and no other has come to touch. A second wall is no
/// reason to hang a character again.
inline bool still_holds(const Config& config, const Motion& motion, const Contacts& contacts,
                        const MonitorState& state) {
  const bool landed = state.failure == Failure::hanging && contacts.on_ground && !contacts.held_by_slopes;
  // In the air, the wall slide looks after a rigid body.
  const bool took_off =
      config.is_dynamic() && state.failure != Failure::hanging && !contacts.on_ground && !contacts.held_by_slopes;
  const bool new_try =
      landed || took_off || motion.was_lifted || dot(state.heading.get(), motion.heading) < slight_turn;
  if (state.failure == Failure::none || new_try) return false;
  bool in_the_way = false;
  for (const LocalContact& contact : contacts.list) {
    const Vec2 outward = unit(outward_of(config, contacts, contact));
    if (dot(outward, motion.heading) >= -upright_y) continue;
    if (is_among(state.faces, contact)) {
      in_the_way = true;
    } else if (contact.gap <= config.touching && contact.surface != Surface::step &&
               state.failure != Failure::hanging) {
      return false;
    }
  }
  return in_the_way;
}

}  // namespace unwedge::detail
