cmake_minimum_required(VERSION 3.22)
project(astard VERSION 0.1.0 DESCRIPTION "Exact pathfinding: a daemon, a command and a C library" LANGUAGES C CXX)

option(ASTAR_PROGRAMS "Build astard and astar, which need gRPC" ON)
option(ASTAR_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
include(cmake/compiler.cmake)

add_subdirectory(plugins)
add_subdirectory(solver)
add_subdirectory(readers)
add_subdirectory(capi)

if(ASTAR_PROGRAMS)
  find_package(fmt REQUIRED)
  add_subdirectory(proto)
  add_subdirectory(wire)
  add_subdirectory(daemon)
  add_subdirectory(clients/cli)
endif()

if(ASTAR_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(clients/c)
  include(cmake/packaging.cmake)
endif()
