astar_add_daemon_test(load)

add_library(request_fuzzing OBJECT fuzz_requests.cpp)
target_link_libraries(request_fuzzing PUBLIC astar_server)
target_compile_definitions(request_fuzzing PRIVATE ASTAR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(request_fuzzing PRIVATE -O0)
add_dependencies(request_fuzzing astar_plugins)

add_executable(requests_test fuzz_replay.cpp)
target_link_libraries(requests_test PRIVATE request_fuzzing)
add_test(NAME requests_test COMMAND requests_test)

if(ASTAR_SANITIZE MATCHES fuzzer)
  add_executable(fuzz_requests $<TARGET_OBJECTS:request_fuzzing>)
  target_link_libraries(fuzz_requests PRIVATE astar_server)
  target_link_options(fuzz_requests PRIVATE -fsanitize=fuzzer)
endif()
