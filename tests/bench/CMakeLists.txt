add_executable(bench_loading EXCLUDE_FROM_ALL loading.cpp)
target_link_libraries(bench_loading PRIVATE astar_formats)
target_compile_definitions(bench_loading PRIVATE ASTAR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
