target_sources(astar_solver PRIVATE broken_promise.cpp bucket_ring.cpp frontier.cpp label_memory.cpp
               workspace.cpp)
