if(NOT TARGET navigation)
  return()
endif()

# A library of its own keeps Jolt's macros and instruction set out of the other files.
add_library(lab_traffic_jolt STATIC shared_world.cpp)
unwedge_own_target(lab_traffic_jolt)
unwedge_optimise_lightly(lab_traffic_jolt)
target_include_directories(lab_traffic_jolt PRIVATE ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(lab_traffic_jolt PRIVATE lab_hosts unwedge_jolt)

add_library(lab_traffic STATIC building.cpp picture.cpp recipe.cpp steering.cpp traffic.cpp)
unwedge_own_target(lab_traffic)
unwedge_optimise_lightly(lab_traffic)
target_include_directories(lab_traffic PUBLIC ${PROJECT_SOURCE_DIR}/tools ${PROJECT_SOURCE_DIR}/examples)
target_compile_definitions(lab_traffic INTERFACE UNWEDGE_WITH_TRAFFIC)
target_link_libraries(lab_traffic PUBLIC lab_core PRIVATE lab_pictures lab_traffic_jolt navigation)
