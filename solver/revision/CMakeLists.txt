target_sources(astar_solver PRIVATE checked_edit.cpp derived.cpp ground.cpp live_map.cpp revision.cpp
               revision_chain.cpp)
