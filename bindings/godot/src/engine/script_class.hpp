// Makes a C++ class callable from GDScript, and starts an extension that has one such class.
#pragma once

#include <tuple>
#include <utility>

#include "engine/classes.hpp"

namespace gd {

/// Registers `T` as a RefCounted. Its methods take and give `bool`, `Int`, `double`, `Vec3`, `Transform`, `Rid`,
/// `Object` and `std::string`, and may take a `Variant`.
template <class T>
class ScriptClass {
 public:
  explicit ScriptClass(const char* name) : name_(name) {
    const Name parent("RefCounted");
    GDExtensionClassCreationInfo4 info{};
    info.is_exposed = 1;
    info.class_userdata = const_cast<char*>(name);
    info.create_instance_func = [](void* class_name, GDExtensionBool) {
      const Name type(static_cast<const char*>(class_name));
      Object object = Ref::construct("RefCounted");
      c_api.set_instance(object, &type, new T);
      return object;
    };
    info.free_instance_func = [](void*, void* self) { delete static_cast<T*>(self); };
    c_api.register_class(c_api.library, &name_, &parent, &info);
  }

  template <auto method>
  void add(const char* text) {
    constexpr std::uint32_t any_type = 1U << 17U;  // PROPERTY_USAGE_NIL_IS_VARIANT
    Name name(text);
    Name nothing("");
    String no_hint;
    GDExtensionPropertyInfo result{GDEXTENSION_VARIANT_TYPE_NIL, &nothing, &nothing, 0, &no_hint, any_type};
    GDExtensionClassMethodInfo info{};
    info.name = &name;
    info.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG;
    info.has_return_value = 1;
    info.return_value_info = &result;
    info.call_func = [](void*, void* self, const GDExtensionConstVariantPtr* arguments, Int count, void* out,
                        GDExtensionCallError* error) {
      call<method>(decltype(signature_of(method)){}, *static_cast<T*>(self), arguments, count,
                   *static_cast<Variant*>(out), *error);
    };
    c_api.register_method(c_api.library, &name_, &info);
  }

 private:
  template <class Parameter>
  static decltype(auto) argument(GDExtensionConstVariantPtr pointer) {
    using Value = std::decay_t<Parameter>;
    const auto& variant = *static_cast<const Variant*>(pointer);
    if constexpr (std::is_same_v<Value, Variant>) {
      return variant;
    } else if constexpr (std::is_same_v<Value, std::string>) {
      String string;
      variant.read(string);
      return string.text();
    } else {
      return variant.as<Value>();
    }
  }

  template <class... Parameters, std::size_t... index>
  static auto read_all([[maybe_unused]] const GDExtensionConstVariantPtr* arguments, std::index_sequence<index...>) {
    return std::tuple<decltype(argument<Parameters>(nullptr))...>(argument<Parameters>(arguments[index])...);
  }

  /// The type of a member function, without its class and whether it is const.
  template <class Result, class... Parameters>
  static auto signature_of(Result (T::*)(Parameters...)) -> Result (*)(Parameters...);
  template <class Result, class... Parameters>
  static auto signature_of(Result (T::*)(Parameters...) const) -> Result (*)(Parameters...);

  template <auto method, class Result, class... Parameters>
  static void call(Result (*)(Parameters...), T& self, const GDExtensionConstVariantPtr* arguments, Int count,
                   Variant& out, GDExtensionCallError& error) {
    constexpr auto arity = static_cast<std::int32_t>(sizeof...(Parameters));
    error = {count < arity ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS : GDEXTENSION_CALL_OK, 0, arity};
    if (count < arity) return;
    const auto values =
        std::tuple_cat(std::tie(self), read_all<Parameters...>(arguments, std::index_sequence_for<Parameters...>()));
    if constexpr (std::is_void_v<Result>) {
      std::apply(method, values);
    } else if constexpr (std::is_same_v<Result, std::string>) {
      out.set(String(std::apply(method, values).c_str()));
    } else {
      out.set(std::apply(method, values));
    }
  }

  Name name_;
};

/// The body of an extension's entry point. `T` has a static `name`, and a static `add_methods(ScriptClass<T>&)`. In a
/// Godot that lacks one of the methods in `Classes`, the class is left out, so that scripts can do without it.
template <class T>
GDExtensionBool start_extension(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                                GDExtensionInitialization& initialization) {
  initialization.minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE;
  initialization.initialize = [](void*, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    loaded_classes.emplace();
    if (!has_every_method) return;
    ScriptClass<T> script_class(T::name);
    T::add_methods(script_class);
  };
  initialization.deinitialize = [](void*, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    const Name name(T::name);
    if (has_every_method) c_api.unregister_class(c_api.library, &name);
    loaded_classes.reset();
  };
  return load_interface(find, library) ? 1 : 0;
}

}  // namespace gd

#ifdef _WIN32
#define UNWEDGE_GODOT_ENTRY extern "C" __declspec(dllexport)
#else
#define UNWEDGE_GODOT_ENTRY extern "C" __attribute__((visibility("default")))
#endif
