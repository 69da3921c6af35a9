# Only Beast's parser is used, which is all in headers.
find_package(Boost 1.74 CONFIG REQUIRED)

add_library(astar_http STATIC exchange.cpp forms.cpp listener.cpp stream.cpp)
target_link_libraries(astar_http PUBLIC astar_server PRIVATE astar_json astar_readers Boost::headers)
target_compile_options(astar_http PRIVATE -O1)
set_target_properties(astar_http PROPERTIES UNITY_BUILD ON)
