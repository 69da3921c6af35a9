target_sources(astar_solver PRIVATE engine.cpp goal_distance.cpp goal_set.cpp grid_path.cpp implicit.cpp matrix_rows.cpp
               plan.cpp query.cpp reach.cpp search.cpp search_run.cpp setting.cpp smooth.cpp solver.cpp write_path.cpp)
