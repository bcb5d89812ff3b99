// Checks a caller's structs, and keeps C++ values in the opaque ones.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <glm/vec3.hpp>
#include <type_traits>
#include <unwedge/c/detail/errors.hpp>
#include <unwedge/version.hpp>

namespace unwedge::detail::c {

template <class Struct>
unwedge_result check_size(std::uint32_t size, const char* name, const char* field) {
  if (size == sizeof(Struct)) return UNWEDGE_OK;
  return fail(UNWEDGE_ERROR_SIZE,
              {name, field, " is wrong: set it with sizeof, and compile with this library's header"});
}

template <class Struct>
unwedge_result check_struct(const Struct* given, const char* name) {
  return given == nullptr ? fail_null(name) : check_size<Struct>(given->size, name, ".size");
}

/// Marks opaque bytes as holding a `Value` of this version. Never zero, which marks fresh ones.
template <class Value>
inline constexpr std::uint32_t stamp_of = (UNWEDGE_VERSION * 4096U + std::uint32_t{sizeof(Value)}) ^ 0x80000000U;

template <class Value, class Opaque>
void store(const Value& value, Opaque& opaque) {
  // GLM_FORCE_CTOR_INIT spells out a vector's plain copy before GLM 1.0, so it no longer counts as trivial.
  static_assert(std::is_trivially_copyable_v<Value> ||
                (!std::is_trivially_copyable_v<glm::vec3> && std::is_trivially_destructible_v<Value>));
  static_assert(sizeof(Value) <= sizeof opaque.bytes);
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
