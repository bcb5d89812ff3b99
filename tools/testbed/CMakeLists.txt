find_package(CLI11 REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(OpenGL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

# All that needs no window.
add_library(testbed_model STATIC playground.cpp recording.cpp session.cpp settings_code.cpp stage.cpp)
unwedge_own_target(testbed_model)
target_include_directories(testbed_model PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(testbed_model PUBLIC lab_core lab_pictures)

add_executable(
  unwedge-testbed
  main.cpp
  window/app.cpp
  window/controls.cpp
  window/overlay.cpp
  window/readout_panel.cpp
  window/renderer.cpp
  window/run_panel.cpp
  window/settings_panel.cpp
  window/window.cpp)
unwedge_own_target(unwedge-testbed)
target_link_libraries(unwedge-testbed PRIVATE testbed_model CLI11::CLI11 PkgConfig::imgui glfw OpenGL::GL)

# Without it, Dear ImGui's own font is used.
find_file(UNWEDGE_TESTBED_FONT DejaVuSans.ttf PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF DOC "The testbed's TrueType font")
set_source_files_properties(window/window.cpp PROPERTIES COMPILE_DEFINITIONS
                                                         UNWEDGE_TESTBED_FONT="${UNWEDGE_TESTBED_FONT}")
if(NOT MSVC)
  # Optimising CLI11 triples the compile time, and it runs once.
  set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
