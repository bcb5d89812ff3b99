include(${PROJECT_SOURCE_DIR}/cmake/Engines.cmake)

# Each example checks its own result, and says so in its exit code.
function(unwedge_engine_example name engine)
  if(TARGET unwedge_${engine})
    add_executable(example_${name} ${name}.cpp)
    unwedge_own_target(example_${name})
    target_link_libraries(example_${name} PRIVATE unwedge_${engine})
    add_test(NAME example_${name} COMMAND example_${name})
  endif()
endfunction()

unwedge_engine_example(bullet_loop bullet)
unwedge_engine_example(jolt_loop jolt)
unwedge_engine_example(jolt_crowd jolt)
unwedge_engine_example(ode_loop ode)
unwedge_engine_example(physx_loop physx)
