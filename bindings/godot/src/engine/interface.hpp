// The functions of Godot's C interface that the addon uses. All of them exist in Godot 4.4.
#pragma once

#include <gdextension_interface.h>

#include <type_traits>

namespace gd {

struct Interface {
  GDExtensionClassLibraryPtr library = nullptr;
  GDExtensionInterfaceStringNameNewWithLatin1Chars new_name = nullptr;
  GDExtensionInterfaceStringNewWithUtf8Chars new_string = nullptr;
  GDExtensionInterfaceStringToUtf8Chars string_to_utf8 = nullptr;
  GDExtensionInterfaceVariantGetPtrConstructor constructor_of = nullptr;
  GDExtensionInterfaceVariantGetPtrDestructor destructor_of = nullptr;
  GDExtensionInterfaceVariantGetPtrBuiltinMethod builtin_method = nullptr;
  GDExtensionInterfaceGetVariantFromTypeConstructor variant_from_type = nullptr;
  GDExtensionInterfaceGetVariantToTypeConstructor variant_to_type = nullptr;
  GDExtensionInterfaceVariantDestroy destroy_variant = nullptr;
  GDExtensionInterfaceArrayOperatorIndex array_element = nullptr;
  GDExtensionInterfaceDictionaryOperatorIndex dictionary_value = nullptr;
  GDExtensionInterfaceClassdbGetMethodBind find_method = nullptr;
  GDExtensionInterfaceObjectMethodBindPtrcall call_method = nullptr;
  GDExtensionInterfaceClassdbConstructObject construct_object = nullptr;
  GDExtensionInterfaceGlobalGetSingleton singleton = nullptr;
  GDExtensionInterfaceObjectGetInstanceFromId object_from_id = nullptr;
  GDExtensionInterfaceObjectGetInstanceId id_of_object = nullptr;
  GDExtensionInterfaceObjectSetInstance set_instance = nullptr;
  GDExtensionInterfaceClassdbRegisterExtensionClass4 register_class = nullptr;
  GDExtensionInterfaceClassdbRegisterExtensionClassMethod register_method = nullptr;
  GDExtensionInterfaceClassdbUnregisterExtensionClass unregister_class = nullptr;
};

inline Interface c_api;

/// Returns false if this Godot lacks one of them.
inline bool load_interface(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
  bool complete = true;
  const auto load = [&](auto& function, const char* name) {
    function = reinterpret_cast<std::remove_reference_t<decltype(function)>>(find(name));
    complete = complete && function != nullptr;
  };
  c_api.library = library;
  load(c_api.new_name, "string_name_new_with_latin1_chars");
  load(c_api.new_string, "string_new_with_utf8_chars");
  load(c_api.string_to_utf8, "string_to_utf8_chars");
  load(c_api.constructor_of, "variant_get_ptr_constructor");
  load(c_api.destructor_of, "variant_get_ptr_destructor");
  load(c_api.builtin_method, "variant_get_ptr_builtin_method");
  load(c_api.variant_from_type, "get_variant_from_type_constructor");
  load(c_api.variant_to_type, "get_variant_to_type_constructor");
  load(c_api.destroy_variant, "variant_destroy");
  load(c_api.array_element, "array_operator_index");
  load(c_api.dictionary_value, "dictionary_operator_index");
  load(c_api.find_method, "classdb_get_method_bind");
  load(c_api.call_method, "object_method_bind_ptrcall");
  load(c_api.construct_object, "classdb_construct_object");
  load(c_api.singleton, "global_get_singleton");
  load(c_api.object_from_id, "object_get_instance_from_id");
  load(c_api.id_of_object, "object_get_instance_id");
  load(c_api.set_instance, "object_set_instance");
  load(c_api.register_class, "classdb_register_extension_class4");
  load(c_api.register_method, "classdb_register_extension_class_method");
  load(c_api.unregister_class, "classdb_unregister_extension_class");
  return complete;
}

}  // namespace gd
