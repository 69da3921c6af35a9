# Writes FILES to OUTPUT as the C table that embedded_files.h declares.

set(source "#include \"cmake/embedded_files.h\"\n")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  string(MAKE_C_IDENTIFIER "${name}" symbol)
  file(READ "${path}" bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND source "static const unsigned char ${symbol}[] = {${bytes}};\n")
  string(APPEND table "{\"${name}\", ${symbol}, sizeof ${symbol}},\n")
endforeach()
file(WRITE "${OUTPUT}" "${source}const struct astar_embedded_file astar_embedded_files[] = {\n${table}{0}};\n")
