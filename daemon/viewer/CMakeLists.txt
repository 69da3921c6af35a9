add_library(astar_viewer STATIC bridge.cpp records.cpp viewer.cpp)
target_link_libraries(astar_viewer PUBLIC astar_http astar_server)
target_compile_options(astar_viewer PRIVATE -O1)
set_target_properties(astar_viewer PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

file(GLOB page CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
astar_embed(astar_viewer astar::daemon::viewer ${page})
