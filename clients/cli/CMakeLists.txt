find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

# The files of each group share heavy headers, so they are compiled together.
set(parsing arguments.cpp edit_options.cpp option_groups.cpp)
set(calls service/channel.cpp service/connection.cpp service/map_calls.cpp service/query_calls.cpp service/shape.cpp
         
          service/retry.cpp)
set(commands
    commands/batch.cpp commands/map.cpp commands/matrix.cpp commands/plugin.cpp commands/reach.cpp
    commands/solve.cpp main.cpp service/choose.cpp service/open_map.cpp)
set(drawing
    draw/animation.cpp draw/canvas.cpp draw/graph_plane.cpp draw/grid_plane.cpp draw/painter.cpp
    draw/picture.cpp draw/plane.cpp draw/scene.cpp
    draw/terminal_map.cpp)
set(output
    output/answer_writer.cpp output/batch_summary.cpp output/check_report.cpp output/geojson.cpp
    output/map_info.cpp
    output/notation.cpp output/posthoc.cpp output/verdict.cpp)
set(text text/numbers.cpp text/progress_bar.cpp text/quote.cpp text/table.cpp text/terminal.cpp)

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
set_source_files_properties(draw/canvas.cpp draw/grid_plane.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
target_link_libraries(astar PRIVATE astar_check astar_readers astar_server CLI11::CLI11
                                    nlohmann_json::nlohmann_json PNG::PNG)
add_dependencies(astar astar_plugins)
