set(CMAKE_C_COMPILER clang-22)
set(CMAKE_CXX_COMPILER clang++-22)
# As in Microsoft's library, no iterator is a pointer, and a header brings in little that it need not.
set(CMAKE_CXX_FLAGS_INIT "-stdlib=libc++ -D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES \
  -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW -pedantic-errors")
