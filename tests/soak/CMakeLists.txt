set(ASTAR_GRPC_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python that has gRPC and Protobuf, for tests/soak")

# It must crash as it would in a user's hands.
astar_plugin_library(astar_test_unruly unruly ${CMAKE_CURRENT_BINARY_DIR} unruly_plugin.c)
target_compile_options(astar_test_unruly PRIVATE -fno-sanitize=all)

file(GLOB protos ${PROJECT_SOURCE_DIR}/proto/astar/v1/*.proto)
add_custom_command(
  OUTPUT astar.binpb
  COMMAND ${ASTAR_PROTOC} -I ${PROJECT_SOURCE_DIR}/proto --experimental_allow_proto3_optional --include_imports
          --descriptor_set_out=astar.binpb ${protos}
  DEPENDS ${protos})
add_custom_target(soak_tests ALL DEPENDS astar.binpb)
add_dependencies(soak_tests astard astar astar_test_unruly)

foreach(topic access connections containment lifecycle load memory reload stalls)
  add_test(NAME soak_${topic} COMMAND ${ASTAR_GRPC_PYTHON} -B -m unittest test_${topic}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(soak_${topic} PROPERTIES ENVIRONMENT
                                                "ASTAR_BUILD=${PROJECT_BINARY_DIR};ASTAR_SANITIZE=${ASTAR_SANITIZE}")
endforeach()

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
