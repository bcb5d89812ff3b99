// A character that is inside something: when to leave it to the engine, when to help, and when it is crushed.
#pragma once

#include <unwedge/detail/propose/search/free_place.hpp>

namespace unwedge::detail {

inline bool is_crushing(const Config& config, const ContactList& contacts) {
  for (const LocalContact& contact : contacts) {
    if (contact.gap <= 0.0F && closes_in(contact) && !contact.yields &&
        is_opposed(contacts, contact, greater(config.touching, -contact.gap))) {
      return true;
    }
  }
  return false;
}

/// Engines end most overlaps by themselves, and some let a character sink a little into whatever it walks along.
inline bool overlap_needs_help(const Facts& facts, float overlap_time) {
  constexpr float engine_goes_first = 3.0F;  // Times the stuck time.
  const Config& config = facts.config;
  const bool deep = is_deep(config, facts.contacts.list);
  const bool squeezed = is_squeezed(config, facts.contacts.list);
  // Left for even a step, such an overlap can shoot the character through a thin wall or into the air.
  if ((squeezed && deep) || (facts.contacts.first_look && (squeezed || (deep && config.is_dynamic())))) return true;
  if (deep || is_idle(config, facts.motion)) {
    return is_long_enough(config, facts.motion, overlap_time / (squeezed ? 1.0F : engine_goes_first));
  }
  const bool leaning = !facts.motion.was_led && !facts.motion.was_slowed && !squeezed;
  return !leaning && has_lasted(config, facts.motion, overlap_time);
}

/// A controller that rises by its step height before each move can get its head into a roof, which then holds it up or
/// drags it along. So it is put that far below.
inline std::optional<SafeShift> drop_out_of_roof(const Facts& facts, Queries& queries) {
  const LocalContact& roof = facts.contacts.list.items[0];
  const bool hangs = roof.normal.y < opposing && !roof.yields && !closes_in(roof) && !facts.contacts.on_ground;
  if (!hangs || facts.config.is_dynamic() || !facts.motion.falls || are_shifts_ignored(facts.last)) return std::nullopt;
  return check_shift_by(facts, queries, roof.gap / -roof.normal.y - facts.config.step_height);
}

inline Proposal free_from_overlap(const Facts& facts, Queries& queries, bool crushing, AnswerState& answers) {
  OverlapState& state = answers.overlap;
  constexpr std::uint8_t most_slides = 4;
  Proposal proposal = state.slides < most_slides ? go_to_free_place(facts, queries, 0.0F, answers.manoeuvre)
                                                 : Proposal{Reason::no_way_out};
  if (proposal.reason != Reason::seek_free_place) {
    const Outcome failure = crushing ? Outcome::crushed : Outcome::trapped;
    state.verdict = proposal.reason == Reason::no_way_out ? failure : Outcome::ok;
    answers.pauses.overlap = Timer(facts.config.cooldown);
    if (proposal.reason == Reason::slide_free) ++state.slides;
    if (proposal.reason == Reason::shift) state.time = {};
  }
  proposal.outcome = state.verdict;
  return proposal;
}

inline std::optional<Proposal> propose_overlap(const Facts& facts, Queries& queries, AnswerState& answers) {
  OverlapState& state = answers.overlap;
  const Config& config = facts.config;
  const Motion& motion = facts.motion;
  const ContactList& contacts = facts.contacts.list;
  if (solid_depth(contacts) > sinking_depth(config)) {
    if (const std::optional<SafeShift> drop = drop_out_of_roof(facts, queries)) return shift_by(*drop);
  }
  if (solid_depth(contacts) <= config.overlap_tolerance) {
    state = {};
    return std::nullopt;
  }
  const bool getting_on = !is_idle(config, motion) && !facts.trouble.stuck && !is_deep(config, contacts);
  if (getting_on) state.time = {};
  state.time.count_up(motion.tick);

  const bool crushing = is_crushing(config, contacts);
  if (config.on_crush == OnCrush::report && (crushing || state.verdict == Outcome::crushed)) {
    state.verdict = Outcome::crushed;
    return verdict(Reason::crushed, state.verdict);
  }
  const bool due = !answers.pauses.overlap.running() && overlap_needs_help(facts, state.time.seconds());
  if (crushing || due || answers.manoeuvre.as<FreePlaceMarch>() != nullptr) {
    return free_from_overlap(facts, queries, crushing, answers);
  }
  if (state.verdict != Outcome::ok) return verdict(Reason::no_way_out, state.verdict);
  return is_deep(config, contacts) ? std::optional(Proposal{Reason::overlap}) : std::nullopt;
}

}  // namespace unwedge::detail
