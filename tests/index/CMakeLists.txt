astar_add_test(index_test LIBRARIES astar_reference SOURCES following_test.cpp index_test.cpp kept_order_test.cpp
               landmarks_test.cpp lighter_test.cpp mixture_test.cpp)
set_target_properties(index_test PROPERTIES UNITY_BUILD ON)

astar_add_test(index_threads_test LIBRARIES astar_reference SOURCES threads_test.cpp)
