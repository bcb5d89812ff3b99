// The plane solver alone. It makes no queries, and takes every contact that it is given as touching.
#pragma once

#include <cstddef>
#include <unwedge/detail/sense/support.hpp>
#include <unwedge/detail/world/backend_queries.hpp>

namespace unwedge {

namespace detail {

struct NoBackend {};

/// Sorted, and without ghosts and contacts that make no sense.
template <class T>
ContactList contacts_from(const BasicSettings<T>& settings, const Frame<T>& frame, const Config& config,
                          const BasicContact<T>* contacts, std::size_t count) {
  BasicInput<T> input;
  input.contacts = contacts;
  input.contact_count = contacts == nullptr ? 0 : count;
  const NoBackend none;
  BackendQueries<T, NoBackend> queries(none);
  ContactList list;
  queries.start(settings, frame, input).given_contacts({{}, config.half_axis, config.radius}, unbounded, list);
  for (LocalContact& contact : list) contact.gap = 0.0F;
  return list;
}

template <class T>
bool can_solve(const BasicSettings<T>& settings, const BasicVec3<T>& center) {
  return settings_fault(settings) == nullptr && bounded(center, farthest<T> * settings.world.units_per_metre);
}

}  // namespace detail

/// The velocity nearest to `velocity` that goes into none of the contacts of the capsule at `center`: the same bits
/// if it goes into none already. Zero for settings, a centre or a velocity that make no sense.
template <class T>
BasicVec3<T> clip_velocity(const BasicSettings<T>& settings, const BasicVec3<T>& center, const BasicVec3<T>& velocity,
                           const BasicContact<T>* contacts, std::size_t count) {
  if (!detail::can_solve(settings, center) ||
      !detail::bounded(velocity, detail::fastest<T> * settings.world.units_per_metre)) {
    return BasicVec3<T>(T(0));
  }
  const detail::Frame<T> frame(settings.world, center);
  const detail::Config config = detail::make_config(settings, frame, DetailLevel::full);
  detail::Planes planes;
  for (const detail::LocalContact& contact : detail::contacts_from(settings, frame, config, contacts, count)) {
    planes.add(contact.normal, 0.0F);
  }
  const detail::Solution clipped = detail::solve(frame.local_vector(velocity), planes);
  return clipped.found && clipped.binding_count == 0 ? velocity : frame.world_vector(clipped.vector);
}

/// Whether two or more of the contacts, between them, hold the capsule at `center` up against gravity.
template <class T>
bool gives_support(const BasicSettings<T>& settings, const BasicVec3<T>& center, const BasicContact<T>* contacts,
                   std::size_t count) {
  if (!detail::can_solve(settings, center)) return false;
  const detail::Frame<T> frame(settings.world, center);
  const detail::Config config = detail::make_config(settings, frame, DetailLevel::full);
  return detail::slopes_give_support(config, detail::contacts_from(settings, frame, config, contacts, count));
}

}  // namespace unwedge
