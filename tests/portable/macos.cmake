set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
# Zig would otherwise add a sanitizer, and take long to build its runtime.
set(CMAKE_C_COMPILER zig cc -target aarch64-macos -fno-sanitize=undefined -g0)
set(CMAKE_CXX_COMPILER zig c++ -target aarch64-macos -fno-sanitize=undefined -g0)
set(CMAKE_MODULE_LINKER_FLAGS_INIT -dynamiclib) # Zig ignores -bundle
foreach(language C CXX)
  set(CMAKE_${language}_CREATE_STATIC_LIBRARY "zig ar rcs <TARGET> <OBJECTS>")
endforeach()
set(CMAKE_INSTALL_NAME_TOOL false) # CMake insists on one, though only installing uses it
