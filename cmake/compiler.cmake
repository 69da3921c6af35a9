# Flags and output folders that every target shares. They hold in this project's folders only, never in a host's.

set(ASTAR_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined or thread")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
else()
  # A host's flags reach our targets, which need exact arithmetic, exceptions and type information. They are
  # optimised unless the host has chosen a build type.
  if(MSVC)
    add_compile_options(/EHsc /GR $<$<CONFIG:>:/O2>)
  else()
    add_compile_options(-fno-fast-math -fexceptions $<$<COMPILE_LANGUAGE:CXX>:-frtti> $<$<CONFIG:>:-O3>)
  endif()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_STANDARD 99)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# The build tree has the shape of an installed prefix, so plugins are found the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# An expression keeps Visual Studio and Xcode from adding a folder for each build type.
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib>)

# Fused multiply-add rounds differently, and would let machines disagree about a path.
if(MSVC)
  add_compile_options(/fp:precise $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off> /utf-8 /bigobj)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
  add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wno-missing-field-initializers)
  # The inner loops join conditions with & and | on purpose, to spare branches.
  add_compile_options($<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-bitwise-instead-of-logical>)
endif()

if(ASTAR_SANITIZE)
  add_compile_options(-fsanitize=${ASTAR_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -O1 -g1)
  add_link_options(-fsanitize=${ASTAR_SANITIZE})
endif()

# On Linux, hidden visibility still exports what the standard library's templates define.
function(astar_version_script target script)
  if(NOT WIN32 AND NOT APPLE)
    target_link_options(${target} PRIVATE LINKER:--as-needed LINKER:--version-script=${script})
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${script})
  endif()
endfunction()
