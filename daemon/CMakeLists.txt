# Messages to and from the solver's types, for the daemon and its C++ clients alike.
add_library(astar_wire STATIC wire/status.cpp)
target_link_libraries(astar_wire PUBLIC astar_proto astar_solver)

add_library(astar_server INTERFACE)
target_link_libraries(astar_server INTERFACE astar_wire)
