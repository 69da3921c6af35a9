add_library(astar_capi OBJECT
  boundary.cpp convert.cpp edit.cpp implicit_search.cpp map.cpp map_content.cpp map_search.cpp query.cpp
  reporter.cpp solver.cpp stepped_search.cpp)
target_include_directories(astar_capi PUBLIC include)
target_compile_definitions(astar_capi PRIVATE ASTAR_VERSION="${PROJECT_VERSION}")
target_link_libraries(astar_capi PUBLIC astar_readers)

add_library(astar_shared SHARED plugins_beside.cpp)
target_link_libraries(astar_shared PRIVATE astar_capi)
target_link_options(astar_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(astar_shared PROPERTIES
  EXPORT_NAME astar VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
add_dependencies(astar_shared astar_plugins)

# A program that links the static library has no folder of ours beside it, so the library carries the plugins.
get_target_property(plugins astar_plugins MANUALLY_ADDED_DEPENDENCIES)
list(TRANSFORM plugins REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE plugin_files)
set(embed ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
add_custom_command(OUTPUT embedded_files.c
  COMMAND ${CMAKE_COMMAND} "-DFILES=${plugin_files}" -DOUTPUT=embedded_files.c -P ${embed}
  DEPENDS ${plugins} ${embed}
  VERBATIM)
add_library(astar_static STATIC plugins_embedded.cpp embedded_files.c
  $<TARGET_OBJECTS:astar_capi> $<TARGET_OBJECTS:astar_readers> $<TARGET_OBJECTS:astar_solver>)
target_include_directories(astar_static PRIVATE $<TARGET_PROPERTY:astar_solver,INTERFACE_INCLUDE_DIRECTORIES>)
set(ASTAR_STATIC_NEEDS fmt png jpeg yaml-cpp csv z stdc++ pthread dl m)
target_link_libraries(astar_static INTERFACE ${ASTAR_STATIC_NEEDS})
set_target_properties(astar_static PROPERTIES EXPORT_NAME static)

foreach(library astar_shared astar_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME astar)
  target_include_directories(${library} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/plugins/include>)
endforeach()
add_library(astar::astar ALIAS astar_shared)
add_library(astar::static ALIAS astar_static)

include(package.cmake)
