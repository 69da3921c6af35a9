# Messages to and from the solver's types, for the daemon and its C++ clients alike.
add_library(astar_wire STATIC fleet.cpp inline_map.cpp known_fields.cpp map_chunks.cpp query.cpp result.cpp result_writer.cpp status.cpp
            voxel_chunks.cpp)
target_link_libraries(astar_wire PUBLIC astar_proto astar_solver fmt::fmt PRIVATE astar_readers)
# Protobuf's headers take longer to compile than the code that uses them.
set_target_properties(astar_wire PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
