// Fills a caller's buffer with the contacts that matter.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <glm/geometric.hpp>
#include <unwedge/types.hpp>

namespace unwedge::detail::adapter {

/// Drops a contact that repeats a deeper one on the same body. A full buffer gives up, in this order: the contact most
/// like a deeper one on its body, the shallowest that is not its body's deepest, and the shallowest.
template <class T>
class ContactSet {
 public:
  /// `radius` is the capsule's, and scales the tolerance. The buffer may hold `count` contacts already.
  ContactSet(BasicContact<T>* out, std::size_t capacity, T radius, std::size_t count = 0)
      : out_(out), capacity_(capacity), count_(count), flatness_(radius * T(0.002)) {}

  /// Whether `add` would drop it as a repeat.
  bool has_one_like(const BasicContact<T>& contact) const {
    return std::any_of(out_, out_ + count_, [&](const BasicContact<T>& kept) { return covers(kept, contact); });
  }

  void add(const BasicContact<T>& contact) {
    if (has_one_like(contact)) return;
    for (std::size_t i = count_; i-- > 0;) {
      if (covers(contact, out_[i])) out_[i] = out_[--count_];
    }
    if (count_ < capacity_) {
      out_[count_++] = contact;
    } else {
      replace_least(contact);
    }
  }

  std::size_t size() const { return count_; }

 private:
  /// True for the same normal, and for the inner edges of a flat mesh, which lie in the plane of the deeper contact.
  bool covers(const BasicContact<T>& deeper, const BasicContact<T>& other) const {
    constexpr T same_normal = T(0.9998);  // The cosine of about one degree.
    if (deeper.body != other.body || deeper.depth < other.depth) return false;
    const T alignment = glm::dot(deeper.normal, other.normal);
    return alignment > same_normal ||
           (alignment > T(0) && std::abs(glm::dot(other.point - deeper.point, deeper.normal)) < flatness_);
  }

  void replace_least(const BasicContact<T>& added) {
    const auto at = [&](std::size_t i) -> const BasicContact<T>& { return i < count_ ? out_[i] : added; };
    constexpr T unlike = T(0.5);  // The cosine of 60 degrees.
    std::size_t least = 0;
    T least_likeness = T(0);
    for (std::size_t i = 0; i <= count_; ++i) {
      T likeness = T(0);
      for (std::size_t j = 0; j <= count_; ++j) {
        if (j == i || at(j).body != at(i).body || at(j).depth < at(i).depth) continue;
        likeness = (std::max)((std::max)(likeness, unlike), glm::dot(at(i).normal, at(j).normal));
      }
      if (likeness == least_likeness ? at(i).depth <= at(least).depth : likeness > least_likeness) {
        least = i;
        least_likeness = likeness;
      }
    }
    if (least < count_) out_[least] = added;
  }

  BasicContact<T>* out_;
  std::size_t capacity_;
  std::size_t count_;
  T flatness_;
};

}  // namespace unwedge::detail::adapter
