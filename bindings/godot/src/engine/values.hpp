// Godot's built-in types, laid out as its single-precision builds have them.
#pragma once

#include <array>
#include <cstdint>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>
#include <string>

#include "engine/interface.hpp"

namespace gd {

using Int = std::int64_t;
using Object = GDExtensionObjectPtr;
using Vec3 = glm::vec3;

struct Rid {
  std::uint64_t id = 0;

  bool operator==(Rid other) const { return id == other.id; }
};

struct Transform {
  glm::mat3 rows{1.0F};  ///< Godot stores rows where GLM has columns.
  Vec3 origin{0.0F};

  Vec3 axis(int index) const { return {rows[0][index], rows[1][index], rows[2][index]}; }
  Transform operator*(const Transform& local) const { return {local.rows * rows, local.origin * rows + origin}; }
};

/// A value whose memory Godot owns. It starts as zeros, which Godot accepts as the target of a call's result.
template <GDExtensionVariantType type>
class Owned {
 public:
  Owned() = default;
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() {
    static const GDExtensionPtrDestructor destroy = c_api.destructor_of(type);
    if (words_ != decltype(words_){}) destroy(this);
  }

 protected:
  void construct_empty() { c_api.constructor_of(type, 0)(this, nullptr); }
  Int count() const;

 private:
  std::array<void*, 2> words_{};
};

struct Name : Owned<GDEXTENSION_VARIANT_TYPE_STRING_NAME> {
  explicit Name(const char* text) { c_api.new_name(this, text, 0); }
};

template <GDExtensionVariantType type>
Int Owned<type>::count() const {
  static const GDExtensionPtrBuiltInMethod size = [] {
    const Name name("size");
    return c_api.builtin_method(type, &name, 3173160232);
  }();
  Int result = 0;
  size(const_cast<Owned*>(this), nullptr, &result, 0);
  return result;
}

struct String : Owned<GDEXTENSION_VARIANT_TYPE_STRING> {
  String() = default;
  explicit String(const char* text) { c_api.new_string(this, text); }

  std::string text() const {
    std::string bytes(static_cast<std::size_t>(c_api.string_to_utf8(this, nullptr, 0)), ' ');
    c_api.string_to_utf8(this, bytes.data(), static_cast<Int>(bytes.size()));
    return bytes;
  }
};

class Array;
class Dictionary;

template <class T>
constexpr GDExtensionVariantType variant_type() {
  if (std::is_same_v<T, bool>) return GDEXTENSION_VARIANT_TYPE_BOOL;
  if (std::is_same_v<T, Int>) return GDEXTENSION_VARIANT_TYPE_INT;
  if (std::is_same_v<T, double>) return GDEXTENSION_VARIANT_TYPE_FLOAT;
  if (std::is_same_v<T, String>) return GDEXTENSION_VARIANT_TYPE_STRING;
  if (std::is_same_v<T, Vec3>) return GDEXTENSION_VARIANT_TYPE_VECTOR3;
  if (std::is_same_v<T, Transform>) return GDEXTENSION_VARIANT_TYPE_TRANSFORM3D;
  if (std::is_same_v<T, Rid>) return GDEXTENSION_VARIANT_TYPE_RID;
  if (std::is_same_v<T, Object>) return GDEXTENSION_VARIANT_TYPE_OBJECT;
  if (std::is_same_v<T, Array>) return GDEXTENSION_VARIANT_TYPE_ARRAY;
  if (std::is_same_v<T, Dictionary>) return GDEXTENSION_VARIANT_TYPE_DICTIONARY;
  return GDEXTENSION_VARIANT_TYPE_NIL;
}

/// It starts as null.
class Variant {
 public:
  Variant() = default;
  template <class T>
  explicit Variant(const T& value) {
    set(value);
  }
  Variant(const Variant&) = delete;
  Variant& operator=(const Variant&) = delete;
  ~Variant() { c_api.destroy_variant(this); }

  template <class T>
  void set(const T& value) {
    static_assert(variant_type<T>() != GDEXTENSION_VARIANT_TYPE_NIL);
    static const GDExtensionVariantFromTypeConstructorFunc convert = c_api.variant_from_type(variant_type<T>());
    c_api.destroy_variant(this);
    convert(this, const_cast<void*>(static_cast<const void*>(&value)));
  }

  /// `value` must own nothing yet.
  template <class T>
  void read(T& value) const {
    static_assert(variant_type<T>() != GDEXTENSION_VARIANT_TYPE_NIL);
    static const GDExtensionTypeFromVariantConstructorFunc convert = c_api.variant_to_type(variant_type<T>());
    convert(static_cast<void*>(&value), const_cast<Variant*>(this));
  }

  template <class T>
  T as() const {
    T value{};
    read(value);
    return value;
  }
  float as_float() const { return static_cast<float>(as<double>()); }

 private:
  [[maybe_unused]] std::array<std::uint64_t, 3> words_{};
};

class Array : public Owned<GDEXTENSION_VARIANT_TYPE_ARRAY> {
 public:
  Array() = default;
  /// Full of nulls.
  explicit Array(std::size_t size) {
    construct_empty();
    resize(size);
  }

  void resize(std::size_t size) {
    static const GDExtensionPtrBuiltInMethod method = [] {
      const Name name("resize");
      return c_api.builtin_method(GDEXTENSION_VARIANT_TYPE_ARRAY, &name, 848867239);
    }();
    const Int wanted = static_cast<Int>(size);
    const std::array<const void*, 1> arguments{&wanted};
    Int error = 0;
    method(this, arguments.data(), &error, 1);
  }

  std::size_t size() const { return static_cast<std::size_t>(count()); }
  Variant& operator[](std::size_t index) {
    return *static_cast<Variant*>(c_api.array_element(this, static_cast<Int>(index)));
  }
};

class Dictionary : public Owned<GDEXTENSION_VARIANT_TYPE_DICTIONARY> {
 public:
  Dictionary() = default;
  explicit Dictionary(const Variant& variant) { variant.read(*this); }

  using Owned::construct_empty;
  bool empty() const { return count() == 0; }
  Variant& operator[](const Variant& key) { return *static_cast<Variant*>(c_api.dictionary_value(this, &key)); }
};

}  // namespace gd
