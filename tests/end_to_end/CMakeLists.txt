set(ASTAR_GRPC_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python that has gRPC and Protobuf, for tests/end_to_end")

# It must crash as it would in a user's hands.
astar_plugin_library(astar_test_unruly unruly ${CMAKE_CURRENT_BINARY_DIR} unruly_plugin.c)
target_compile_options(astar_test_unruly PRIVATE -fno-sanitize=all)

file(GLOB protos ${PROJECT_SOURCE_DIR}/proto/astar/v1/*.proto)
add_custom_command(
  OUTPUT astar.binpb
  COMMAND ${ASTAR_PROTOC} -I ${PROJECT_SOURCE_DIR}/proto --experimental_allow_proto3_optional --include_imports
          --descriptor_set_out=astar.binpb ${protos}
  DEPENDS ${protos})
add_custom_target(end_to_end_tests ALL DEPENDS astar.binpb)
add_dependencies(end_to_end_tests astard astar astar_test_unruly)

# Adds test_TOPIC.py of the current folder as the test FOLDER_TOPIC.
function(astar_add_daemon_test topic)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  add_test(NAME ${folder}_${topic} COMMAND ${ASTAR_GRPC_PYTHON} -B -m unittest test_${topic}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set(environment ASTAR_BUILD=${PROJECT_BINARY_DIR} ASTAR_SANITIZE=${ASTAR_SANITIZE}
                  PYTHONPATH=${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set_tests_properties(${folder}_${topic} PROPERTIES ENVIRONMENT "${environment}")
endfunction()

file(GLOB topics CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
list(TRANSFORM topics REPLACE "^test_(.*)\\.py$" "\\1")
foreach(topic ${topics})
  astar_add_daemon_test(${topic})
endforeach()
