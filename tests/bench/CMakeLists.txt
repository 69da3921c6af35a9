add_executable(bench_loading EXCLUDE_FROM_ALL loading.cpp)
target_link_libraries(bench_loading PRIVATE astar_formats)
target_compile_definitions(bench_loading PRIVATE ASTAR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

find_path(BOOST_GRAPH_INCLUDE_DIR boost/graph/astar_search.hpp)
foreach(name IN ITEMS queries edits boost)
  if(name STREQUAL boost AND NOT BOOST_GRAPH_INCLUDE_DIR)
    continue()
  endif()
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_link_libraries(bench_${name} PRIVATE astar_formats)
  add_dependencies(bench_${name} astar_plugins)
endforeach()

if(ASTAR_PROGRAMS)
  add_executable(wire_bench EXCLUDE_FROM_ALL wire_bench.cpp)
  target_link_libraries(wire_bench PRIVATE astar_server astar_formats)
  target_compile_definitions(wire_bench PRIVATE ASTAR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_dependencies(wire_bench astard)
endif()

add_executable(bench_c_overhead EXCLUDE_FROM_ALL c_overhead.cpp)
target_link_libraries(bench_c_overhead PRIVATE astar_shared astar_formats)

if(ASTAR_PROGRAMS)
  astar_plugin_library(bench_chebyshev chebyshev ${CMAKE_CURRENT_BINARY_DIR}/example-plugins EXCLUDE_FROM_ALL
                       ${PROJECT_SOURCE_DIR}/plugins/examples/chebyshev.c)
  add_executable(bench_serving EXCLUDE_FROM_ALL serving.cpp)
  target_link_libraries(bench_serving PRIVATE astar_wire)
  target_compile_definitions(bench_serving PRIVATE ASTAR_DAEMON="$<TARGET_FILE:astard>"
                                                   ASTAR_EXAMPLE_PLUGINS="$<TARGET_FILE_DIR:bench_chebyshev>")
  add_dependencies(bench_serving astard bench_chebyshev)
endif()
