unwedge_add_test(
  lab_tests
  SOURCES command_line_test.cpp
          fouls_test.cpp
          hunt_test.cpp
          judge_test.cpp
          level_file_test.cpp
          measurements_test.cpp
          moves_test.cpp
          scene_file_test.cpp
          traps_test.cpp
          variants_test.cpp
  LIBRARIES lab_cli)
if(TARGET lab_traffic)
  target_sources(lab_tests PRIVATE traffic_test.cpp)
endif()

# The guard itself, in every engine of this build.
unwedge_add_test(guard_on_rubble SOURCES guard_on_rubble_test.cpp LIBRARIES lab_core)
set_tests_properties(guard_on_rubble PROPERTIES COST 100) # The longest starts first.
unwedge_add_test(guard_parts SOURCES parts_test.cpp LIBRARIES lab_variants)
unwedge_add_test(guard_in_scenes SOURCES guard_in_scenes_test.cpp LIBRARIES lab_variants)
if(TARGET unwedge_jolt)
  target_compile_definitions(guard_in_scenes PRIVATE UNWEDGE_WITH_JOLT)
endif()
unwedge_add_test(guard_on_stairs SOURCES guard_on_stairs_test.cpp LIBRARIES lab_core)
if(TARGET lab_traffic)
  unwedge_add_test(guard_in_traffic SOURCES crowd_test.cpp guard_in_traffic_test.cpp LIBRARIES lab_traffic)
endif()
