find_package(nlohmann_json REQUIRED)

# What the command prints with --json, and the daemon replies over HTTP.
add_library(astar_json STATIC answers.cpp catalogue.cpp fleet.cpp geojson.cpp node_writer.cpp text.cpp)
target_link_libraries(astar_json PUBLIC astar_wire nlohmann_json::nlohmann_json PRIVATE astar_readers)
target_compile_options(astar_json PRIVATE $<$<CONFIG:Release>:-O2>)
set_target_properties(astar_json PROPERTIES UNITY_BUILD ON)
