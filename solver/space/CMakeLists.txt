target_sources(astar_solver PRIVATE state_table.cpp useful_moves.cpp)
