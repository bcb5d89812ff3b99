// Reads a caller's structs, which may be from an older header and so shorter than ours.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <glm/vec3.hpp>
#include <type_traits>
#include <unwedge/c/detail/errors.hpp>
#include <unwedge/version.hpp>

namespace unwedge::detail::c {

/// The size in the first release: the least that a caller can have. These never change.
template <class Struct>
inline constexpr std::size_t first_size = 0;
template <>
inline constexpr std::size_t first_size<unwedge_hit> = 56;
template <>
inline constexpr std::size_t first_size<unwedge_contact> = 56;
template <>
inline constexpr std::size_t first_size<unwedge_backend> = sizeof(void*) == 8 ? 48 : 28;
template <>
inline constexpr std::size_t first_size<unwedge_input> = sizeof(void*) == 8 ? 96 : 92;
template <>
inline constexpr std::size_t first_size<unwedge_output> = 88;
template <>
inline constexpr std::size_t first_size<unwedge_move_input> = sizeof(void*) == 8 ? 168 : 164;
template <>
inline constexpr std::size_t first_size<unwedge_move> = sizeof(void*) == 8 ? 280 : 276;
template <>
inline constexpr std::size_t first_size<unwedge_motor> = 512;
template <>
inline constexpr std::size_t first_size<unwedge_settings> = 1024;
template <>
inline constexpr std::size_t first_size<unwedge_state> = 512;
template <>
inline constexpr std::size_t first_size<unwedge_setup_check> = 512;
template <>
inline constexpr std::size_t first_size<unwedge_unstuck> = 512;
template <>
inline constexpr std::size_t first_size<unwedge_finding> = 32 + 2 * sizeof(void*);
template <>
inline constexpr std::size_t first_size<unwedge_fixture> = sizeof(void*) == 8 ? 80 : 44;

template <class Struct>
unwedge_result check_size(std::uint32_t size, const char* name, const char* field) {
  static_assert(first_size<Struct> > 0 && first_size<Struct> <= sizeof(Struct));
  // Not our own alignment, which a later field may raise above the caller's.
  if (size >= first_size<Struct> && size <= sizeof(Struct) && size % sizeof(std::uint32_t) == 0) return UNWEDGE_OK;
  return fail(UNWEDGE_ERROR_SIZE,
              {name, field, " is wrong: set it with sizeof, and use a library that is as new as the header"});
}

template <class Struct>
unwedge_result check_struct(const Struct* given, const char* name) {
  return given == nullptr ? fail_null(name) : check_size<Struct>(given->size, name, ".size");
}

/// The bytes that a checked size stands for: a constant until the struct grows, which makes copies cheap.
template <class Struct>
std::size_t bytes_of(std::uint32_t size) {
  return first_size<Struct> == sizeof(Struct) ? sizeof(Struct) : size;
}

/// The fields that the caller lacks are zero.
template <class Struct>
Struct widened(const void* given, std::uint32_t size) {
  Struct whole{};
  std::memcpy(&whole, given, bytes_of<Struct>(size));
  return whole;
}

/// Writes as many bytes as the caller has.
template <class Struct>
void narrow(const Struct& whole, void* to, std::uint32_t size) {
  std::memcpy(to, &whole, bytes_of<Struct>(size));
}

/// Marks opaque bytes as holding a `Value` of this version. Never zero, which marks fresh ones.
template <class Value>
inline constexpr std::uint32_t stamp_of = (UNWEDGE_VERSION * 4096U + std::uint32_t{sizeof(Value)}) ^ 0x80000000U;

template <class Value, class Opaque>
void store(const Value& value, Opaque& opaque) {
  // GLM_FORCE_CTOR_INIT spells out a vector's plain copy before GLM 1.0, so it no longer counts as trivial.
  static_assert(std::is_trivially_copyable_v<Value> ||
                (!std::is_trivially_copyable_v<glm::vec3> && std::is_trivially_destructible_v<Value>));
  static_assert(offsetof(Opaque, bytes) + sizeof(Value) <= first_size<Opaque>, "compiled callers have no more room");
  opaque.stamp = stamp_of<Value>;
  std::memcpy(opaque.bytes, &value, sizeof value);
}

/// Copies out what is stored. Fresh bytes leave `value` as it is.
template <class Value, class Opaque>
unwedge_result load(const Opaque* opaque, const char* name, Value& value) {
  if (const unwedge_result error = check_struct(opaque, name); error != UNWEDGE_OK) return error;
  if (opaque->stamp == 0) return UNWEDGE_OK;
  if (opaque->stamp != stamp_of<Value>) {
    return fail(UNWEDGE_ERROR_BYTES, {name, " was not started as zeros, or is from another version of the library"});
  }
  std::memcpy(static_cast<void*>(&value), opaque->bytes, sizeof value);
  return UNWEDGE_OK;
}

}  // namespace unwedge::detail::c
