# Newer Protobuf is found only by its own configuration, and Debian's only by CMake's module.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf REQUIRED)
endif()
# Ubuntu 22.04 ships no CMake package for gRPC; every gRPC ships pkg-config files.
find_package(PkgConfig REQUIRED)
pkg_check_modules(GRPC REQUIRED IMPORTED_TARGET GLOBAL grpc++)
find_program(ASTAR_PROTOC protoc REQUIRED)
find_program(GRPC_CPP_PLUGIN grpc_cpp_plugin REQUIRED)

set(protos "")
set(generated "")
foreach(name map query result fleet search_service admin_service)
  list(APPEND protos ${CMAKE_CURRENT_SOURCE_DIR}/astar/v1/${name}.proto)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/astar/v1/${name})
  list(APPEND generated ${stem}.pb.h ${stem}.pb.cc)
  if(name MATCHES _service)
    list(APPEND generated ${stem}.grpc.pb.h ${stem}.grpc.pb.cc)
  endif()
endforeach()

add_custom_command(
  OUTPUT ${generated}
  COMMAND ${ASTAR_PROTOC} -I ${CMAKE_CURRENT_SOURCE_DIR} --cpp_out=. --grpc_out=.
          --experimental_allow_proto3_optional --plugin=protoc-gen-grpc=${GRPC_CPP_PLUGIN} ${protos}
  DEPENDS ${protos}
  COMMENT "Generating the gRPC code")

add_library(astar_proto STATIC ${generated})
target_include_directories(astar_proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(astar_proto PUBLIC PkgConfig::GRPC protobuf::libprotobuf)
target_compile_options(astar_proto PRIVATE -w -O1)
# Maps and edits are the messages with many small parts.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/astar/v1/map.pb.cc PROPERTIES COMPILE_OPTIONS -O2)
