add_library(astar_capi OBJECT
  boundary.cpp convert.cpp defaults.cpp edit.cpp implicit_search.cpp map.cpp map_content.cpp map_search.cpp
  query.cpp reporter.cpp solver.cpp stepped_search.cpp)
target_include_directories(astar_capi PUBLIC include)
target_compile_definitions(astar_capi PRIVATE ASTAR_VERSION="${PROJECT_VERSION}")
target_link_libraries(astar_capi PUBLIC astar_solver)

add_library(astar_shared SHARED ${ASTAR_LINKED_PLUGINS})
target_link_libraries(astar_shared PRIVATE astar_capi)
target_link_options(astar_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(astar_shared PROPERTIES
  EXPORT_NAME astar VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

add_library(astar_static STATIC ${ASTAR_LINKED_PLUGINS} $<TARGET_OBJECTS:astar_capi> $<TARGET_OBJECTS:astar_solver>)
set_target_properties(astar_static PROPERTIES EXPORT_NAME static)

set(ASTAR_STATIC_NEEDS stdc++ pthread dl m)
if(ASTAR_READERS)
  target_link_libraries(astar_shared PRIVATE astar_readers)
  target_sources(astar_static PRIVATE $<TARGET_OBJECTS:astar_readers>)
  list(PREPEND ASTAR_STATIC_NEEDS fmt png jpeg yaml-cpp csv z)
else()
  target_sources(astar_capi PRIVATE no_readers.cpp)
endif()
target_link_libraries(astar_static INTERFACE ${ASTAR_STATIC_NEEDS})

foreach(library astar_shared astar_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME astar)
  target_include_directories(${library} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/plugins/include>)
endforeach()
add_library(astar::astar ALIAS astar_shared)
add_library(astar::static ALIAS astar_static)

include(package.cmake)
