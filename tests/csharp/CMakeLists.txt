# The C# binding on Mono, against the shared library.
option(UNWEDGE_REQUIRE_MONO "Fail if Mono is missing" OFF)
find_program(UNWEDGE_MCS mcs)
find_program(UNWEDGE_MONO mono)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return() # Mono cannot load a library that needs a sanitizer's runtime.
elseif(NOT UNWEDGE_MCS OR NOT UNWEDGE_MONO)
  if(UNWEDGE_REQUIRE_MONO)
    message(FATAL_ERROR "UNWEDGE_REQUIRE_MONO is on, but CMake did not find Mono (Debian: mono-mcs, mono-runtime).")
  endif()
  message(STATUS "unwedge: skipping the C# tests, as CMake did not find Mono (Debian: mono-mcs, mono-runtime)")
  return()
endif()

add_executable(record_run record_run.cpp)
unwedge_own_target(record_run)
target_include_directories(record_run PRIVATE ..)
target_link_libraries(record_run PRIVATE guard_logic)

file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/bindings/csharp/*.cs *.cs)
# Mono looks for a native library beside the program.
set(program $<TARGET_FILE_DIR:unwedge_c>/csharp_tests.exe)
add_custom_command(
  OUTPUT built.stamp
  COMMAND ${UNWEDGE_MCS} -langversion:7.2 -unsafe -optimize -warnaserror -out:${program} ${sources}
  COMMAND ${CMAKE_COMMAND} -E touch built.stamp
  DEPENDS ${sources}
  COMMENT "Building the C# tests"
  VERBATIM)
add_custom_target(csharp_tests ALL DEPENDS built.stamp)
add_dependencies(csharp_tests unwedge_c record_run)

add_test(NAME csharp_recording COMMAND record_run run.bin)
add_test(NAME csharp_tests COMMAND ${UNWEDGE_MONO} ${program} run.bin)
set_tests_properties(csharp_recording PROPERTIES FIXTURES_SETUP recorded_run)
set_tests_properties(csharp_tests PROPERTIES FIXTURES_REQUIRED recorded_run)

# Only its grammar: there is no Unity here to compile it against.
add_test(NAME unity_component_parses COMMAND ${UNWEDGE_MCS} --parse UnwedgeCharacter.cs Samples~/Crevice/CreviceSample.cs
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/bindings/unity)
