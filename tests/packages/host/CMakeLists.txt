# Another project, which fetches astard and must stay as it was.
cmake_minimum_required(VERSION 3.22)
project(host LANGUAGES C CXX)

function(describe_settings result)
  get_directory_property(text COMPILE_OPTIONS)
  foreach(setting BUILD_TYPE C_FLAGS CXX_FLAGS C_STANDARD CXX_STANDARD POSITION_INDEPENDENT_CODE
      EXPORT_COMPILE_COMMANDS RUNTIME_OUTPUT_DIRECTORY LIBRARY_OUTPUT_DIRECTORY ARCHIVE_OUTPUT_DIRECTORY)
    string(APPEND text " ${setting}=${CMAKE_${setting}}")
  endforeach()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

foreach(package gRPC Protobuf GTest fmt ZLIB PNG JPEG yaml-cpp)
  set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
endforeach()

describe_settings(before)
include(FetchContent)
set(ASTAR_READERS OFF)
FetchContent_Declare(astard GIT_REPOSITORY ${REPOSITORY} GIT_TAG HEAD)
FetchContent_MakeAvailable(astard)
describe_settings(after)
if(NOT after STREQUAL before)
  message(FATAL_ERROR "astard changed the host's settings from ${before} to ${after}")
endif()

add_executable(host host.c)
target_link_libraries(host PRIVATE astar::static)
