add_executable(print_paths print_paths.c)
target_link_libraries(print_paths PRIVATE astar::astar)
add_dependencies(print_paths example_plugin)
target_compile_definitions(print_paths PRIVATE EXAMPLE_PLUGIN="$<TARGET_FILE:example_plugin>")
