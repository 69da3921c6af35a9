// The loops that turn Python's objects into the library's arrays and back, which take several times as long
// in Python. Whatever is unusual or wrong goes back to Python's own code. astard/_native.pyi describes each.
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <astar.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reference.h"

namespace astard {
namespace {

template <class Item>
Reference bytes_of(std::span<const Item> items) {
  return own(PyBytes_FromStringAndSize(reinterpret_cast<const char*>(items.data()),
                                       static_cast<Py_ssize_t>(items.size_bytes())));
}

// An argument in the format "y#".
template <class Item>
struct Array {
  std::span<const Item> items() const { return {data, bytes / sizeof(Item)}; }

  const Item* data = nullptr;
  Py_ssize_t bytes = 0;
};

Reference call(PyObject* function, PyObject* argument) {
  return own(PyObject_CallFunctionObjArgs(function, argument, nullptr));
}

PyObject* keep(const Reference& object, PyObject* kept) {
  check(PyList_Append(kept, object.get()) == 0);
  return object.get();
}

// Ends in a NUL, and lasts as long as `text` and `kept` do.
std::string_view encoded(PyObject* text, PyObject* kept) {
  Py_ssize_t size = 0;
  const char* data = PyUnicode_AsUTF8AndSize(text, &size);
  if (data == nullptr) {
    PyErr_Clear();
    PyObject* bytes = keep(own(PyUnicode_AsEncodedString(text, "utf-8", "surrogateescape")), kept);
    data = PyBytes_AsString(bytes);
    size = PyBytes_Size(bytes);
  }
  return {data, static_cast<std::size_t>(size)};
}

std::optional<double> plain_number(PyObject* number) {
  if (PyFloat_CheckExact(number)) return PyFloat_AsDouble(number);
  if (!PyLong_CheckExact(number)) return std::nullopt;
  int overflow = 0;
  const long long whole = PyLong_AsLongLongAndOverflow(number, &overflow);
  return overflow == 0 ? std::optional(static_cast<double>(whole)) : std::nullopt;
}

bool is_tuple_or_list(PyObject* object) { return PyTuple_CheckExact(object) || PyList_CheckExact(object); }

struct PlaceReader {
  // NOLINTNEXTLINE(misc-no-recursion): once, since what `point_or_name` gives is plain
  astar_place read(PyObject* place) const {
    if (PyUnicode_Check(place)) {
      const std::string_view name = encoded(place, kept);
      return {ASTAR_PLACE_NAME, 0, {0, 0}, name.data(), name.size()};
    }
    if (is_tuple_or_list(place) && PySequence_Size(place) == 2) {
      const auto x = plain_number(own(PySequence_GetItem(place, 0)).get());
      const auto y = plain_number(own(PySequence_GetItem(place, 1)).get());
      if (x && y) return astar_at(*x, *y);
    }
    return read(keep(PyLong_CheckExact(place) ? own(PyObject_Str(place)) : call(point_or_name, place), kept));
  }

  // Keeps a tuple of them, since another thread may change a list while the library reads its names.
  void read_all(PyObject* places, std::vector<astar_place>& out) const {
    PyObject* tuple = keep(own(PySequence_Tuple(places)), kept);
    for (Py_ssize_t i = 0, count = PyTuple_Size(tuple); i < count; ++i)
      out.push_back(read(PyTuple_GetItem(tuple, i)));
  }

  PyObject* point_or_name = nullptr;
  PyObject* kept = nullptr;
};

Reference pack_places(PyObject* arguments) {
  PyObject* given = nullptr;
  PlaceReader reader;
  check(PyArg_ParseTuple(arguments, "OOO", &given, &reader.point_or_name, &reader.kept) != 0);
  std::vector<astar_place> places;
  reader.read_all(given, places);
  return bytes_of<astar_place>(places);
}

Reference pack_queries(PyObject* arguments) {
  PyObject* given = nullptr;
  PyObject* ends_of = nullptr;
  PlaceReader reader;
  check(PyArg_ParseTuple(arguments, "OOOO", &given, &ends_of, &reader.point_or_name, &reader.kept) != 0);
  const Reference tuple = own(PySequence_Tuple(given));
  std::vector<astar_query> queries(PyTuple_Size(tuple.get()));
  std::vector<astar_place> goals;
  std::vector<astar_place> ends;
  for (Py_ssize_t i = 0; astar_query& query : queries) {
    PyObject* listed = PyTuple_GetItem(tuple.get(), i++);
    const bool plain = is_tuple_or_list(listed) && PySequence_Size(listed) >= 2;
    ends.clear();
    reader.read_all(plain ? listed : call(ends_of, listed).get(), ends);
    if (ends.empty()) continue;  // its length was false; the library refuses a query with no goal
    query = {ends.front(), nullptr, ends.size() - 1};
    goals.insert(goals.end(), ends.begin() + 1, ends.end());
  }
  const auto* next =
      reinterpret_cast<const astar_place*>(PyBytes_AsString(keep(bytes_of<astar_place>(goals), reader.kept)));
  for (astar_query& query : queries) {
    query.goals = next;
    next += query.goal_count;
  }
  return bytes_of<astar_query>(queries);
}

Reference pack_texts(PyObject* arguments) {
  PyObject* given = nullptr;
  PyObject* kept = nullptr;
  check(PyArg_ParseTuple(arguments, "OO", &given, &kept) != 0);
  PyObject* tuple = keep(own(PySequence_Tuple(given)), kept);
  std::vector<const char*> texts(PyTuple_Size(tuple));
  for (Py_ssize_t i = 0; const char*& text : texts) text = encoded(PyTuple_GetItem(tuple, i++), kept).data();
  return bytes_of<const char*>(texts);
}

// Numbers nodes by their names, in a dict. Edges mostly name again what those near them did, so the latest
// objects are remembered by address, which saves the dict's cache misses.
class Numbering {
 public:
  Numbering(PyObject* numbers, std::size_t edges)
      : numbers_(numbers), recent_(std::bit_ceil(std::min<std::size_t>(edges, 4096))) {}

  astar_node of(PyObject* node) {
    Recent& recent = recent_[(reinterpret_cast<std::uintptr_t>(node) / 32) & (recent_.size() - 1)];
    if (recent.node.get() != node) recent = {Reference(Py_NewRef(node)), look_up(node)};
    return recent.number;
  }

 private:
  struct Recent {
    Reference node;
    astar_node number = 0;
  };

  astar_node look_up(PyObject* node) const {
    const Reference name = own(PyObject_Str(node));
    if (PyObject* known = PyDict_GetItemWithError(numbers_, name.get())) return PyLong_AsSize_t(known);
    const Py_ssize_t next = PyDict_Size(numbers_);
    check(PyErr_Occurred() == nullptr &&
          PyDict_SetItem(numbers_, name.get(), own(PyLong_FromSsize_t(next)).get()) == 0);
    return next;
  }

  PyObject* numbers_;
  std::vector<Recent> recent_;
};

Reference pack_arcs(PyObject* arguments) {
  PyObject* edges = nullptr;
  PyObject* numbers = nullptr;
  check(PyArg_ParseTuple(arguments, "O!O!", &PyTuple_Type, &edges, &PyDict_Type, &numbers) != 0);
  Numbering numbering(numbers, PyTuple_Size(edges));
  std::vector<astar_arc> arcs;
  arcs.reserve(PyTuple_Size(edges));
  for (Py_ssize_t i = 0, count = PyTuple_Size(edges); i < count; ++i) {
    const Reference edge(PySequence_Tuple(PyTuple_GetItem(edges, i)));
    if (!edge && PyErr_ExceptionMatches(PyExc_TypeError) == 0) throw Raised{};
    if (!edge || PyTuple_Size(edge.get()) != 3) {
      PyErr_Clear();
      break;
    }
    arcs.push_back({numbering.of(PyTuple_GetItem(edge.get(), 0)),
                    numbering.of(PyTuple_GetItem(edge.get(), 1)),
                    PyFloat_AsDouble(own(PyNumber_Float(PyTuple_GetItem(edge.get(), 2))).get())});
  }
  return bytes_of<astar_arc>(arcs);
}

Reference read_names(PyObject* arguments) {
  unsigned long long address = 0;
  astar_node first_number = 0;
  Array<astar_node> nodes;
  check(PyArg_ParseTuple(arguments, "KIy#", &address, &first_number, &nodes.data, &nodes.bytes) != 0);
  const auto* map = reinterpret_cast<const astar_map*>(address);  // NOLINT(performance-no-int-to-ptr)
  std::string name(15, '\0');  // holds any number, and is short enough not to allocate
  return list_of(nodes.items().size(), [&](std::size_t i) {
    std::size_t length = 0;
    if (first_number != ASTAR_NONE) {
      const std::uint64_t number = std::uint64_t{first_number} + nodes.data[i];
      length = std::to_chars(name.data(), name.data() + name.size(), number).ptr - name.data();
    } else {
      for (astar_error error;; name.resize(length + 1)) {
        if (astar_map_node_name(map, nodes.data[i], name.data(), name.size(), &length, &error) != ASTAR_OK)
          own(PyErr_Format(PyExc_RuntimeError, "%s", error.message));
        if (length < name.size()) break;
      }
    }
    return own(PyUnicode_DecodeUTF8(name.data(), static_cast<Py_ssize_t>(length), "surrogateescape"));
  });
}

Reference none() { return Reference(Py_NewRef(Py_None)); }

Reference snapped(astar_node node, PyObject* reader) {
  if (node == ASTAR_NONE) return none();
  const Reference id = bytes_of<astar_node>({&node, 1});
  return own(PySequence_GetItem(own(PyObject_CallMethod(reader, "listed", "O", id.get())).get(), 0));
}

Reference read_results(PyObject* arguments) {
  Array<const astar_result*> results;
  PyObject* make = nullptr;
  PyObject* outcomes = nullptr;
  PyObject* reader = nullptr;
  check(PyArg_ParseTuple(arguments, "y#OOO", &results.data, &results.bytes, &make, &outcomes, &reader) != 0);
  return list_of(results.items().size(), [&](std::size_t i) {
    const astar_result& it = *results.data[i];
    const Reference goal = it.goal == ASTAR_NONE ? none() : own(PyLong_FromSize_t(it.goal));
    const Reference arcs =
        list_of(it.arc_count, [&](std::size_t step) { return own(PyLong_FromSize_t(it.arcs[step])); });
    const Reference nodes = it.states != nullptr ? bytes_of<std::uint64_t>({it.states, it.path_length})
                                                 : bytes_of<astar_node>({it.path, it.path_length});
    using Count = unsigned long long;
    return own(PyObject_CallFunction(
        make, "OdOssKKdKOOOOOO", PyTuple_GetItem(outcomes, it.outcome), it.cost,
        it.optimal ? Py_True : Py_False, it.algorithm, it.heuristic, Count{it.expanded}, Count{it.opened},
        it.micros, Count{it.revision}, goal.get(), snapped(it.snapped_start, reader).get(),
        snapped(it.snapped_goal, reader).get(), arcs.get(), nodes.get(), reader));
  });
}

}  // namespace
}  // namespace astard

// cffi writes the module, and has no place for functions of Python's objects, so they are added afterwards.
extern "C" void add_bulk_functions() {
  using namespace astard;
  static PyMethodDef functions[] = {{"pack_places", exported<pack_places>, METH_VARARGS, nullptr},
                                    {"pack_queries", exported<pack_queries>, METH_VARARGS, nullptr},
                                    {"pack_texts", exported<pack_texts>, METH_VARARGS, nullptr},
                                    {"pack_arcs", exported<pack_arcs>, METH_VARARGS, nullptr},
                                    {"read_names", exported<read_names>, METH_VARARGS, nullptr},
                                    {"read_results", exported<read_results>, METH_VARARGS, nullptr},
                                    {}};
  const PyGILState_STATE state = PyGILState_Ensure();
  PyObject* module = PyImport_AddModule("astard._native");
  if (module == nullptr || PyModule_AddFunctions(module, functions) != 0) PyErr_WriteUnraisable(nullptr);
  PyGILState_Release(state);
}
