add_library(
  lab_pictures STATIC
  facets.cpp
  framing.cpp
  html.cpp
  level_picture.cpp
  marks.cpp
  report.cpp
  scene_picture.cpp
  scenery.cpp
  spots.cpp
  svg.cpp
  track.cpp
  traps_page.cpp
  view.cpp)
unwedge_own_target(lab_pictures)
target_link_libraries(lab_pictures PUBLIC lab_core lab_traps)
# More would double the compile time of code that mostly joins strings.
unwedge_optimise_lightly(lab_pictures)
