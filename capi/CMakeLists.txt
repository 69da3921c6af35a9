add_library(astar_capi OBJECT
  boundary.cpp convert.cpp defaults.cpp edit.cpp fleet.cpp implicit_search.cpp map.cpp map_content.cpp map_search.cpp
  query.cpp reporter.cpp solver.cpp stepped_search.cpp)
target_include_directories(astar_capi PUBLIC include)
target_compile_definitions(astar_capi PRIVATE ASTAR_VERSION="${PROJECT_VERSION}")
target_link_libraries(astar_capi PUBLIC astar_solver)

add_library(astar_shared SHARED ${ASTAR_LINKED_PLUGINS})
target_link_libraries(astar_shared PRIVATE astar_capi)
astar_version_script(astar_shared ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(astar_shared PROPERTIES
  EXPORT_NAME astar VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(WIN32)
  # With a list in place of dllexport, one header and one set of objects serve the DLL and the static library.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/astar.h)
  file(READ include/astar.h header)
  string(REGEX REPLACE "\n(static|typedef)" "" header "${header}")
  string(REGEX MATCHALL "\n[a-z][a-z0-9_ *]* astar_[a-z0-9_]+\\(" functions "${header}")
  list(TRANSFORM functions REPLACE "^.* (astar_[a-z0-9_]+).$" "\\1")
  list(JOIN functions "\n" functions)
  file(CONFIGURE OUTPUT astar.def CONTENT "EXPORTS\n${functions}\n")
  target_sources(astar_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/astar.def)
  set_target_properties(astar_shared PROPERTIES PREFIX "")
endif()

add_library(astar_static STATIC ${ASTAR_LINKED_PLUGINS} $<TARGET_OBJECTS:astar_capi> $<TARGET_OBJECTS:astar_solver>)
set_target_properties(astar_static PROPERTIES EXPORT_NAME static)

# What a program in another language must link beside the static library, and where that is.
set(ASTAR_STATIC_NEEDS "")
set(ASTAR_STATIC_FOLDERS "")
if(ASTAR_READERS)
  target_link_libraries(astar_shared PRIVATE astar_readers)
  target_sources(astar_static PRIVATE $<TARGET_OBJECTS:astar_readers>)
  foreach(file IN LISTS ASTAR_READER_LIBRARY_FILES)
    cmake_path(GET file STEM name)
    if(NOT MSVC)
      string(REGEX REPLACE "^lib" "" name ${name})
    endif()
    list(APPEND ASTAR_STATIC_NEEDS ${name})
    cmake_path(GET file PARENT_PATH folder)
    if(NOT folder IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES AND NOT folder IN_LIST ASTAR_STATIC_FOLDERS)
      list(APPEND ASTAR_STATIC_FOLDERS ${folder})
    endif()
  endforeach()
else()
  target_sources(astar_capi PRIVATE no_readers.cpp)
endif()
if(NOT MSVC)
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER runtime INCLUDE REGEX "^(std)?c\\+\\+$")
  list(APPEND ASTAR_STATIC_NEEDS ${runtime} pthread ${CMAKE_DL_LIBS} m)
endif()
target_link_libraries(astar_static INTERFACE ${ASTAR_STATIC_NEEDS})
target_link_directories(astar_static INTERFACE ${ASTAR_STATIC_FOLDERS})

foreach(library astar_shared astar_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME astar)
  target_include_directories(${library} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/plugins/include>)
endforeach()
if(MSVC)
  set_target_properties(astar_static PROPERTIES OUTPUT_NAME astar_static) # astar.lib is the DLL's import library
endif()
add_library(astar::astar ALIAS astar_shared)
add_library(astar::static ALIAS astar_static)

include(package.cmake)
