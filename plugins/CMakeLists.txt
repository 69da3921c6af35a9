add_library(astar_plugin_header INTERFACE)
target_include_directories(astar_plugin_header INTERFACE include)

# Builds a heuristic as FOLDER/NAME.so or NAME.dll, exporting nothing but its descriptor.
# An exported C++ "unique" symbol would keep it loaded for good.
function(astar_plugin_library target name folder)
  add_library(${target} MODULE ${ARGN})
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${folder})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE astar_plugin_header)
  astar_version_script(${target} ${PROJECT_SOURCE_DIR}/plugins/exports.map)
endfunction()

# Compiles sources for the C library, which takes them from ASTAR_LINKED_PLUGINS.
macro(astar_linked_objects target)
  add_library(${target} OBJECT ${ARGN})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR} include)
  list(APPEND objects $<TARGET_OBJECTS:${target}>)
endmacro()

add_custom_target(astar_plugins)
set(objects "")
set(declarations "")
set(addresses "")

# Adds a bundled heuristic: astar_add_plugin(name sources...). The daemon and the command load it as a shared
# library. The C library links the same sources, so there each descriptor needs a symbol of its own.
macro(astar_add_plugin name)
  astar_plugin_library(astar_plugin_${name} ${name} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/astar/plugins ${ARGN})
  add_dependencies(astar_plugins astar_plugin_${name})
  install(TARGETS astar_plugin_${name} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/astar/plugins)

  string(MAKE_C_IDENTIFIER linked_astar_${name} symbol)
  astar_linked_objects(${symbol} ${ARGN})
  target_compile_definitions(${symbol} PRIVATE ASTAR_PLUGIN_LINKED astar_plugin=${symbol})
  string(APPEND declarations "extern const astar_plugin_descriptor ${symbol};\n")
  string(APPEND addresses "&${symbol}, ")
endmacro()

astar_add_plugin(euclidean euclidean/euclidean.cpp)
astar_add_plugin(euclidean-squared euclidean-squared/euclidean_squared.cpp)
astar_add_plugin(euclidean-squared-ends euclidean-squared-ends/euclidean_squared_ends.cpp)
astar_add_plugin(landmarks landmarks/arc_lists.cpp landmarks/landmarks.cpp landmarks/table.cpp)
astar_add_plugin(manhattan manhattan/manhattan.cpp)
astar_add_plugin(octile octile/octile.cpp)
astar_add_plugin(zero zero/zero.cpp)

file(CONFIGURE OUTPUT linked_plugins.c CONTENT "#include <astar_plugin.h>
${declarations}const astar_plugin_descriptor* const linked_astar_plugins[] = {${addresses}NULL};\n")
astar_linked_objects(linked_astar_plugins ${CMAKE_CURRENT_BINARY_DIR}/linked_plugins.c)
set(ASTAR_LINKED_PLUGINS ${objects} PARENT_SCOPE)
