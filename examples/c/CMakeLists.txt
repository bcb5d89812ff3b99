include(CheckLanguage)
check_language(C)
if(NOT CMAKE_C_COMPILER)
  message(STATUS "unwedge: skipping the quick start in C, as CMake found no C compiler")
  return()
endif()
enable_language(C)

add_executable(quickstart_c quickstart.c)
target_link_libraries(quickstart_c PRIVATE unwedge::c_static)
# The C++ linker brings the runtime of any sanitizer that the library was built with.
set_target_properties(quickstart_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
if(NOT MSVC)
  target_link_libraries(quickstart_c PRIVATE m)
  target_compile_options(quickstart_c PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes
                                              $<$<BOOL:${UNWEDGE_WERROR}>:-Werror>)
endif()
add_test(NAME quickstart_c COMMAND quickstart_c)
