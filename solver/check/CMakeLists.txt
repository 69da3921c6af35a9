add_library(astar_check STATIC audit.cpp plugin_check.cpp)
target_link_libraries(astar_check PUBLIC astar_solver)
