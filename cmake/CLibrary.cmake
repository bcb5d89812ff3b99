# The C interface, compiled: unwedge::c is a shared library, and unwedge::c_static a static one. Without
# UNWEDGE_BUILD_C, they are built only for the examples and tests that link them.

add_library(unwedge_c_objects OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/bindings/c/unwedge.cpp)
target_link_libraries(unwedge_c_objects PRIVATE unwedge::unwedge)
target_compile_definitions(unwedge_c_objects PRIVATE UNWEDGE_C_EXPORT)
set_target_properties(unwedge_c_objects PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                                   VISIBILITY_INLINES_HIDDEN ON)
if(NOT MSVC)
  # Fused multiply-adds would give other bits on other processors.
  target_compile_options(unwedge_c_objects PRIVATE -ffp-contract=off)
endif()

add_library(unwedge_c SHARED $<TARGET_OBJECTS:unwedge_c_objects>)
add_library(unwedge_c_static STATIC $<TARGET_OBJECTS:unwedge_c_objects>)
foreach(name c c_static)
  add_library(unwedge::${name} ALIAS unwedge_${name})
  target_include_directories(unwedge_${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  set_target_properties(unwedge_${name} PROPERTIES EXPORT_NAME ${name} LINKER_LANGUAGE CXX)
  if(NOT UNWEDGE_BUILD_C)
    set_target_properties(unwedge_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endforeach()

# Hidden visibility does not reach the standard library's templates.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  target_link_options(unwedge_c PRIVATE "LINKER:--version-script=${PROJECT_SOURCE_DIR}/bindings/c/exports.map")
elseif(APPLE)
  target_link_options(unwedge_c PRIVATE "LINKER:-exported_symbol,_unwedge_*")
endif()
