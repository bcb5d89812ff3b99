// Some controllers fall into a slope that is too steep to stand on, until they find something inside it to stand on and
// jump from. This slides them down it instead, as other engines do by themselves, whatever the input.
#pragma once

#include <unwedge/detail/gate/proposal.hpp>

namespace unwedge::detail {

inline std::optional<Proposal> propose_slope_slide(const Facts& facts) {
  const Config& config = facts.config;
  const Motion& motion = facts.motion;
  if (!motion.parts.monitor || facts.trouble.failure != Failure::penetrating ||
      !is_falling_into_slope(config, motion, facts.contacts)) {
    return std::nullopt;
  }
  Planes planes;
  planes.lock(config.locked);
  for (const LocalContact& contact : facts.contacts.list) {
    if (!is_obstacle(contact) || contact.surface == Surface::roof) continue;
    const float steepness = length(flat(contact.normal));
    // The fall's speed into the surface, and enough to be out of it in two updates.
    const float lost = -motion.velocity.y * max_of(contact.normal.y, 0.0F) - contact.gap / (2.0F * motion.horizon);
    planes.add(with_height(horizontal_normal(contact)), lost / steepness);
  }
  const Solution down = solve(with_height(motion.wanted), planes);
  if (down.binding_count == 0) return std::nullopt;
  Proposal proposal{Reason::slide_down_slope, unit(flat(down.vector))};
  proposal.top_speed = length(flat(down.vector));
  proposal.escape_direction = proposal.direction;
  return proposal;
}

}  // namespace unwedge::detail
