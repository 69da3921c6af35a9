# The service goes in the .deb alone: `cmake --install` must stay inside its prefix.
set(CPACK_INSTALLED_DIRECTORIES ${CMAKE_CURRENT_LIST_DIR}/unit lib/systemd/system ${CMAKE_CURRENT_LIST_DIR}/config
                                etc/astard)
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/control/*)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
