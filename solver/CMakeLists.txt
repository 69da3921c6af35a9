find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/solver/check/[^/]*$")
add_library(astar_solver STATIC ${sources})
target_include_directories(astar_solver PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(astar_solver PUBLIC astar_plugin_header Threads::Threads ${CMAKE_DL_LIBS})
set_source_files_properties(heuristic/plugin_set.cpp PROPERTIES COMPILE_DEFINITIONS
                            ASTAR_INSTALL_LIBDIR="${CMAKE_INSTALL_LIBDIR}")
set_source_files_properties(index/kept_order.cpp PROPERTIES COMPILE_DEFINITIONS ASTAR_RELEASE="${PROJECT_VERSION}")

# Most of a file's time goes to the headers that they share. The usual build keeps them apart, since a large unit
# changes what the compiler inlines.
if(ASTAR_SANITIZE)
  set_target_properties(astar_solver PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 48)
endif()

# Its system headers define macros such as `near`.
set_source_files_properties(system.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(check)
