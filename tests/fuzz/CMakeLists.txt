# A project of its own, since libFuzzer needs Clang and the readers need little of the solver. See ./run.
cmake_minimum_required(VERSION 3.22)
project(astard_fuzz LANGUAGES C CXX)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(ASTAR_SANITIZE address,undefined,fuzzer-no-link CACHE STRING "")
include(${root}/cmake/compiler.cmake)

find_package(fmt REQUIRED)
set(solver_sources fail.cpp names.cpp map/graph.cpp map/grid.cpp map/moves.cpp map/node_names.cpp)
list(TRANSFORM solver_sources PREPEND ${root}/solver/)
add_library(astar_solver STATIC ${solver_sources})
target_include_directories(astar_solver PUBLIC ${root} ${root}/plugins/include)
target_link_libraries(astar_solver PUBLIC fmt::fmt)
add_subdirectory(${root}/readers readers)

add_library(fuzz_checks STATIC checks.cpp)
target_link_libraries(fuzz_checks PUBLIC astar_readers)

foreach(name arrays dimacs grids images queries tables)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_checks)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
