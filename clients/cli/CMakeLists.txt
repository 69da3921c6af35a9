find_package(CLI11 REQUIRED)
find_package(PNG REQUIRED)

# The files of each group share heavy headers, so they are compiled together.
set(parsing arguments.cpp edit_options.cpp option_groups.cpp)
set(calls service/channel.cpp service/connection.cpp service/map_calls.cpp service/query_calls.cpp service/shape.cpp)
file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp main.cpp service/choose.cpp service/open_map.cpp)
file(GLOB drawing CONFIGURE_DEPENDS draw/*.cpp)
file(GLOB output CONFIGURE_DEPENDS output/*.cpp)
file(GLOB text CONFIGURE_DEPENDS text/*.cpp)

add_executable(astar)
foreach(group parsing calls commands drawing output text)
  target_sources(astar PRIVATE ${${group}})
  set_source_files_properties(${${group}} PROPERTIES UNITY_GROUP ${group})
endforeach()
set_target_properties(astar PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_compile_definitions(astar PRIVATE ASTAR_VERSION="${PROJECT_VERSION}")
# Its time goes to the solver and to libraries, and more optimisation would only slow the build.
target_compile_options(astar PRIVATE $<$<CONFIG:Release>:-O1>)
# These go through every pixel.
set_source_files_properties(draw/canvas.cpp draw/grid_plane.cpp draw/hex_plane.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
target_link_libraries(astar PRIVATE astar_check astar_json astar_readers astar_server CLI11::CLI11 PNG::PNG)
add_dependencies(astar astar_plugins)
