include(${PROJECT_SOURCE_DIR}/cmake/Engines.cmake)

add_library(lab_hosts STATIC hosts.cpp)
unwedge_own_target(lab_hosts)
target_include_directories(lab_hosts PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)

# A library for each engine keeps its macros and instruction set out of the other files.
foreach(engine bullet jolt ode physx)
  if(TARGET unwedge_${engine})
    add_library(lab_hosts_${engine} STATIC ${engine}_hosts.cpp)
    unwedge_own_target(lab_hosts_${engine})
    target_include_directories(lab_hosts_${engine} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
    target_link_libraries(lab_hosts_${engine} PRIVATE unwedge_${engine})
    target_link_libraries(lab_hosts PRIVATE lab_hosts_${engine})
    string(TOUPPER ${engine} upper)
    target_compile_definitions(lab_hosts PRIVATE UNWEDGE_WITH_${upper})
  endif()
endforeach()
