# Scenes, levels, the driver and the judge. The benchmark and the testbed use them too.
add_library(
  lab_core STATIC
  assist.cpp
  choices.cpp
  driver.cpp
  fouls.cpp
  play.cpp
  ruler.cpp
  step_log.cpp
  unity_queries.cpp
  formats/files.cpp
  formats/json_field.cpp
  formats/level_file.cpp
  formats/obj_reader.cpp
  formats/results_json.cpp
  formats/scene_reader.cpp
  formats/scene_writer.cpp
  formats/triangulate.cpp
  levels/errands.cpp
  levels/level.cpp
  levels/moves.cpp
  levels/roam.cpp
  levels/stairs.cpp
  levels/standing_places.cpp
  levels/tally.cpp
  levels/thumbs.cpp)
unwedge_own_target(lab_core)
unwedge_optimise_lightly(lab_core)
target_include_directories(lab_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(lab_core PUBLIC lab_hosts nlohmann_json::nlohmann_json PRIVATE guard_logic)

add_library(
  lab_variants STATIC
  variants/calm.cpp
  variants/dead_ends.cpp
  variants/detours.cpp
  variants/disguise.cpp
  variants/draft.cpp
  variants/fences.cpp
  variants/furniture.cpp
  variants/hands.cpp
  variants/hollows.cpp
  variants/ledges.cpp
  variants/snags.cpp
  variants/squeezes.cpp
  variants/steps.cpp
  variants/variants.cpp)
unwedge_own_target(lab_variants)
unwedge_skip_optimising(lab_variants)
target_link_libraries(lab_variants PUBLIC lab_core)

find_package(Threads REQUIRED)
add_library(
  lab_hunt STATIC
  hunt/harm.cpp
  hunt/hazards.cpp
  hunt/inputs.cpp
  hunt/record.cpp
  hunt/replay.cpp
  hunt/shrink.cpp
  hunt/trial.cpp)
unwedge_own_target(lab_hunt)
unwedge_optimise_lightly(lab_hunt)
target_link_libraries(lab_hunt PUBLIC lab_variants Threads::Threads)

add_library(
  lab_traps STATIC
  traps/attempt.cpp
  traps/escape.cpp
  traps/explorer.cpp
  traps/survey.cpp
  traps/tile_job.cpp
  traps/tiles.cpp
  traps/trap_text.cpp
  traps/way_out.cpp)
unwedge_own_target(lab_traps)
unwedge_optimise_lightly(lab_traps)
target_link_libraries(lab_traps PUBLIC lab_core Threads::Threads)

add_library(
  lab_cli STATIC
  cli/command_line.cpp
  cli/hunt_command.cpp
  cli/level_commands.cpp
  cli/moves_command.cpp
  cli/options.cpp
  cli/play_command.cpp
  cli/stairs_command.cpp
  cli/tables.cpp
  cli/traps_command.cpp
  cli/variants_command.cpp)
unwedge_own_target(lab_cli)
unwedge_skip_optimising(lab_cli)
target_link_libraries(lab_cli PUBLIC lab_bench lab_core lab_hunt lab_pictures lab_variants PRIVATE CLI11::CLI11)
if(TARGET lab_traffic)
  target_sources(lab_cli PRIVATE cli/traffic_command.cpp cli/traffic_results.cpp)
  target_link_libraries(lab_cli PUBLIC lab_traffic)
endif()

if(NOT MSVC)
  # The judge's geometry is most of what the lab itself costs.
  set_source_files_properties(ruler.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
  # These are slow to optimise, and run once.
  set_source_files_properties(formats/results_json.cpp formats/scene_writer.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

add_executable(unwedge-lab main.cpp)
unwedge_own_target(unwedge-lab)
target_link_libraries(unwedge-lab PRIVATE lab_cli)
