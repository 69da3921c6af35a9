// Python's objects and errors, in C++.
#pragma once

#include <Python.h>

#include <memory>
#include <new>

namespace astard {

// Python's error is set, and is to be raised.
struct Raised {};

struct Release {
  // At exit, Python ends a daemon thread by unwinding its stack, and the thread does not then hold the GIL.
  void operator()(PyObject* object) const {
    if (Py_IsInitialized() != 0) Py_DECREF(object);
  }
};
using Reference = std::unique_ptr<PyObject, Release>;

// Takes over the new reference that a call of Python returned.
inline Reference own(PyObject* object) {
  if (object == nullptr) throw Raised{};
  return Reference(object);
}

inline void check(bool succeeded) {
  if (!succeeded) throw Raised{};
}

// `make` gives the item at each position.
template <class Make>
Reference list_of(std::size_t count, Make make) {
  Reference list = own(PyList_New(static_cast<Py_ssize_t>(count)));
  for (std::size_t i = 0; i < count; ++i)
    PyList_SetItem(list.get(), static_cast<Py_ssize_t>(i), make(i).release());
  return list;
}

// A function of a tuple of arguments, as Python calls it.
template <Reference (*Function)(PyObject*)>
PyObject* exported(PyObject* /*module*/, PyObject* arguments) {
  try {
    return Function(arguments).release();
  } catch (const Raised&) {
    return nullptr;
  } catch (const std::bad_alloc&) {
    return PyErr_NoMemory();
  }
}

}  // namespace astard
