// Calling Python, calling the library without the GIL, and being called back by it.
#pragma once

#include <astar.h>
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <chrono>
#include <exception>
#include <functional>
#include <memory>
#include <span>
#include <thread>
#include <utility>

namespace astard {

namespace nb = nanobind;

// The package's modules of these names, which live as long as the process.
inline struct Package {
  nb::handle errors, options, results;
} package;

// When Python before 3.14 exits, it ends a daemon thread that asks for the GIL by unwinding its stack.
// Destructors would then touch Python's objects without the GIL, so the thread sleeps instead, as in 3.14.
template <class Body>
auto sleeping_at_exit(Body body) {
  struct Guard {
    ~Guard() {
      while (!returned) std::this_thread::sleep_for(std::chrono::hours(1));
    }
    bool returned = false;
  } guard;
  const auto value = body();
  guard.returned = true;
  return value;
}

// Takes over the new reference that a function of Python's returned.
inline nb::object own(PyObject* object) {
  if (object == nullptr) throw nb::python_error();
  return nb::steal(object);
}

template <class... Values>
nb::object call(nb::handle function, const Values&... values) {
  const nb::tuple arguments = nb::make_tuple(values...);
  return own(sleeping_at_exit([&] { return PyObject_CallObject(function.ptr(), arguments.ptr()); }));
}

[[noreturn]] inline void raise(nb::handle exception) {
  PyErr_SetObject(exception.type().ptr(), exception.ptr());
  throw nb::python_error();
}

inline nb::object decoded(std::string_view text, const char* errors = "replace") {
  return own(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), errors));
}

// What a callback raised, until the call that it ended has returned.
inline thread_local std::exception_ptr raised;

// Runs the body of one of the library's callbacks.
template <class Body>
int respond(Body body) {
  const PyGILState_STATE state = sleeping_at_exit(PyGILState_Ensure);
  try {
    body();
  } catch (...) {
    raised = std::current_exception();
  }
  PyGILState_Release(state);
  return raised ? 1 : 0;
}

inline void check(astar_status status, const astar_error& error) {
  if (raised) std::rethrow_exception(std::exchange(raised, nullptr));
  if (status != ASTAR_OK)
    raise(call(package.errors.attr("error_for"), static_cast<int>(status), decoded(error.message)));
}

// Calls a function of the library that returns a status and takes an error last.
template <class Function, class... Values>
void run(Function function, Values... values) {
  astar_error error;
  PyThreadState* thread = PyEval_SaveThread();
  const astar_status status = function(values..., &error);
  check(sleeping_at_exit([&] { return PyEval_RestoreThread(thread), status; }), error);
}

struct Free {
  void operator()(astar_solver* it) const { astar_solver_free(it); }
  void operator()(astar_map* it) const { astar_map_free(it); }
  void operator()(astar_result* it) const { astar_result_free(it); }
  void operator()(astar_field* it) const { astar_field_free(it); }
  void operator()(astar_fleet_plan* it) const { astar_fleet_plan_free(it); }
  void operator()(astar_search* it) const { astar_search_free(it); }
};
template <class T>
using Owned = std::unique_ptr<T, Free>;

struct Solver {
  Owned<astar_solver> handle;
};

struct Map {
  Owned<astar_map> handle;
};

// Runs a function that hands out a T.
template <class T, class Function, class... Values>
Owned<T> make(Function function, Values... values) {
  Owned<T> made;
  run([&](astar_error* error) {
    T* pointer = nullptr;
    const astar_status status = function(values..., &pointer, error);
    made.reset(pointer);
    return status;
  });
  return made;
}

// `item` gives the object at each position.
template <class Item>
nb::list list_of(std::size_t count, Item item) {
  nb::list_builder list(count);
  for (std::size_t i = 0; i < count; ++i) list.put(item(i));
  return list.commit();
}

template <class T, int Dimensions = 1>
using Array = nb::ndarray<T, nb::ndim<Dimensions>, nb::c_contig, nb::device::cpu>;

// One member of each struct, as a new NumPy array.
template <class Value, class Struct, class Member>
nb::ndarray<nb::numpy, Value> column(std::span<const Struct> structs, Member member) {
  auto* values = new Value[structs.size()];
  const nb::capsule owner(values, [](void* it) noexcept { delete[] static_cast<Value*>(it); });
  for (Value* next = values; const Struct& each : structs)
    *next++ = static_cast<Value>(std::invoke(member, each));
  return {values, {structs.size()}, owner};
}

// Nodes stay in this form until someone reads them. See astard/_nodes.py.
template <class Node>
nb::bytes packed(const Node* nodes, std::size_t count) {
  return nb::bytes(nodes, count * sizeof(Node));
}

void bind_edits(nb::class_<Map>& map);
void bind_fleet(nb::module_& module);
void bind_maps(nb::module_& module);
void bind_queries(nb::module_& module);

}  // namespace astard
