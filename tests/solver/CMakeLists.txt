set(test_plugins ${PROJECT_BINARY_DIR}/tests/plugins)

# The plain models and Dijkstra that property tests compare with.
add_library(astar_reference STATIC plain_angles.cpp reference.cpp)
target_link_libraries(astar_reference PUBLIC astar_solver GTest::gtest)
target_compile_definitions(astar_reference PUBLIC ASTAR_TEST_PLUGINS="${test_plugins}"
  ASTAR_BUNDLED_PLUGINS="${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/astar/plugins" PLUGIN_SUFFIX="${CMAKE_SHARED_MODULE_SUFFIX}")
target_compile_options(astar_reference PUBLIC -Wno-dangling-else PRIVATE -O1)
add_dependencies(astar_reference astar_plugins)

foreach(name patchy liar not_a_number negative inflated other_version)
  string(TOUPPER ${name} oddity)
  astar_plugin_library(test_plugin_${name} ${name} ${test_plugins} odd_plugin.c)
  target_compile_definitions(test_plugin_${name} PRIVATE ODDITY=${oddity} NAME="${name}")
  target_link_libraries(test_plugin_${name} PRIVATE m)
  add_dependencies(astar_reference test_plugin_${name})
endforeach()

astar_add_test(solver_test LIBRARIES astar_reference
               SOURCES extremes_test.cpp flood_test.cpp implicit_test.cpp message_test.cpp options_test.cpp plugin_test.cpp
                       portable_test.cpp search_test.cpp smooth_test.cpp)
set_target_properties(solver_test PROPERTIES UNITY_BUILD ON)

astar_add_test(tiles_test SOURCES tiles_test.cpp LIBRARIES astar_reference)
astar_add_test(field_test SOURCES field_test.cpp itinerary_test.cpp LIBRARIES astar_reference)
astar_add_test(worlds_test SOURCES worlds_test.cpp LIBRARIES astar_reference)
astar_add_test(angle_threads_test SOURCES angle_test.cpp LIBRARIES astar_reference)
astar_add_test(edit_threads_test SOURCES edit_test.cpp LIBRARIES astar_reference)
astar_add_test(jumps_threads_test SOURCES jumps_test.cpp LIBRARIES astar_reference)
astar_add_test(growth_threads_test SOURCES growth_test.cpp LIBRARIES astar_reference)
astar_add_test(lattice_test SOURCES lattice_test.cpp LIBRARIES astar_reference)
astar_add_test(budget_threads_test SOURCES budget_test.cpp LIBRARIES astar_reference)
astar_add_test(fleet_threads_test SOURCES fleet_test.cpp LIBRARIES astar_reference)
if(on_linux AND NOT CMAKE_CROSSCOMPILING) # an emulator cannot fork a process with threads
  astar_add_test(system_test SOURCES system_test.cpp LIBRARIES astar_reference)
endif()
