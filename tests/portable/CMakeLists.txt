add_executable(print_paths print_paths.c)
target_link_libraries(print_paths PRIVATE astar::astar)
add_dependencies(print_paths example_plugin)
target_compile_definitions(print_paths PRIVATE EXAMPLE_PLUGIN="$<TARGET_FILE:example_plugin>")

# Debian has the readers' libraries only for itself. Their headers suit any system, so the readers can be compiled.
if(ASTAR_READER_HEADERS)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/readers/*.cpp)
  add_library(compiled_readers OBJECT ${sources})
  target_include_directories(compiled_readers PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/plugins/include)
  target_include_directories(compiled_readers SYSTEM PRIVATE ${ASTAR_READER_HEADERS})
  target_compile_options(compiled_readers PRIVATE -O0)
  # libosmium brings Windows's headers, which clash with libjpeg's.
  set_source_files_properties(${PROJECT_SOURCE_DIR}/readers/osm/osm_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
