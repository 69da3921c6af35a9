target_sources(astar_solver PRIVATE
  access_lists.cpp bends.cpp budget.cpp climb.cpp detours.cpp graph_index.cpp grid_index.cpp
  hierarchy.cpp index.cpp path_store.cpp router.cpp router_goals.cpp router_query.cpp sightings.cpp
  subgoals.cpp top_table.cpp witness.cpp)
