find_package(GTest REQUIRED)

# Adds a GoogleTest program as one CTest test: astar_add_test(name SOURCES ... LIBRARIES ...).
function(astar_add_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES} GTest::gmock GTest::gtest_main)
  # Test bodies take longer to optimise than to run.
  target_compile_options(${name} PRIVATE -O0)
  target_compile_definitions(${name} PRIVATE ASTAR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_test(NAME ${name} COMMAND ${name})
endfunction()

add_subdirectory(solver)
add_subdirectory(index)
add_subdirectory(readers)
add_subdirectory(capi)
add_subdirectory(bench)
if(ASTAR_PROGRAMS)
  add_subdirectory(daemon)
  add_subdirectory(store)
  add_subdirectory(cli)
  add_subdirectory(viewer)
  add_subdirectory(end_to_end)
  add_subdirectory(soak)
endif()

# pip builds this. The target is for clang-tidy, which needs a compile command.
find_package(Python3 QUIET COMPONENTS Interpreter Development.Module)
if(Python3_FOUND)
  add_library(python_bulk OBJECT EXCLUDE_FROM_ALL ../clients/python/bulk.cpp)
  target_include_directories(python_bulk PRIVATE ../capi/include)
  target_link_libraries(python_bulk PRIVATE Python3::Module)
endif()
