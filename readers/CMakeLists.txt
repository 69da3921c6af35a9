find_package(fmt REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(EXPAT REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(BZip2 REQUIRED)
find_path(OSMIUM_INCLUDE_DIR osmium/version.hpp REQUIRED)
find_path(PROTOZERO_INCLUDE_DIR protozero/version.hpp REQUIRED)
find_package(yaml-cpp REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

add_library(astar_readers STATIC
  # What all formats stand on.
  byte_source.cpp columns.cpp foreign_formats.cpp format.cpp input.cpp load_options.cpp python_dict.cpp
  read_map.cpp table.cpp table_numbers.cpp text.cpp
  # Grids.
  cell_rows.cpp class_recorder.cpp esri_raster.cpp grid_title.cpp legend.cpp matrix.cpp maze_cases.cpp moving_ai.cpp
  spaced_maze.cpp text_grid.cpp
  # Images.
  bmp.cpp image.cpp jpeg.cpp netpbm.cpp png.cpp ros.cpp
  # Graphs.
  adjacency.cpp dimacs.cpp directions.cpp edge_rows.cpp edge_table.cpp name_list.cpp node_file.cpp
  # Either, and queries.
  matrix_market.cpp npy.cpp number_array.cpp query_file.cpp saved_map.cpp weights_file.cpp write_map.cpp)
# Files that other tools write in XML, JSON and TIFF.
target_sources(astar_readers PRIVATE geojson.cpp geotiff.cpp geotiff_keys.cpp graphml.cpp json_file.cpp tiff_file.cpp write_geotiff.cpp xml.cpp)
target_sources(astar_readers PRIVATE tiled/document.cpp tiled/layer_data.cpp tiled/layers.cpp tiled/stacks.cpp tiled/tiled_map.cpp
               tiled/tilesets.cpp)
set_target_properties(astar_readers PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
target_include_directories(astar_readers SYSTEM PRIVATE ${CSV_INCLUDE_DIR} ${ZSTD_INCLUDE_DIR})
set(yaml yaml-cpp::yaml-cpp)
if(NOT TARGET ${yaml})
  set(yaml yaml-cpp) # before version 0.8
endif()
target_link_libraries(astar_readers PUBLIC astar_solver fmt::fmt PRIVATE ZLIB::ZLIB PNG::PNG JPEG::JPEG ${CSV_LIBRARY} ${yaml}
                      TIFF::TIFF EXPAT::EXPAT ${ZSTD_LIBRARY} nlohmann_json::nlohmann_json)

# Streets. One file has all of libosmium's headers, and is compiled by itself.
target_sources(astar_readers PRIVATE osm/osm_file.cpp osm/profile.cpp osm/restrictions.cpp osm/street_reader.cpp osm/tag_rules.cpp
               speeds_file.cpp wkt.cpp)
set_source_files_properties(osm/osm_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(astar_readers SYSTEM PRIVATE ${OSMIUM_INCLUDE_DIR} ${PROTOZERO_INCLUDE_DIR})
target_link_libraries(astar_readers PRIVATE BZip2::BZip2)
include(${CMAKE_CURRENT_SOURCE_DIR}/../cmake/embed.cmake)
file(GLOB profiles CONFIGURE_DEPENDS osm/profiles/*.yaml)
astar_embed(astar_readers astar::formats::osm ${profiles})

# For those who link the static C library.
set(files ${CSV_LIBRARY} ${BZIP2_LIBRARIES} ${TIFF_LIBRARIES} ${EXPAT_LIBRARIES} ${ZSTD_LIBRARY})
foreach(library fmt::fmt PNG::PNG JPEG::JPEG ${yaml} ZLIB::ZLIB)
  get_target_property(file ${library} IMPORTED_IMPLIB_RELEASE)
  if(NOT file)
    get_target_property(file ${library} LOCATION_RELEASE)
  endif()
  list(APPEND files ${file})
endforeach()
set(ASTAR_READER_LIBRARY_FILES ${files} PARENT_SCOPE)
