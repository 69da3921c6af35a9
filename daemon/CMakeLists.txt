find_package(CLI11 REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(prometheus-cpp REQUIRED)
find_package(spdlog REQUIRED)
find_library(DEFLATE deflate REQUIRED)

# All that is concurrent. It links no gRPC, so that ThreadSanitizer can check it.
add_library(astar_scheduling STATIC pool/job.cpp pool/reorder_buffer.cpp pool/parallel.cpp pool/work_pool.cpp)
target_link_libraries(astar_scheduling PUBLIC astar_solver fmt::fmt)

# gRPC's standard services.
set(standard_protos server/health.proto server/reflection.proto server/reflection_alpha.proto)
set(generated "")
foreach(name health reflection reflection_alpha)
  list(APPEND generated ${name}.pb.cc ${name}.pb.h ${name}.grpc.pb.cc ${name}.grpc.pb.h)
endforeach()
add_custom_command(
  OUTPUT ${generated}
  COMMAND ${ASTAR_PROTOC} -I ${CMAKE_CURRENT_SOURCE_DIR}/server --cpp_out=. --grpc_out=.
          --plugin=protoc-gen-grpc=${GRPC_CPP_PLUGIN} health.proto reflection.proto reflection_alpha.proto
  DEPENDS ${standard_protos})
add_library(astar_standard_proto STATIC ${generated})
target_include_directories(astar_standard_proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(astar_standard_proto PUBLIC astar_proto)
target_compile_options(astar_standard_proto PRIVATE -w -O0)

add_subdirectory(store)

file(GLOB server CONFIGURE_DEPENDS net/*.cpp security/*.cpp server/*.cpp service/*.cpp)
add_library(astar_server STATIC ${server} plugins/catalogue.cpp plugins/library_copy.cpp plugins/worker.cpp
            plugins/worker_process.cpp store/stored_form.cpp)
target_link_libraries(astar_server PUBLIC astar_store astar_wire OpenSSL::SSL
                      PRIVATE astar_readers astar_standard_proto astar_scheduling ${DEFLATE})

# gRPC's and Protobuf's headers take longer to compile than the code that uses them.
set_target_properties(astar_scheduling astar_server PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
add_subdirectory(http)
add_subdirectory(api)
add_subdirectory(viewer)

file(GLOB program CONFIGURE_DEPENDS program/*.cpp metrics/*.cpp)
add_executable(astard ${program} plugins/hang_watch.cpp)
list(FILTER program EXCLUDE REGEX "/allocator\\.cpp$") # it has a definition of its own, below
set_source_files_properties(${program} PROPERTIES UNITY_GROUP program)
# It is on the path of every estimate in a worker.
set_source_files_properties(plugins/hang_watch.cpp PROPERTIES COMPILE_OPTIONS "-O2;-ftls-model=local-exec")
set_target_properties(astard PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_compile_definitions(astard PRIVATE ASTAR_VERSION="${PROJECT_VERSION}")
target_compile_options(astard PRIVATE -O1)
target_link_libraries(astard PRIVATE astar_server astar_store_location CLI11::CLI11 spdlog::spdlog)
target_link_libraries(astard PRIVATE astar_api astar_viewer prometheus-cpp::core)
add_dependencies(astard astar_plugins)

# A sanitizer brings its own allocator.
if(NOT ASTAR_SANITIZE)
  pkg_check_modules(JEMALLOC REQUIRED IMPORTED_TARGET jemalloc)
  set_source_files_properties(program/allocator.cpp PROPERTIES COMPILE_DEFINITIONS ASTAR_JEMALLOC)
  target_link_libraries(astard PRIVATE PkgConfig::JEMALLOC)
endif()

# Where the manual's link to it leads in the installed copy.
install(FILES deploy/haproxy.cfg deploy/haproxy-tls.cfg DESTINATION ${CMAKE_INSTALL_DOCDIR}/daemon/deploy)
