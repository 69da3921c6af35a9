find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(yaml-cpp REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

add_library(astar_readers STATIC
  byte_source.cpp cell_rows.cpp columns.cpp dimacs.cpp edge_table.cpp format.cpp input.cpp legend.cpp
  load_options.cpp maze_cases.cpp moving_ai.cpp name_list.cpp node_file.cpp pgm.cpp png.cpp query_file.cpp
  read_map.cpp ros.cpp saved_map.cpp table.cpp table_numbers.cpp text.cpp text_grid.cpp write_map.cpp)
set_target_properties(astar_readers PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
target_include_directories(astar_readers SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
# yaml-cpp's target gained its namespace in version 0.8.
target_link_libraries(astar_readers PUBLIC astar_solver PRIVATE ZLIB::ZLIB PNG::PNG ${CSV_LIBRARY}
  $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
