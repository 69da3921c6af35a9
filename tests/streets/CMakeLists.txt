find_package(ZLIB REQUIRED)
astar_add_test(streets_test SOURCES reading_test.cpp routing_test.cpp LIBRARIES astar_readers astar_reference ZLIB::ZLIB)
set_target_properties(streets_test PROPERTIES UNITY_BUILD ON)
