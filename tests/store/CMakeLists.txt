astar_add_test(store_threads_test SOURCES threads_test.cpp LIBRARIES astar_store)

astar_add_test(
  store_test
  SOURCES changes_test.cpp file_test.cpp indexes_test.cpp kill_test.cpp memory_test.cpp replicas_test.cpp
  # The store comes first, since it calls stored_form.cpp in the server.
  LIBRARIES astar_store_location astar_store astar_server astar_readers)
set_target_properties(store_test PROPERTIES UNITY_BUILD ON)
target_compile_definitions(store_test PRIVATE ASTAR_DAEMON="$<TARGET_FILE:astard>")
add_dependencies(store_test astard)
