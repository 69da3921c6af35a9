find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

add_library(astar_solver STATIC fail.cpp names.cpp)
target_include_directories(astar_solver PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(astar_solver PUBLIC astar_plugin_header fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})

add_subdirectory(heuristic)
add_subdirectory(map)
add_subdirectory(query)
add_subdirectory(revision)
add_subdirectory(search)
add_subdirectory(space)
add_subdirectory(formats)
