# The native library of the Godot addon. scripts/godot-addon builds it for Linux and Windows.
cmake_minimum_required(VERSION 3.21...3.31)
project(unwedge_godot LANGUAGES CXX)

find_path(GDEXTENSION_INCLUDE_DIR gdextension_interface.h REQUIRED NO_CMAKE_FIND_ROOT_PATH
          DOC "The folder in which `godot --headless --dump-gdextension-interface` was run")
option(UNWEDGE_WERROR "Treat warnings as errors" OFF)
option(UNWEDGE_GODOT_TESTS "Also build the library that runs the conformance kit inside Godot" OFF)

add_subdirectory(../.. unwedge)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_EXTENSIONS OFF)

add_library(godot_backend STATIC src/backend.cpp src/collider.cpp src/space_queries.cpp)
target_include_directories(godot_backend PUBLIC src)
target_include_directories(godot_backend SYSTEM PUBLIC ${GDEXTENSION_INCLUDE_DIR})
target_link_libraries(godot_backend PUBLIC unwedge::unwedge)
if(NOT MSVC)
  target_compile_options(godot_backend PUBLIC -Wall -Wextra -Wpedantic -Wconversion -Wshadow -ffp-contract=off
                                              $<$<BOOL:${UNWEDGE_WERROR}>:-Werror>)
endif()
# A game must not need the compiler's own libraries.
if(MINGW)
  target_link_options(godot_backend INTERFACE -static)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(godot_backend INTERFACE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL LINKER:--gc-sections)
endif()

add_library(unwedge_godot MODULE src/character.cpp src/character_body.cpp src/extension.cpp)
target_link_libraries(unwedge_godot PRIVATE godot_backend)
set_target_properties(unwedge_godot PROPERTIES PREFIX "")

if(UNWEDGE_GODOT_TESTS)
  add_library(unwedge_conformance MODULE ../../tests/godot/conformance.cpp)
  target_link_libraries(unwedge_conformance PRIVATE godot_backend)
  set_target_properties(unwedge_conformance PROPERTIES PREFIX "")
endif()
