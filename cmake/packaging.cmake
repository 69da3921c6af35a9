# What `cmake --install` adds to the library and the plugins, and the .deb that `cpack` makes of it all.

if(ASTAR_PROGRAMS)
  install(TARGETS astard astar)
  include(daemon/systemd/package.cmake)
endif()

# The examples keep their places, so that the manual's paths and links hold in the installed copy.
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs examples TYPE DOC)
install(DIRECTORY clients/c DESTINATION ${CMAKE_INSTALL_DOCDIR}/clients)
install(DIRECTORY plugins/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}/plugins PATTERN target EXCLUDE)
install(DIRECTORY proto/astar DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} FILES_MATCHING PATTERN *.proto)
install(DIRECTORY proto/astar DESTINATION ${CMAKE_INSTALL_DOCDIR}/proto FILES_MATCHING PATTERN *.proto)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The astard project")
set(CPACK_PACKAGE_DESCRIPTION
  "An A* solver for grids and graphs, served over gRPC and as a C library,\nwith heuristics as plugins.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS pkg-config)
# What the static library links against.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libpng-dev, libjpeg-dev, libyaml-cpp-dev, libcsv-dev, zlib1g-dev, libtiff-dev, libexpat1-dev, libzstd-dev, libbz2-dev")
include(CPack)
