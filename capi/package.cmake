# How other builds find the library: CMake and pkg-config files for the build tree and for an installed prefix.

include(CMakePackageConfigHelpers)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/astar)
install(TARGETS astar_shared astar_static EXPORT astar INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES include/astar.h ${PROJECT_SOURCE_DIR}/plugins/include/astar_plugin.h TYPE INCLUDE)
install(EXPORT astar NAMESPACE astar:: FILE astar-config.cmake DESTINATION ${cmake_folder})
export(EXPORT astar NAMESPACE astar:: FILE ${PROJECT_BINARY_DIR}/lib/cmake/astar/astar-config.cmake)
set(version_file ${PROJECT_BINARY_DIR}/lib/cmake/astar/astar-config-version.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY SameMajorVersion)
install(FILES ${version_file} DESTINATION ${cmake_folder})

# Paths start from the .pc file's own folder, so that the prefix can move.
function(astar_write_pkg_config folder cflags)
  set(name astar)
  set(libs "-L\${libdir} -lastar")
  configure_file(astar.pc.in ${folder}/${name}.pc @ONLY)
  set(name astar-static)
  get_target_property(archive astar_static OUTPUT_NAME)
  list(TRANSFORM ASTAR_STATIC_FOLDERS PREPEND -L)
  list(TRANSFORM ASTAR_STATIC_NEEDS PREPEND -l)
  string(JOIN " " libs "\${libdir}/${CMAKE_STATIC_LIBRARY_PREFIX}${archive}${CMAKE_STATIC_LIBRARY_SUFFIX}"
    ${ASTAR_STATIC_FOLDERS} ${ASTAR_STATIC_NEEDS})
  configure_file(astar.pc.in ${folder}/${name}.pc @ONLY)
endfunction()

astar_write_pkg_config(${PROJECT_BINARY_DIR}/lib/pkgconfig
  "-I\"${CMAKE_CURRENT_SOURCE_DIR}/include\" -I\"${PROJECT_SOURCE_DIR}/plugins/include\"")
file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
astar_write_pkg_config(${CMAKE_CURRENT_BINARY_DIR}/pkgconfig "-I\${libdir}/${lib_to_include}")
install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/pkgconfig TYPE LIB)
