target_sources(astar_solver PRIVATE estimator.cpp opened_plugin.cpp plugin.cpp plugin_set.cpp)
target_compile_definitions(astar_solver PRIVATE ASTAR_INSTALL_LIBDIR="${CMAKE_INSTALL_LIBDIR}")
