# The tests themselves need Node.js and browsers, so `./run test viewer` runs them and CTest does not.
add_library(viewer_slow_plugin MODULE slow_plugin.c)
target_link_libraries(viewer_slow_plugin PRIVATE astar_plugin_header)
set_target_properties(viewer_slow_plugin PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/plugins)
