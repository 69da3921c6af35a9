find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

add_library(astar_solver STATIC fail.cpp names.cpp)
target_include_directories(astar_solver PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(astar_solver PUBLIC astar_plugin_header fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})

add_subdirectory(map)
add_subdirectory(formats)
