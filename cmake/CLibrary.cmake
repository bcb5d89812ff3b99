# The C interface, compiled: unwedge::c is a shared library, and unwedge::c_static a static one. Without
# UNWEDGE_BUILD_C, they are built only for the examples and tests that link them.

# Each compiles the sources itself, as the shared library's objects would make a game export their functions.
set(c_sources ${PROJECT_SOURCE_DIR}/bindings/c/unwedge.cpp ${PROJECT_SOURCE_DIR}/bindings/c/conformance.cpp)
add_library(unwedge_c SHARED ${c_sources})
add_library(unwedge_c_static STATIC ${c_sources})
target_compile_definitions(unwedge_c PRIVATE UNWEDGE_C_EXPORT)
# The kit runs once, and takes long to optimise.
set_source_files_properties(${PROJECT_SOURCE_DIR}/bindings/c/conformance.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)

foreach(name c c_static)
  add_library(unwedge::${name} ALIAS unwedge_${name})
  target_include_directories(unwedge_${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  set_target_properties(unwedge_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
                                                   CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # Not by linking, which would make a game in C need GLM.
  target_include_directories(unwedge_${name} PRIVATE $<TARGET_PROPERTY:unwedge,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_definitions(unwedge_${name} PRIVATE $<TARGET_PROPERTY:unwedge,INTERFACE_COMPILE_DEFINITIONS>)
  target_compile_features(unwedge_${name} PRIVATE cxx_std_17)
  # Fused multiply-adds would give other bits on other processors.
  target_compile_options(unwedge_${name} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-ffp-contract=off>)
  if(NOT UNWEDGE_BUILD_C)
    set_target_properties(unwedge_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endforeach()

# Hidden visibility does not reach the standard library's templates.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  target_link_options(unwedge_c PRIVATE "LINKER:--version-script=${PROJECT_SOURCE_DIR}/bindings/c/exports.map")
elseif(APPLE)
  target_link_options(unwedge_c PRIVATE "LINKER:-exported_symbol,_unwedge_*")
elseif(MINGW)
  # The name that it has from MSVC, and no runtime DLL beside it.
  set_target_properties(unwedge_c PROPERTIES PREFIX "")
  target_link_options(unwedge_c PRIVATE -static)
endif()
