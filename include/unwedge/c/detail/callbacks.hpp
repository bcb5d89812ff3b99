// A backend made of C callbacks.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <unwedge/c/detail/convert.hpp>
#include <unwedge/c/detail/structs.hpp>
#include <unwedge/faces_from_casts.hpp>

namespace unwedge::detail::c {

inline unwedge_result check_sizes(const unwedge_backend* given) {
  unwedge_result error = check_struct(given, "backend");
  if (error == UNWEDGE_OK) error = check_size<unwedge_hit>(given->hit_size, "backend", ".hit_size");
  if (error == UNWEDGE_OK) error = check_size<unwedge_contact>(given->contact_size, "backend", ".contact_size");
  return error;
}

inline unwedge_result check_backend(const unwedge_backend* given) {
  if (const unwedge_result error = check_sizes(given); error != UNWEDGE_OK) return error;
  if (given->cast_ray == nullptr) return fail_null("backend.cast_ray");
  if (given->cast_capsule == nullptr) return fail_null("backend.cast_capsule");
  if (given->overlap_capsule == nullptr) return fail_null("backend.overlap_capsule");
  return UNWEDGE_OK;
}

/// A step cannot be left midway. So after a query has failed, the rest find nothing, and the answer is thrown away.
class CallbackBackend {
 public:
  /// `given` has passed `check_backend`.
  explicit CallbackBackend(const unwedge_backend& given, unwedge_can_stand veto = nullptr)
      : calls_(given), veto_(veto) {}

  std::optional<Hit> cast_ray(BasicVec3<float> origin, BasicVec3<float> direction, float distance,
                              LayerMask mask) const {
    if (failed_ != nullptr) return std::nullopt;
    const unwedge_vec3 from = to_c(origin);
    const unwedge_vec3 way = to_c(direction);
    unwedge_hit hit{};
    if (counted(calls_.cast_ray(calls_.context, &from, &way, distance, mask, &hit), 1, "cast_ray") == 0)
      return std::nullopt;
    return from_c(hit);
  }

  std::optional<Hit> cast_capsule(const Capsule& capsule, BasicVec3<float> direction, float distance,
                                  LayerMask mask) const {
    if (failed_ != nullptr) return std::nullopt;
    const unwedge_capsule shape = to_c(capsule);
    const unwedge_vec3 way = to_c(direction);
    unwedge_hit hit{};
    const std::int32_t count = calls_.cast_capsule(calls_.context, &shape, &way, distance, mask, &hit);
    if (counted(count, 1, "cast_capsule") == 0) return std::nullopt;
    return from_c(hit);
  }

  std::size_t overlap_capsule(const Capsule& capsule, LayerMask mask, Contact* out, std::size_t capacity) const {
    const std::size_t count = overlap_as_given(capsule, mask, out, capacity);
    const bool merged = std::any_of(out, out + count, [](const Contact& contact) { return contact.merged; });
    return merged ? split_merged_contacts(AsGiven{*this}, capsule, mask, out, count, capacity) : count;
  }

  std::size_t overlap_as_given(const Capsule& capsule, LayerMask mask, Contact* out, std::size_t capacity) const {
    if (failed_ != nullptr) return 0;
    const unwedge_capsule shape = to_c(capsule);
    unwedge_contact found[UNWEDGE_MAX_CONTACTS];
    const std::size_t room =
        capacity < std::size_t{UNWEDGE_MAX_CONTACTS} ? capacity : std::size_t{UNWEDGE_MAX_CONTACTS};
    std::memset(found, 0, room * sizeof found[0]);
    const std::int32_t said =
        calls_.overlap_capsule(calls_.context, &shape, mask, found, static_cast<std::int32_t>(room));
    const std::size_t count = counted(said, room, "overlap_capsule");
    for (std::size_t i = 0; i < count; ++i) out[i] = from_c(found[i]);
    return count;
  }

  bool can_stand(BasicVec3<float> center) const {
    if (veto_ == nullptr || failed_ != nullptr) return true;
    const unwedge_vec3 place = to_c(center);
    return counted(veto_(calls_.context, &place), INT32_MAX, "can_stand") > 0;
  }

  unwedge_result result() const {
    if (failed_ == nullptr) return UNWEDGE_OK;
    return fail(UNWEDGE_ERROR_BACKEND, {"backend.", failed_, " failed, or gave more results than it had room for"});
  }

 private:
  struct AsGiven {
    const CallbackBackend& backend;

    std::optional<Hit> cast_capsule(const Capsule& capsule, BasicVec3<float> direction, float distance,
                                    LayerMask mask) const {
      return backend.cast_capsule(capsule, direction, distance, mask);
    }
    std::size_t overlap_capsule(const Capsule& capsule, LayerMask mask, Contact* out, std::size_t capacity) const {
      return backend.overlap_as_given(capsule, mask, out, capacity);
    }
  };

  std::size_t counted(std::int32_t count, std::size_t room, const char* query) const {
    if (count >= 0 && static_cast<std::size_t>(count) <= room) return static_cast<std::size_t>(count);
    failed_ = query;
    return 0;
  }

  unwedge_backend calls_;
  unwedge_can_stand veto_;
  mutable const char* failed_ = nullptr;
};

}  // namespace unwedge::detail::c
