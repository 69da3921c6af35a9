file(GLOB page CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
set(embed ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
add_custom_command(
  OUTPUT page.cpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${page}" -DOUTPUT=page.cpp -P ${embed}
  DEPENDS ${page} ${embed}
  VERBATIM)

add_library(astar_viewer STATIC bridge.cpp dropped_files.cpp records.cpp viewer.cpp page.cpp)
target_link_libraries(astar_viewer PUBLIC astar_http astar_server PRIVATE astar_readers)
target_compile_options(astar_viewer PRIVATE -O1)
set_target_properties(astar_viewer PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# clang-tidy reads the unity file before a build has written this.
set_source_files_properties(page.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
