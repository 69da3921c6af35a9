#include "arguments.h"

namespace astard {
namespace {

bool is_tuple_or_list(nb::handle it) { return PyTuple_CheckExact(it.ptr()) || PyList_CheckExact(it.ptr()); }

// `user` is a Python function from packed nodes to their estimates.
int estimate_nodes(void* user, const astar_node* nodes, std::size_t count, double* estimates) {
  return respond([&] {
    for (const nb::handle estimate : items_of(call(static_cast<PyObject*>(user), packed(nodes, count)))) {
      if (!read_number(estimate, *estimates++)) misfit("an estimate", estimate, "it must be a number");
    }
  });
}

}  // namespace

void misfit(std::string_view name, nb::handle value, std::string_view reason) {
  raise(call(package.options.attr("misfit"), decoded(name), value, decoded(reason)));
}

nb::tuple items_of(nb::handle iterable) {
  return is_tuple_or_list(iterable) ? nb::tuple(iterable)
                                    : nb::tuple(call(package.options.attr("listed"), iterable));
}

int report_progress(void* user, double fraction) {
  return respond([&] {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();  // such as Ctrl-C
    if (user != nullptr) call(static_cast<PyObject*>(user), fraction);
  });
}

Arguments::Arguments(nb::handle reader)
    : read_place_(reader ? nb::getattr(reader, "place") : plain_reader_) {}

// The result ends in a NUL, and lasts as long as `text` and this object do.
std::string_view Arguments::encoded(nb::handle text) {
  Py_ssize_t size = 0;
  if (const char* data = PyUnicode_AsUTF8AndSize(text.ptr(), &size)) return {data, data + size};
  PyErr_Clear();
  kept_.push_back(own(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape")));
  const auto bytes = nb::borrow<nb::bytes>(kept_.back());
  return {bytes.c_str(), bytes.size()};
}

const char* Arguments::text(nb::handle value) {
  const bool is_path = !nb::isinstance<nb::str>(value) && nb::hasattr(value, "__fspath__");
  const nb::str string(is_path ? own(PyOS_FSPath(value.ptr())) : nb::borrow(value));
  kept_.push_back(string);
  const std::string_view bytes = encoded(string);
  if (bytes.find('\0') != std::string_view::npos) misfit("a name", value, "it has a NUL character in it");
  return bytes.data();  // NOLINT(bugprone-suspicious-stringview-data-usage): it ends in a NUL
}

std::vector<const char*> Arguments::texts(nb::handle values) {
  std::vector<const char*> read;
  for (const nb::handle value : items_of(values)) read.push_back(text(value));
  return read;
}

// Reads a name or a pair of numbers, which takes several times as long in Python.
bool Arguments::read_plain(nb::handle value, astar_place& place) {
  if (nb::isinstance<nb::str>(value) || PyLong_CheckExact(value.ptr())) {
    const std::string_view name = encoded(kept_.emplace_back(nb::str(value)));
    place = {.kind = ASTAR_PLACE_NAME, .name = name.data(), .name_length = name.size()};
    return true;
  }
  if (!is_tuple_or_list(value)) return false;
  const nb::tuple pair(value);
  place = astar_at(0, 0);
  return pair.size() == 2 && read_number(pair[0], place.point.x) && read_number(pair[1], place.point.y);
}

astar_place Arguments::place(nb::handle value) {
  astar_place place{};
  if (!read_place_.is(plain_reader_) || !read_plain(value, place)) {
    read_plain(call(read_place_, value), place);
  }
  return place;
}

std::span<const astar_place> Arguments::places(nb::handle values) {
  const nb::tuple items = items_of(values);
  std::vector<astar_place>& read = places_.emplace_back();
  read.reserve(items.size());
  for (const nb::handle value : items) read.push_back(place(value));
  return read;
}

nb::tuple Arguments::ends_of(nb::handle query) {
  const bool plain = is_tuple_or_list(query) && nb::len(query) >= 2;
  return plain ? nb::tuple(query) : nb::tuple(call(package.options.attr("ends_of"), query));
}

std::vector<astar_query> Arguments::queries(nb::handle values) {
  std::vector<astar_query> read;
  std::vector<astar_place>& goals = places_.emplace_back();
  for (const nb::handle query : items_of(values)) {
    const nb::tuple ends = ends_of(query);
    read.push_back({place(ends[0]), nullptr, ends.size() - 1});
    for (std::size_t i = 1; i < ends.size(); ++i) goals.push_back(place(ends[i]));
  }
  for (const astar_place* next = goals.data(); astar_query& query : read) {
    query.goals = std::exchange(next, next + query.goal_count);
  }
  return read;
}

astar_options Arguments::options(const nb::dict& given) {
  astar_options it = astar_default_options();
  it.progress = report_progress;
  const auto place_list = [this](const astar_place*& first, std::size_t& count) {
    return [this, &first, &count](nb::handle value) {
      const auto read = places(value);
      first = read.data();
      count = read.size();
    };
  };
  fill(given, [&](auto field) {
    field("moves", it.moves);
    field("world", it.world);
    field("avoid", place_list(it.avoid, it.avoid_count));
    field("via", place_list(it.via, it.via_count));
    field("more_starts", place_list(it.more_starts, it.more_start_count));
    field("agent_size", it.agent_size);
    field("radius", it.radius);
    field("snap", it.snap);
    field("max_cost", it.max_cost);
    field("terrain",
          [&](nb::handle prices) { it.terrain = text(call(package.options.attr("pricing"), prices)); });
    field("turn_cost", it.turn_cost);
    field("clearance", [&](nb::handle given) {
      const nb::object pair = call(package.options.attr("clearance_of"), given);
      it.clearance = nb::cast<double>(pair[0]);
      it.clearance_cost = nb::cast<double>(pair[1]);
    });
    field("algorithm", it.algorithm);
    field("heuristic", it.heuristic);
    field("estimate", [&](nb::handle function) {
      it.estimate = estimate_nodes;
      it.estimate_user = function.ptr();
    });
    field("promise", choice("promise", it.promise));
    field("weight", it.weight);
    field("within", it.within);
    field("partial", it.partial);
    field("smooth", it.smooth);
    field("max_expansions", it.max_expansions);
    field("path_form", choice("path_form", it.path_form));
    field("threads", it.threads);
    field("trace", it.trace);
  });
  return it;
}

}  // namespace astard
