#include "unity_queries.hpp"

#include <algorithm>
#include <unwedge/faces_from_casts.hpp>

namespace lab {
namespace {

using unwedge::Contact;

/// Along each of the world's axes, the furthest that any face asks for, or midway between two opposite ones.
glm::vec3 blended_push(const std::vector<Contact>& contacts, std::uint64_t body) {
  constexpr float no_slant = 1e-5F;
  glm::vec3 least(0.0F);
  glm::vec3 most(0.0F);
  for (const Contact& contact : contacts) {
    if (contact.body != body) continue;
    const glm::vec3 push = contact.normal * contact.depth * glm::step(no_slant, glm::abs(contact.normal));
    least = glm::min(least, push);
    most = glm::max(most, push);
  }
  const glm::bvec3 opposed = glm::lessThan(least * most, glm::vec3(0.0F));
  return (least + most) * (1.0F - 0.5F * glm::vec3(opposed));
}

/// Unity gives no point, so its backend takes the capsule's furthest one, pushed out.
Contact as_push_out(Contact contact, const unwedge::Capsule& capsule, glm::vec3 push) {
  constexpr float flat = 0.01F;  // Radii.
  contact.depth = glm::length(push);
  contact.normal = contact.depth > 0.0F ? push / contact.depth : push;
  const float lean = glm::dot(capsule.b - capsule.a, contact.normal);
  const glm::vec3 nearer_end = lean > 0.0F ? capsule.a : capsule.b;
  contact.point = std::abs(lean) <= flat * capsule.radius ? (capsule.a + capsule.b) / 2.0F : nearer_end;
  contact.point += contact.normal * (contact.depth - capsule.radius);
  contact.merged = !contact.loose && contact.velocity == glm::vec3(0.0F);
  return contact;
}

template <class Contacts>
bool has_body(const Contacts& contacts, std::uint64_t body) {
  return std::any_of(contacts.begin(), contacts.end(), [body](const Contact& contact) { return contact.body == body; });
}

}  // namespace

std::vector<Contact> UnityQueries::true_contacts(const unwedge::Capsule& capsule, unwedge::LayerMask mask) const {
  std::vector<Contact> contacts(64);
  contacts.resize(real_.overlap_capsule(capsule, mask, contacts.data(), contacts.size()));
  return contacts;
}

std::optional<unwedge::Hit> UnityQueries::cast_ray(glm::vec3 origin, glm::vec3 direction, float distance,
                                                   unwedge::LayerMask mask) const {
  const std::optional<unwedge::Hit> hit = real_.cast_ray(origin, direction, distance, mask);
  return hit && hit->distance > 0.0F ? hit : std::nullopt;
}

std::optional<unwedge::Hit> UnityQueries::cast_capsule(const unwedge::Capsule& capsule, glm::vec3 direction,
                                                       float distance, unwedge::LayerMask mask) const {
  const std::optional<unwedge::Hit> hit = real_.cast_capsule(capsule, direction, distance, mask);
  return hit && hit->distance > 0.0F && !has_body(true_contacts(capsule, mask), hit->body) ? hit : std::nullopt;
}

std::size_t UnityQueries::overlap_capsule(const unwedge::Capsule& capsule, unwedge::LayerMask mask, Contact* out,
                                          std::size_t capacity) const {
  const std::vector<Contact> contacts = true_contacts(capsule, mask);
  std::vector<Contact> push_outs;
  for (const Contact& contact : contacts) {
    if (!has_body(push_outs, contact.body))
      push_outs.push_back(as_push_out(contact, capsule, blended_push(contacts, contact.body)));
  }
  std::stable_sort(push_outs.begin(), push_outs.end(),
                   [](const Contact& a, const Contact& b) { return a.depth > b.depth; });
  const std::size_t count = std::min(capacity, push_outs.size());
  std::copy_n(push_outs.begin(), count, out);
  return count;
}

std::size_t UnityBackend::overlap_capsule(const unwedge::Capsule& capsule, unwedge::LayerMask mask, Contact* out,
                                          std::size_t capacity) const {
  return unwedge::faces_from_casts(plain_, capsule, mask, out, capacity);
}

}  // namespace lab
