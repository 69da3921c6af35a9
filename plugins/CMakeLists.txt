add_library(astar_plugin_header INTERFACE)
target_include_directories(astar_plugin_header INTERFACE include)

# Builds a heuristic as FOLDER/NAME.so, exporting nothing but its descriptor.
# An exported C++ "unique" symbol would keep it loaded for good.
function(astar_plugin_library target name folder)
  add_library(${target} MODULE ${ARGN})
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${folder})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE astar_plugin_header)
  target_link_options(${target} PRIVATE LINKER:--as-needed LINKER:--version-script=${PROJECT_SOURCE_DIR}/plugins/exports.map)
endfunction()

add_custom_target(astar_plugins)

# Adds a bundled heuristic: astar_add_plugin(name sources...).
function(astar_add_plugin name)
  astar_plugin_library(astar_plugin_${name} ${name} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/astar/plugins ${ARGN})
  add_dependencies(astar_plugins astar_plugin_${name})
  install(TARGETS astar_plugin_${name} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/astar/plugins)
endfunction()

astar_add_plugin(euclidean euclidean/euclidean.cpp)
astar_add_plugin(euclidean-squared euclidean-squared/euclidean_squared.cpp)
astar_add_plugin(euclidean-squared-ends euclidean-squared-ends/euclidean_squared_ends.cpp)
astar_add_plugin(landmarks landmarks/arc_lists.cpp landmarks/landmarks.cpp landmarks/table.cpp)
astar_add_plugin(manhattan manhattan/manhattan.cpp)
astar_add_plugin(octile octile/octile.cpp)
astar_add_plugin(zero zero/zero.cpp)
