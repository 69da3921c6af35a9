target_sources(astar_solver PRIVATE body.cpp components.cpp graph.cpp grid.cpp jump_rows.cpp map.cpp moves.cpp
               node_names.cpp place.cpp point_tree.cpp snap.cpp)
