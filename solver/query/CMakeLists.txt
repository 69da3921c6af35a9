target_sources(astar_solver PRIVATE engine.cpp flood.cpp goal_distance.cpp goal_set.cpp grid_path.cpp implicit.cpp plan.cpp
               query.cpp search.cpp search_run.cpp setting.cpp smooth.cpp solver.cpp write_path.cpp)
