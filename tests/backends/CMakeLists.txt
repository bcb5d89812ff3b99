include(${PROJECT_SOURCE_DIR}/cmake/Engines.cmake)
find_package(Threads REQUIRED)

unwedge_add_test(backend_tests SOURCES conformance_test.cpp contact_buffer_test.cpp faces_from_casts_test.cpp sweep_from_overlaps_test.cpp
                 untrue_contacts_test.cpp LIBRARIES guard_logic)

foreach(engine bullet jolt ode physx)
  if(TARGET unwedge_${engine})
    unwedge_add_test(${engine}_backend_tests SOURCES ${engine}_test.cpp
                     LIBRARIES guard_logic unwedge_${engine} lab_hosts Threads::Threads)
  endif()
endforeach()

if(TARGET unwedge_bullet OR TARGET unwedge_jolt OR TARGET unwedge_ode OR TARGET unwedge_physx)
  unwedge_add_test(host_tests SOURCES hosts_test.cpp hosts_against_mock_test.cpp LIBRARIES lab_hosts)
endif()

if(TARGET unwedge_jolt)
  # Jolt's other configurations, which the installed library was not built for.
  add_library(jolt_variants_compile OBJECT jolt_renderer_compiles.cpp jolt_doubles_compile.cpp)
  unwedge_own_target(jolt_variants_compile)
  unwedge_skip_optimising(jolt_variants_compile)
  target_link_libraries(jolt_variants_compile PRIVATE unwedge_jolt)
  target_compile_definitions(jolt_variants_compile PRIVATE JPH_DEBUG_RENDERER JPH_DOUBLE_PRECISION)

  unwedge_add_test(bench_tests SOURCES allocations_test.cpp bench_test.cpp
                   LIBRARIES guard_logic lab_bench lab_bench_jolt unwedge_jolt)
endif()

if(TARGET unwedge_bullet)
  add_library(bullet_doubles_compile OBJECT bullet_doubles_compile.cpp)
  unwedge_own_target(bullet_doubles_compile)
  unwedge_skip_optimising(bullet_doubles_compile)
  target_link_libraries(bullet_doubles_compile PRIVATE unwedge_bullet)
  target_compile_definitions(bullet_doubles_compile PRIVATE BT_USE_DOUBLE_PRECISION)
endif()

if(TARGET unwedge_physx)
  add_executable(unity_queries_on_physx unity_queries_on_physx.cpp)
  unwedge_own_target(unity_queries_on_physx)
  target_link_libraries(unity_queries_on_physx PRIVATE lab_variants unwedge_physx)
  add_test(NAME unity_queries_on_physx COMMAND unity_queries_on_physx ${PROJECT_SOURCE_DIR}/examples/scenes)
endif()
