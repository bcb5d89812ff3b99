include(${PROJECT_SOURCE_DIR}/cmake/Engines.cmake)

add_library(lab_bench STATIC bench.cpp c_cost.cpp report.cpp roam_cost.cpp)
unwedge_own_target(lab_bench)
target_include_directories(lab_bench PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(lab_bench PUBLIC lab_core PRIVATE guard_logic unwedge::c_static)

if(TARGET unwedge_jolt)
  add_library(lab_bench_jolt STATIC allocations.cpp crowd_cost.cpp)
  unwedge_own_target(lab_bench_jolt)
  # GCC warns of a replaced operator new that it can see into.
  set_target_properties(lab_bench_jolt PROPERTIES UNITY_BUILD OFF)
  target_include_directories(lab_bench_jolt PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(lab_bench_jolt PUBLIC lab_core PRIVATE guard_logic unwedge_jolt)
  target_link_libraries(lab_bench PRIVATE lab_bench_jolt)
  target_compile_definitions(lab_bench PRIVATE UNWEDGE_WITH_JOLT)
endif()
