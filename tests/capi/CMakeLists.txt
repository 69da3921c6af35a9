set(CMAKE_UNITY_BUILD OFF)
add_executable(capi_test
  main.c arguments_test.c callback_test.c fleet_test.c implicit_test.c map_test.c query_test.c search_test.c worlds_test.c)
add_executable(capi_threads_test threads_test.c)
add_executable(capi_static_test static_test.c)
target_link_libraries(capi_test PRIVATE astar::astar m)
find_package(Threads REQUIRED)
target_link_libraries(capi_threads_test PRIVATE astar::astar Threads::Threads)
target_link_libraries(capi_static_test PRIVATE astar::static)
# Away from lib/, so that it can only have the plugins that it carries.
set_target_properties(capi_static_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

astar_plugin_library(example_plugin chebyshev ${CMAKE_CURRENT_BINARY_DIR}/plugins
  ${PROJECT_SOURCE_DIR}/plugins/examples/chebyshev.c)
astar_plugin_library(namesake_plugin zero ${CMAKE_CURRENT_BINARY_DIR}/namesake ${PROJECT_SOURCE_DIR}/plugins/zero/zero.cpp)
add_dependencies(capi_test example_plugin namesake_plugin astar_plugins)
target_compile_definitions(capi_test PRIVATE HAS_READERS=$<BOOL:${ASTAR_READERS}>
  OCTILE_PLUGIN="$<TARGET_FILE:astar_plugin_octile>" EXAMPLE_PLUGIN="$<TARGET_FILE:example_plugin>"
  NAMESAKE_PLUGIN="$<TARGET_FILE:namesake_plugin>" BUNDLED_PLUGINS="$<TARGET_FILE_DIR:astar_plugin_zero>")

foreach(test capi_test capi_threads_test capi_static_test)
  target_compile_options(${test} PRIVATE -pedantic -O0)
  add_test(NAME ${test} COMMAND ${test})
endforeach()

if(on_linux)
  add_test(NAME capi_exports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exports_test.sh
    $<TARGET_FILE:astar_shared> ${PROJECT_SOURCE_DIR}/capi/include/astar.h)
endif()
add_test(NAME capi_sliding_puzzle COMMAND sliding_puzzle 647850321)
set_tests_properties(capi_sliding_puzzle PROPERTIES PASS_REGULAR_EXPRESSION "^31 moves")
