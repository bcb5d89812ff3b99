include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/unwedge)
set(any_processor ARCH_INDEPENDENT)
if(UNWEDGE_BUILD_C)
  set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/unwedge)
  set(any_processor "")
  install(TARGETS unwedge_c unwedge_c_static EXPORT unwedgeCTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT unwedgeCTargets NAMESPACE unwedge:: DESTINATION ${package_dir})
  install(DIRECTORY bindings/csharp bindings/unity DESTINATION ${CMAKE_INSTALL_DATADIR}/unwedge)
endif()
write_basic_package_version_file(unwedgeConfigVersion.cmake COMPATIBILITY SameMajorVersion ${any_processor})

install(DIRECTORY include/unwedge DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS unwedge EXPORT unwedgeTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT unwedgeTargets NAMESPACE unwedge:: DESTINATION ${package_dir})
install(FILES cmake/unwedgeConfig.cmake cmake/unwedgeGlm.cmake cmake/unwedge.natvis
              ${PROJECT_BINARY_DIR}/unwedgeConfigVersion.cmake DESTINATION ${package_dir})

# A path from the file's own folder lets the install be moved.
# GLM is not required there, as few installs of it have such a file.
set(pc_includedir ${CMAKE_INSTALL_INCLUDEDIR})
if(NOT IS_ABSOLUTE ${pc_includedir})
  file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  string(PREPEND pc_includedir "\${pcfiledir}/")
endif()
configure_file(cmake/unwedge.pc.in unwedge.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/unwedge.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
else()
  # CMAKE_INSTALL_DOCDIR is the parent project's, and may hold a LICENSE of its own.
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/unwedge)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ ZIP)
  set(CPACK_PACKAGE_FILE_NAME unwedge-${PROJECT_VERSION})
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "/[.]deps/" "${PROJECT_SOURCE_DIR}/build[^/]*/")
  include(CPack)
endif()
