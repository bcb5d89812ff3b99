unwedge_add_test(
  lab_tests
  SOURCES command_line_test.cpp
          fouls_test.cpp
          judge_test.cpp
          level_file_test.cpp
          measurements_test.cpp
          moves_test.cpp
          scene_file_test.cpp
          variants_test.cpp
  LIBRARIES lab_cli)
if(TARGET lab_traffic)
  target_sources(lab_tests PRIVATE traffic_test.cpp)
endif()

# The guard itself, in every engine of this build.
unwedge_add_test(guard_on_rubble SOURCES guard_on_rubble_test.cpp LIBRARIES lab_core)
unwedge_add_test(guard_parts SOURCES parts_test.cpp LIBRARIES lab_core)
add_test(NAME guard_in_scenes COMMAND unwedge-lab play ${PROJECT_SOURCE_DIR}/examples/scenes --assist guard)
