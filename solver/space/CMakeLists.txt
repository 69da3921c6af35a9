target_sources(astar_solver PRIVATE useful_moves.cpp)
