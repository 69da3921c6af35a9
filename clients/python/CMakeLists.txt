# The parts of the wheel that are generated: the extension module and the gRPC descriptors. pip runs this.
cmake_minimum_required(VERSION 3.22)
project(astard_python LANGUAGES C CXX)

cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.SABIModule)
find_package(nanobind CONFIG REQUIRED)

# -Dastar_DIR=BUILD/lib/cmake/astar reuses a library that is already built.
if(astar_DIR)
  find_package(astar REQUIRED)
else()
  add_subdirectory(${root} astar)
endif()

nanobind_add_module(_native STABLE_ABI FREE_THREADED NOMINSIZE NB_SUPPRESS_WARNINGS
  native/arguments.cpp native/edits.cpp native/maps.cpp native/module.cpp native/queries.cpp)
target_compile_features(_native PRIVATE cxx_std_20)
target_link_libraries(_native PRIVATE astar::static)
target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)

# Descriptors, unlike generated modules, work with whichever version of Protobuf the user has.
file(GLOB protos CONFIGURE_DEPENDS ${root}/proto/astar/v1/*.proto)
add_custom_command(OUTPUT astar.binpb
  COMMAND Python::Interpreter -m grpc_tools.protoc -I${root}/proto --include_imports
          --descriptor_set_out=astar.binpb ${protos}
  DEPENDS ${protos})
add_custom_target(descriptors DEPENDS astar.binpb)

install(TARGETS _native DESTINATION astard COMPONENT python)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/astar.binpb ${root}/LICENSE DESTINATION astard COMPONENT python)
