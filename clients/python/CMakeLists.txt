# The parts of the wheel that are generated: the extension module and the gRPC descriptors. pip runs this.
cmake_minimum_required(VERSION 3.22)
project(astard_python LANGUAGES NONE)

# A source distribution carries the library's source and the descriptors. A checkout makes the latter.
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/PKG-INFO)
  set(root ${CMAKE_CURRENT_SOURCE_DIR}/source)
  set(descriptors ${root}/astar.binpb)
else()
  cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
  set(descriptors ${CMAKE_CURRENT_BINARY_DIR}/astar.binpb)
  # Descriptors, unlike generated modules, work with whichever version of Protobuf the user has.
  file(GLOB protos ${root}/proto/astar/v1/*.proto)
  execute_process(COMMAND ${Python_EXECUTABLE} -m grpc_tools.protoc -I${root}/proto --include_imports
                          --descriptor_set_out=${descriptors} ${protos} COMMAND_ERROR_IS_FATAL ANY)
endif()
if(SKBUILD_STATE STREQUAL sdist)
  file(COPY ${descriptors} DESTINATION ${root}/build)
  return()
endif()

enable_language(C CXX)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
find_package(nanobind CONFIG REQUIRED)

# -Dastar_DIR=BUILD/lib/cmake/astar reuses a library that is already built.
if(astar_DIR)
  find_package(astar REQUIRED)
else()
  add_subdirectory(${root} astar)
endif()

nanobind_add_module(_native STABLE_ABI FREE_THREADED NOMINSIZE NB_SUPPRESS_WARNINGS
  native/arguments.cpp native/edits.cpp native/fleet.cpp native/maps.cpp native/module.cpp native/queries.cpp)
target_compile_features(_native PRIVATE cxx_std_20)
target_link_libraries(_native PRIVATE astar::static)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)
endif()

install(TARGETS _native DESTINATION astard COMPONENT python)
install(FILES ${descriptors} DESTINATION astard COMPONENT python)

# nanobind is compiled in, and with it robin-map, whose licence is the comment at the top of its header.
set(licences ${SKBUILD_METADATA_DIR}/licenses)
file(GLOB nanobind_licence ${nanobind_DIR}/../../nanobind-*.dist-info/licenses/LICENSE)
install(FILES ${root}/LICENSE DESTINATION ${licences} COMPONENT python)
install(FILES ${nanobind_licence} DESTINATION ${licences}/nanobind COMPONENT python)
install(FILES ${nanobind_DIR}/../ext/robin_map/include/tsl/robin_map.h DESTINATION ${licences}/robin-map COMPONENT python)
