# Compiles files into a program, as `kFiles` in a namespace: a map from each file's name to its bytes.
#
#     astar_embed(TARGET NAMESPACE FILE...)

function(astar_embed target namespace)
  add_custom_command(
    OUTPUT files.cpp
    COMMAND ${CMAKE_COMMAND} "-DFILES=${ARGN}" -DNAMESPACE=${namespace} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  target_sources(${target} PRIVATE files.cpp)
  # clang-tidy reads the unity file before a build has written this.
  set_source_files_properties(files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  foreach(path IN LISTS FILES)
    cmake_path(GET path FILENAME name)
    file(SIZE "${path}" size)
    file(READ "${path}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "{\"${name}\", {\"${bytes}\", ${size}}},\n")
  endforeach()
  file(WRITE files.cpp "#include <map>\n#include <string_view>\nnamespace ${NAMESPACE} {
extern const std::map<std::string_view, std::string_view> kFiles = {\n${entries}};\n}\n")
endif()
