file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(astar_api STATIC ${sources})
target_link_libraries(astar_api PUBLIC astar_http PRIVATE astar_json astar_readers)
target_compile_definitions(astar_api PRIVATE ASTAR_VERSION="${PROJECT_VERSION}")
target_compile_options(astar_api PRIVATE -O1)
set_target_properties(astar_api PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

file(GLOB protos CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/astar/v1/*.proto)
add_custom_command(
  OUTPUT protos.binpb
  COMMAND ${ASTAR_PROTOC} -I ${PROJECT_SOURCE_DIR}/proto --experimental_allow_proto3_optional --include_imports
          --include_source_info --descriptor_set_out=protos.binpb ${protos}
  DEPENDS ${protos})
astar_embed(astar_api astar::daemon::api ${CMAKE_CURRENT_SOURCE_DIR}/openapi.json
            ${CMAKE_CURRENT_BINARY_DIR}/protos.binpb)
