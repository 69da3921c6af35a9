find_package(PkgConfig REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)

add_library(astar_http STATIC listener.cpp own_site.cpp)
target_link_libraries(astar_http PUBLIC astar_server PRIVATE PkgConfig::HTTPLIB)
target_compile_options(astar_http PRIVATE -O1)
