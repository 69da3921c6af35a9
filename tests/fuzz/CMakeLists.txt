# A project of its own, since libFuzzer needs Clang. See ./run.
cmake_minimum_required(VERSION 3.22)
project(astard_fuzz LANGUAGES C CXX)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(ASTAR_SANITIZE address,undefined,fuzzer-no-link CACHE STRING "")
include(${root}/cmake/compiler.cmake)

add_library(astar_plugin_header INTERFACE)
target_include_directories(astar_plugin_header INTERFACE ${root}/plugins/include)
add_subdirectory(${root}/solver solver EXCLUDE_FROM_ALL)
add_subdirectory(${root}/readers readers)

add_library(fuzz_checks STATIC checks.cpp)
target_link_libraries(fuzz_checks PUBLIC astar_readers)

foreach(name arrays dimacs grids images queries streets tables)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_checks)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
