cmake_minimum_required(VERSION 3.22)
project(astard VERSION 0.1.0 DESCRIPTION "Exact pathfinding: a daemon, a command and a C library" LANGUAGES C CXX)

include(CMakeDependentOption)
option(ASTAR_READERS "Read and write map files, which needs six libraries; the programs and tests need this" ON)
cmake_dependent_option(ASTAR_PROGRAMS "Build astard and astar, which need gRPC" ${PROJECT_IS_TOP_LEVEL} ASTAR_READERS OFF)
cmake_dependent_option(ASTAR_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} ASTAR_READERS OFF)

include(GNUInstallDirs)
include(cmake/compiler.cmake)

add_subdirectory(plugins)
add_subdirectory(solver)
if(ASTAR_READERS)
  add_subdirectory(readers)
endif()
add_subdirectory(capi)

if(ASTAR_PROGRAMS)
  find_package(fmt REQUIRED)
  add_subdirectory(proto)
  add_subdirectory(wire)
  add_subdirectory(json)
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
elseif(NOT ASTAR_PROGRAMS AND NOT ASTAR_TESTS)
  # A host project builds only the library that it links, and installs nothing of ours.
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
