astar_add_test(daemon_threads_test SOURCES pool_test.cpp parallel_test.cpp LIBRARIES astar_scheduling)

astar_plugin_library(astar_test_slow slow ${CMAKE_CURRENT_BINARY_DIR}/plugins slow_plugin.cpp)

astar_add_test(
  daemon_test
  SOURCES batch_test.cpp flood_test.cpp limits_test.cpp maps_test.cpp search_test.cpp wire_test.cpp
  LIBRARIES astar_server astar_readers)
target_compile_definitions(daemon_test PRIVATE ASTAR_SLOW_PLUGIN_DIR="$<TARGET_FILE_DIR:astar_test_slow>")
add_dependencies(daemon_test astar_plugins astar_test_slow)

set_target_properties(daemon_threads_test daemon_test PROPERTIES UNITY_BUILD ON)

add_test(NAME astard_program COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/program_test.sh $<TARGET_FILE:astard>)
