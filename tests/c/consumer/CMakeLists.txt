# A game in C that uses an installed unwedge. The packaging stage builds it.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

find_package(unwedge 1.0 REQUIRED COMPONENTS c)
add_executable(game ../../../examples/c/quickstart.c)
target_link_libraries(game PRIVATE unwedge::c m)
