# Writes FILES to OUTPUT as the definition of kPageFiles, which viewer.cpp declares.

foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(SIZE "${path}" size)
  file(READ "${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "{\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include <map>\n#include <string_view>\nnamespace astar::daemon::viewer {
extern const std::map<std::string_view, std::string_view> kPageFiles = {\n${entries}};\n}\n")
