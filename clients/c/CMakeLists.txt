# Builds within astard's tree, or on its own against the installed package.
cmake_minimum_required(VERSION 3.22)
project(astar_examples LANGUAGES C)

if(NOT TARGET astar::astar)
  find_package(astar 0.1 REQUIRED)
endif()

foreach(example solve_map sliding_puzzle)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE astar::astar)
  if(NOT WIN32) # there a program must stay beside its DLLs
    set_target_properties(${example} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  endif()
endforeach()
