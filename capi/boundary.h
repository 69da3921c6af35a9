// What every entry point needs: checks on the caller's pointers and structs, and errors as status codes.
#pragma once

#include <astar.h>

#include <cstddef>
#include <span>
#include <string>

#if defined(__GLIBCXX__) && defined(__GLIBC__)
#include <cxxabi.h>
#endif

#include "solver/fail.h"

namespace astar::capi {

// Turns the exception that is being handled into a status and a message.
astar_status report_exception(astar_error* error) noexcept;

template <class Body>
astar_status guarded(astar_error* error, Body body) {
  try {
    body();
    return ASTAR_OK;
#if defined(__GLIBCXX__) && defined(__GLIBC__)
  } catch (const abi::__forced_unwind&) {
    throw;  // a callback is ending its thread, as Python's do at exit; glibc aborts if that is stopped
#endif
  } catch (...) {
    return report_exception(error);
  }
}

template <class T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) reject("{} is NULL", name);
  return *pointer;
}

// Where a new handle goes. It holds NULL until the call has succeeded.
template <class T>
T*& output(T** pointer, const char* name) {
  return required(pointer, name) = nullptr;
}

template <class T>
std::span<T> array(T* items, std::size_t count, const char* name) {
  if (items == nullptr && count != 0) reject("{} is NULL, but its count is {}", name, count);
  return {items, count};
}

inline std::string text(const char* optional) { return optional == nullptr ? std::string() : optional; }

// How many bytes a caller's struct, which starts with its size, has in common with ours.
std::size_t common_size(std::size_t given, std::size_t known, const char* name);
void copy_sized(const void* given, void* known, std::size_t known_size, const char* name);

// The caller's options, which may be NULL or of another version, laid over the defaults.
template <class Struct>
Struct sized(const Struct* given, Struct defaults, const char* name) {
  if (given != nullptr) copy_sized(given, &defaults, sizeof defaults, name);
  return defaults;
}

// Shows an array across the boundary without copying it. Beside each use, its fields' offsets are asserted.
template <class To, class From>
const To* same_layout(const From* items) {
  static_assert(sizeof(To) == sizeof(From) && alignof(To) == alignof(From));
  return reinterpret_cast<const To*>(items);
}

}  // namespace astar::capi
