// Depenetration: the search for the nearest free place. It marches outwards from the character in several directions,
// never into a tighter spot or a new squeeze. At each stop it asks the plane solver for a short push that would end all
// overlap.
#pragma once

#include <cstdint>
#include <unwedge/detail/math/radial_search.hpp>
#include <unwedge/detail/propose/search/forced_walk.hpp>

namespace unwedge::detail {

/// The way out of a wedge leads along its surfaces and creases, uphill too. Zero if they leave none.
inline Vec3 along_surfaces(const Config& config, const ContactList& contacts, Vec3 direction) {
  Planes planes;
  planes.lock(config.locked);
  for (const LocalContact& contact : contacts) {
    if (contact.gap <= config.touching) planes.add(contact.normal, 0.0F);
  }
  const Vec3 left = solve(direction, planes).vector;
  return length(left) > upright_y ? left : Vec3{};
}

/// The direction in which a jump should take the character. Walls that lean together by a degree leave no way along
/// them, although it fits between them for some way up.
inline Vec3 jump_direction(const Config& config, const ContactList& contacts) {
  const Vec3 along = along_surfaces(config, contacts, upward);
  return is_zero(along) ? upward : unit(along);
}

struct DepenetrationProgress {
  static constexpr ManoeuvreKind kind = ManoeuvreKind::depenetration_search;
  static constexpr std::uint16_t direction_count = 10;
  /// How much less deep than the start each direction has been so far, in units of `slop`. A moving obstacle deepens
  /// both alike.
  std::uint8_t relief[direction_count] = {};
  RadialProgress progress;
};

/// Whether all that presses into the capsule `there` is part of the squeeze that it starts in: the same surfaces, no
/// deeper, or what lies behind them on the same bodies. Anything else is a slit. Costs a query at most.
inline bool is_the_same_squeeze(const Config& config, Queries& queries, const ContactList& start,
                                const ContactList& there) {
  bool asked = false;
  for (const LocalContact& contact : there) {
    if (-contact.gap < (1.0F - slim_share) * config.radius) break;
    bool known = false;
    bool same_body = false;
    for (const LocalContact& first : start) {
      if (first.gap > 0.0F) break;
      const float ahead = dot(first.normal, contact.point - first.point);
      const bool belongs = ahead <= config.slop && (first.body == contact.body || ahead >= -config.slop);
      known = known ||
              (belongs && dot(first.normal, contact.normal) > -upright_y && contact.gap >= first.gap - config.slop);
      same_body = same_body || first.body == contact.body;
    }
    if (known) continue;
    // Some engines merge a mesh's contacts into one. Then a ray shows whether the start is as tight on that side.
    const Vec3 axis = config.collider().axis_near(contact.point);
    if (!same_body || asked) return false;
    if (!queries.ray(axis, -contact.normal, config.radius + contact.gap + config.slop).trusted) return false;
    asked = true;
  }
  return true;
}

class DepenetrationSearch {
 public:
  /// `least_room` is the gap to the walls that a place must have: a character that is jammed without overlap is free
  /// where it is.
  DepenetrationSearch(const Facts& facts, Queries& queries, float least_room)
      : facts_(facts), config_(facts.config), start_(facts.contacts.list), queries_(queries), least_room_(least_room) {}

  [[nodiscard]] const std::optional<SafeShift>& found() const { return best_; }

  /// Leaves out the directions that lead back from this one.
  void keep_to(Vec2 onward) { onward_ = onward; }

  /// Leaves out the places that are nearer than this.
  void keep_beyond(float distance) { least_distance_ = distance; }

  /// Returns false if the queries ran out before any place was found. None that is further out can be much nearer.
  bool run(DepenetrationProgress& march) {
    const auto try_stop = [&](unsigned direction, unsigned stop) {
      if (best_ && stop > best_stop_) return Next::finish;
      return stop == 0 && direction > 0 ? Next::go_further : visit(direction, stop, march.relief[direction]);
    };
    return search_radially(march.progress, DepenetrationProgress::direction_count, try_stop) || best_.has_value();
  }

 private:
  /// Where the contacts push; up for a jump that is jammed, or else down from the air; along the deepest wall, where a
  /// squeeze usually opens; then all round. Horizontal headings follow the floor.
  [[nodiscard]] Vec3 heading(unsigned direction) const {
    if (direction == 0) return unit(push_out(start_, config_.max_displacement).vector);
    if (direction == 1 && least_room_ > 0.0F && starts_a_jump(facts_.motion, facts_.contacts))
      return jump_direction(config_, start_);
    if (direction == 1) return facts_.contacts.on_ground ? Vec3{} : downward;
    const Vec2 level = turned(outward_, angle_sides_first(direction - 2, DepenetrationProgress::direction_count - 2));
    if (!config_.is_in_plane(level) || dot(level, onward_) < opposing) return {};
    const Vec3 over_floor = with_height(config_.onto_plane(level), dot(facts_.contacts.gradient, level));
    return unit(least_room_ > 0.0F ? along_surfaces(config_, start_, over_floor) : over_floor);
  }

  /// The horizontal normal of the nearest wall. Under a flat roof none may touch, and then a wider contact query finds
  /// one.
  Vec2 nearest_wall() {
    const auto first_in = [&](const ContactList& contacts) {
      for (const LocalContact& contact : contacts) {
        if (length(flat(contact.normal)) >= upright_y && contact.normal.y < config_.walkable_y)
          return horizontal_normal(contact);
      }
      return Vec2{};
    };
    Vec2 outward = is_zero(config_.locked) ? first_in(start_) : config_.locked;
    if (is_zero(outward) && is_squeezed(config_, start_)) {
      ContactList around;
      queries_.overlap({{}, 0.0F, config_.radius}, config_.radius + config_.half_axis, around);
      outward = first_in(around);
    }
    return is_zero(outward) ? Vec2{1.0F, 0.0F} : outward;
  }

  Next visit(unsigned direction, unsigned stop, std::uint8_t& relief) {
    constexpr std::uint32_t stop_queries = 2;
    if (!queries_.afford(stop_queries)) return Next::wait_for_queries;
    const bool first_of_the_step = queries_.used() == used_before_;
    const float distance = stride() * static_cast<float>(stop);
    const Vec3 via = heading(direction) * distance;
    if (distance >= min_of(best_distance_, config_.max_displacement) || (distance > 0.0F && is_zero(via)) ||
        via.y > remaining_lift_height(facts_))
      return Next::close_direction;

    ContactList there;
    queries_.overlap(config_.collider(via), stride() + config_.padding, there);
    const float start_depth = max_of(start_.depth(), 0.0F);
    const float least_depth = max_of(start_depth - static_cast<float>(relief) * config_.slop, 0.0F);
    // From a free start, it is the sweep in `check_shift` that finds a gap too narrow.
    const float deepest = least_room_ > 0.0F ? max_of(least_depth, (1.0F - slim_share) * config_.radius) : least_depth;
    if (there.incomplete || there.depth() > deepest + config_.slop) return Next::close_direction;
    if (!is_the_same_squeeze(config_, queries_, start_, there)) return Next::close_direction;
    const float gained = (start_depth - clamp(there.depth(), 0.0F, least_depth)) / config_.slop;
    relief = static_cast<std::uint8_t>(clamp(gained + 0.5F, 0.0F, 255.0F));

    if (distance < least_distance_) return Next::go_further;
    const Solution out = push_out(there, longest_push());
    if (!out.found || length(out.vector) > longest_push()) return Next::go_further;
    if (!queries_.afford(shift_queries + 1) && !first_of_the_step) return Next::wait_for_queries;
    Vec3 to = via;
    if (!settle(there, to)) return Next::go_further;
    const std::optional<SafeShift> shift = check_shift(facts_, queries_, via, to, there);
    if (!shift) return Next::go_further;
    best_ = shift;
    best_stop_ = stop;
    best_distance_ = length(to);
    return Next::close_direction;
  }

  /// Pushes `place` clear of its contacts, by no more than the stops are apart, so that the march has seen the way.
  /// Curved and unseen obstacles can take a second push.
  bool settle(ContactList& there, Vec3& place) {
    constexpr int pushes = 3;
    const Vec3 from = place;
    const float longest = longest_push();
    for (int push = 0; push < pushes; ++push) {
      const Solution out = push_out(there, longest);
      place = place + out.vector;
      if (!out.found || length(place - from) > longest || length(place) >= best_distance_) return false;
      if (push > 0 && !queries_.afford(shift_queries)) return false;
      queries_.overlap(config_.collider(place), config_.touching, there);
      if (is_free(config_, there)) return true;
    }
    return false;
  }

  /// With a skin of room from the walls, unless that takes a push beyond `longest`.
  [[nodiscard]] Solution push_out(const ContactList& there, float longest) const {
    const auto with_room = [&](float room) {
      Planes planes;
      planes.lock(config_.locked);
      for (const LocalContact& contact : there) {
        // A controller that has jammed would jam again without its padding over and under it.
        const bool padded = least_room_ > 0.0F && abs_of(contact.normal.y) >= config_.walkable_y;
        const float gap = (contact.normal.y >= config_.walkable_y ? 0.0F : room) + (padded ? config_.padding : 0.0F);
        planes.add(contact.normal, gap - contact.gap);
      }
      return solve({}, planes);
    };
    const Solution out = with_room(config_.padding + config_.skin);
    return out.found && length(out.vector) <= longest ? out : with_room(least_room_);
  }

  /// Close enough that no slit fits between two stops unseen.
  [[nodiscard]] float stride() const { return config_.radius / 2.0F; }

  [[nodiscard]] float longest_push() const { return 1.2F * stride() + config_.padding; }

  const Facts& facts_;
  const Config& config_;
  const ContactList& start_;
  Queries& queries_;
  float least_room_;
  Vec2 outward_ = nearest_wall();
  std::uint32_t used_before_ = queries_.used();
  Vec2 onward_;
  float least_distance_ = 0.0F;
  std::optional<SafeShift> best_;
  unsigned best_stop_ = 0;
  float best_distance_ = unbounded;
};

/// Searches on, and proposes the way to the place: a teleport, or a slide where the game allows none. `Reason` tells a
/// search that is unfinished from one that has failed.
inline Proposal propose_depenetration(const Facts& facts, Queries& queries, float least_room, Manoeuvre& manoeuvre,
                                      Vec2 onward = {}, float least_distance = 0.0F) {
  if (are_shifts_ignored(facts.last)) return {Reason::no_way_out};
  DepenetrationSearch search(facts, queries, least_room);
  search.keep_to(onward);
  search.keep_beyond(least_distance);
  if (!search.run(manoeuvre.resume<DepenetrationProgress>(facts.motion.horizon))) return {Reason::seek_free_place};
  manoeuvre.end();
  const std::optional<SafeShift>& found = search.found();
  if (!found) return {Reason::no_way_out};
  if (facts.config.allow_displacement) return shift_by(*found);
  const Vec2 direction = unit(flat(found->offset()));
  if (is_zero(direction) || !facts.config.allow_steering) return {Reason::no_way_out};
  Proposal proposal = start_forced_walk(facts, Reason::slide_free, direction * facts.config.max_displacement,
                                        facts.config.input_lock_time, manoeuvre);
  proposal.reason = Reason::start_sliding_free;
  return proposal;
}

}  // namespace unwedge::detail
