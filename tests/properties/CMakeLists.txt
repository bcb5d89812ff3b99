find_package(Threads REQUIRED)

function(add_harness_part name)
  add_library(${name} OBJECT ${ARGN})
  unwedge_own_target(${name})
  # The lab's plain headers give the virtual backend and the scenes' choices.
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/tools/lab)
endfunction()

add_harness_part(property_guard harness/guard_under_test.cpp)
add_harness_part(property_trials harness/trials.cpp)
add_harness_part(property_audit harness/audit.cpp harness/abuse.cpp)
add_harness_part(property_cases safety_test.cpp bad_input_test.cpp lying_backend_test.cpp repeatability_test.cpp)
target_link_libraries(property_cases PRIVATE unwedge_catch)
unwedge_optimise_lightly(property_cases)
target_compile_definitions(property_cases PRIVATE UNWEDGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set(harness property_trials property_audit property_cases)

unwedge_add_test(property_tests SOURCES $<TARGET_OBJECTS:property_guard> LIBRARIES ${harness})

if(NOT MSVC)
  # The same tests on a guard built as many games are. Its object comes first, so that the linker keeps its copy of
  # each inline function.
  add_harness_part(property_fast_guard harness/guard_under_test.cpp)
  target_compile_options(property_fast_guard PRIVATE -ffast-math -Wno-overriding-t-option)
  set_target_properties(property_fast_guard PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  unwedge_add_test(fast_math_tests SOURCES $<TARGET_OBJECTS:property_fast_guard> LIBRARIES ${harness})
  target_link_options(fast_math_tests PRIVATE -ffast-math)

  # A program of its own, since a replaced operator new hides some errors from AddressSanitizer.
  unwedge_add_test(allocation_tests SOURCES allocation_test.cpp LIBRARIES property_guard property_trials)
endif()

unwedge_add_test(assert_tests SOURCES assert_test.cpp LIBRARIES property_trials)

if(TARGET lab_core)
  unwedge_add_test(mock_scene_tests SOURCES scenes_test.cpp LIBRARIES property_guard lab_core OPTIMISED)
endif()

foreach(program crowd replay)
  add_executable(mock_${program} ${program}.cpp)
  unwedge_own_target(mock_${program})
  unwedge_optimise_lightly(mock_${program})
  target_link_libraries(mock_${program} PRIVATE property_guard property_trials Threads::Threads)
endforeach()
add_test(NAME mock_crowd COMMAND mock_crowd)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS replay.hash)
file(STRINGS replay.hash pinned_hash)
add_test(NAME mock_replay COMMAND mock_replay ${pinned_hash})

# scripts/fuzz links this one; here it is only kept compiling.
add_harness_part(property_fuzz_entry fuzz.cpp)
unwedge_skip_optimising(property_fuzz_entry)
