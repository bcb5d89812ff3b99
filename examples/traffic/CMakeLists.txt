include(${PROJECT_SOURCE_DIR}/cmake/Engines.cmake)

find_path(UNWEDGE_RECAST_INCLUDE_DIR DetourCrowd.h PATH_SUFFIXES recastnavigation)
find_library(UNWEDGE_RECAST_LIBRARY Recast)
find_library(UNWEDGE_DETOUR_LIBRARY Detour)
find_library(UNWEDGE_DETOUR_CROWD_LIBRARY DetourCrowd)
if(NOT (UNWEDGE_RECAST_INCLUDE_DIR AND UNWEDGE_RECAST_LIBRARY AND UNWEDGE_DETOUR_LIBRARY
        AND UNWEDGE_DETOUR_CROWD_LIBRARY AND TARGET unwedge_jolt))
  set(needs "`unwedge-lab traffic` and the navmesh example need Jolt and Recast, which Debian has as librecast-dev")
  if(UNWEDGE_REQUIRE_ENGINES)
    message(FATAL_ERROR "${needs}. One was not found, and UNWEDGE_REQUIRE_ENGINES is on.")
  endif()
  message(STATUS "${needs}. One was not found, so they are left out.")
  return()
endif()

# What a game with Recast and Detour already has. Nothing in it is about unwedge.
add_library(navigation STATIC navmesh.cpp path.cpp)
unwedge_own_target(navigation)
target_include_directories(navigation SYSTEM PUBLIC ${UNWEDGE_RECAST_INCLUDE_DIR})
target_link_libraries(navigation PUBLIC ${UNWEDGE_DETOUR_CROWD_LIBRARY} ${UNWEDGE_DETOUR_LIBRARY}
                                        ${UNWEDGE_RECAST_LIBRARY})

add_executable(example_navmesh_agent navmesh_agent.cpp)
unwedge_own_target(example_navmesh_agent)
unwedge_skip_optimising(example_navmesh_agent)
target_link_libraries(example_navmesh_agent PRIVATE guard_logic navigation unwedge_jolt)
add_test(NAME example_navmesh_agent COMMAND example_navmesh_agent)
