find_package(Catch2 REQUIRED)
message(STATUS "unwedge: testing with Catch2 ${Catch2_VERSION}")

if(Catch2_VERSION_MAJOR GREATER_EQUAL 3)
  add_library(unwedge_catch INTERFACE)
  target_link_libraries(unwedge_catch INTERFACE Catch2::Catch2WithMain)
else()
  add_library(unwedge_catch STATIC support/catch_main.cpp)
  target_link_libraries(unwedge_catch PUBLIC Catch2::Catch2)
  # Optimising the test runner would triple its compile time and gain nothing.
  target_compile_options(unwedge_catch PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
  set_target_properties(unwedge_catch PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()
# Test cases gain nothing from more, and take far longer to compile.
target_compile_options(unwedge_catch INTERFACE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-O1>)
target_include_directories(unwedge_catch INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(unwedge_catch INTERFACE UNWEDGE_CATCH_VERSION=${Catch2_VERSION_MAJOR})

# unwedge_add_test(name SOURCES file... [LIBRARIES target...])
# A Catch2 executable and a ctest test, both called `name`. Its sources include "support/catch.hpp", and find the
# checkout at UNWEDGE_SOURCE_DIR.
function(unwedge_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  unwedge_own_target(${name})
  target_link_libraries(${name} PRIVATE unwedge_catch ${arg_LIBRARIES})
  target_compile_definitions(${name} PRIVATE UNWEDGE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_test(NAME ${name} COMMAND ${name})
endfunction()

foreach(part core testing)
  file(GLOB sources CONFIGURE_DEPENDS ${part}/*.cpp)
  if(sources)
    unwedge_add_test(${part}_tests SOURCES ${sources})
  endif()
endforeach()

set(parts properties)
if(UNWEDGE_BUILD_EXAMPLES)
  list(APPEND parts backends lab pictures)
  if(UNWEDGE_BUILD_TESTBED)
    list(APPEND parts testbed)
  endif()
endif()
foreach(part IN LISTS parts)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()

find_package(Python3 3.10 COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME sync_samples COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/scripts/test_sync_samples.py)
  # A sanitizer cannot start under a cap on memory.
  if(TARGET unwedge-lab AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    add_test(NAME memory_cap COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/lab/test_memory_cap.py
                                     $<TARGET_FILE:unwedge-lab>)
  endif()
endif()
