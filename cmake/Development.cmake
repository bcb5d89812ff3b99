# The examples and tests. A project that only uses unwedge never reads this file.

option(UNWEDGE_BUILD_EXAMPLES "Build the lab, the benchmark and the engine examples" ON)
option(UNWEDGE_BUILD_TESTBED "Build the testbed, which needs GLFW and Dear ImGui" OFF)
option(UNWEDGE_BUILD_TESTS "Build the tests, which need Catch2" ON)
option(UNWEDGE_WERROR "Treat warnings in the examples and tests as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Where the scripts put Jolt.
list(APPEND CMAKE_PREFIX_PATH ${PROJECT_SOURCE_DIR}/.deps/jolt)
enable_testing()

# Gives one of the project's own targets the library and the strict warnings.
function(unwedge_own_target target)
  target_link_libraries(${target} PUBLIC unwedge::unwedge)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow -ffp-contract=off
                                             $<$<BOOL:${UNWEDGE_WERROR}>:-Werror>)
  endif()
endfunction()

set(parts)
if(UNWEDGE_BUILD_EXAMPLES)
  list(APPEND parts examples/lab/hosts examples/lab/pictures examples/traffic examples/lab examples/engines examples/bench)
  if(UNWEDGE_BUILD_TESTBED)
    list(APPEND parts examples/testbed)
  endif()
endif()
if(UNWEDGE_BUILD_TESTS)
  list(APPEND parts tests)
endif()
foreach(part IN LISTS parts)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()

if(UNWEDGE_BUILD_EXAMPLES)
  add_executable(quickstart examples/quickstart.cpp)
  unwedge_own_target(quickstart)
  add_test(NAME quickstart COMMAND quickstart)
endif()
