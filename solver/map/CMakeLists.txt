target_sources(astar_solver PRIVATE graph.cpp grid.cpp map.cpp moves.cpp node_names.cpp)
