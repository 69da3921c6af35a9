find_package(ZLIB REQUIRED)
find_package(JPEG REQUIRED)

astar_add_test(readers_test
  SOURCES graph_test.cpp grid_test.cpp image_test.cpp input_test.cpp published_test.cpp query_test.cpp
          raster_test.cpp table_test.cpp write_test.cpp
  LIBRARIES astar_readers ZLIB::ZLIB JPEG::JPEG)
set_target_properties(readers_test PROPERTIES UNITY_BUILD ON)

find_package(TIFF REQUIRED)
astar_add_test(foreign_readers_test SOURCES geotiff_test.cpp network_test.cpp tiled_test.cpp
  LIBRARIES astar_readers ZLIB::ZLIB TIFF::TIFF ${ZSTD_LIBRARY})
set_target_properties(foreign_readers_test PROPERTIES UNITY_BUILD ON)
