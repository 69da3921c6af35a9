find_package(Python3 REQUIRED COMPONENTS Interpreter)

# Heuristics with one fault each, for `astar plugin check` to find.
foreach(fault overestimates inconsistent first_goal_only not_a_number)
  add_library(cli_${fault} MODULE faulty_plugin.c)
  target_compile_definitions(cli_${fault} PRIVATE FAULT=${fault} NAME="${fault}")
  target_link_libraries(cli_${fault} PRIVATE astar_plugin_header)
  set_target_properties(cli_${fault} PROPERTIES PREFIX "" OUTPUT_NAME ${fault}
                                                LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/plugins)
endforeach()

foreach(topic solve files batch fleet flood maps plugins drawing help published worlds angles lattices streets)
  add_test(NAME cli_${topic} COMMAND Python3::Interpreter -B -m unittest test_${topic}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(cli_${topic} PROPERTIES ENVIRONMENT ASTAR_BUILD=${PROJECT_BINARY_DIR}
                                               SKIP_REGULAR_EXPRESSION "OK \\(skipped")
endforeach()
