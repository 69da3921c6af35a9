set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
# As in Microsoft's library, no iterator is a pointer, and a header brings in little that it need not. As in its debug
# builds, indexes are checked.
set(CMAKE_CXX_FLAGS_INIT "-stdlib=libc++ -D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES \
  -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST \
  -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW -pedantic-errors")
