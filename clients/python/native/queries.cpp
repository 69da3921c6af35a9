// Queries on a map, and searches that go a step at a time.
#include <algorithm>
#include <array>
#include <functional>

#include "arguments.h"

namespace astard {
namespace {

nb::object listed_node(astar_node node, nb::handle reader) {
  if (node == ASTAR_NONE) return nb::none();
  return call(nb::getattr(reader, "listed"), packed(&node, 1))[0];
}

// Keeps a result until someone asks for its streets, which take longer to list than the route to find.
struct Streets {
  nb::list listed() const {
    const astar_journey& journey = *result->journey;
    return list_of(journey.street_count, [&](std::size_t i) {
      const astar_street& it = journey.streets[i];
      return nb::make_tuple(it.way, decoded(it.name), it.metres);
    });
  }

  Owned<astar_result> result;
};

nb::object pair_of(const astar_point* point) {
  return point == nullptr ? nb::none() : nb::object(nb::make_tuple(point->x, point->y));
}

nb::tuple tuple_of(const double* numbers, std::size_t count) {
  return count == 0 ? nb::tuple() : nb::tuple(list_of(count, [&](std::size_t i) { return numbers[i]; }));
}

nb::object to_result(Owned<astar_result> result, nb::handle reader) {
  const astar_result& it = *result;
  const auto with = [&](const auto&... last_fields) {
    return call(package.results.attr("Result"), astar_outcome_name(it.outcome), it.cost, it.optimal,
                it.algorithm, it.heuristic, it.expanded, it.opened, it.micros, it.revision,
                it.goal == ASTAR_NONE ? nb::none() : nb::cast(it.goal), listed_node(it.snapped_start, reader),
                listed_node(it.snapped_goal, reader), it.snapped_start_distance, it.snapped_goal_distance,
                list_of(it.arc_count, [&](std::size_t i) { return it.arcs[i]; }),
                it.states != nullptr ? packed(it.states, it.path_length) : packed(it.path, it.path_length),
                reader, packed(it.line, it.line_length),
                it.start == ASTAR_NONE ? nb::none() : nb::cast(it.start), tuple_of(it.legs, it.leg_count),
                tuple_of(it.stop_distances, it.stop_distance_count), last_fields...);
  };
  if (it.journey != nullptr) {
    return with(pair_of(it.start_spot), pair_of(it.goal_spot), it.journey->seconds, it.journey->metres,
                it.journey->credit, nb::cast(Streets{std::move(result)}));
  }
  if (it.start_spot == nullptr && it.goal_spot == nullptr) return with();
  return with(pair_of(it.start_spot), pair_of(it.goal_spot));
}

// The node ids of the starts and of the goals, or None unless each query is from one cell to one other.
nb::object cell_ids(nb::handle listed) {
  Arguments in;
  const std::vector<astar_query> queries = in.queries(listed);
  const auto fits = [](double number) {
    return number >= 0 && number < 65536 && number == std::floor(number);
  };
  const auto is_cell = [&](const astar_place& it) {
    return it.kind == ASTAR_PLACE_POINT && fits(it.point.x) && fits(it.point.y);
  };
  const auto id = [](const astar_place& it) {
    return static_cast<astar_node>((it.point.y * 65536) + it.point.x);
  };
  for (const astar_query& query : queries) {
    if (query.goal_count != 1 || !is_cell(query.start) || !is_cell(*query.goals)) return nb::none();
  }
  return nb::make_tuple(list_of(queries.size(), [&](std::size_t i) { return id(queries[i].start); }),
                        list_of(queries.size(), [&](std::size_t i) { return id(*queries[i].goals); }));
}

// A search borrows the Python functions that it calls. Its caller keeps them, where the collector sees them.
struct Search {
  Owned<astar_search> handle;
  // The rest is for an implicit graph.
  nb::handle successors, is_goal, estimate;
  std::vector<astar_successor> last_successors;
};

int list_successors(void* user, std::uint64_t state, const astar_successor** successors, std::size_t* count) {
  return respond([&] {
    std::vector<astar_successor>& found = static_cast<Search*>(user)->last_successors;
    found.clear();
    for (const nb::handle step : items_of(call(static_cast<Search*>(user)->successors, state))) {
      const nb::tuple pair(step);
      astar_successor& it = found.emplace_back();
      if (pair.size() != 2 || !read_number(pair[0], it.state) || !read_number(pair[1], it.cost)) {
        misfit("a successor", step, "it must be a state from 0 to 2**64 - 1, and a cost");
      }
    }
    *successors = found.data();
    *count = found.size();
  });
}

int test_goal(void* user, std::uint64_t state, bool* is_goal) {
  return respond(
      [&] { *is_goal = static_cast<bool>(nb::bool_(call(static_cast<Search*>(user)->is_goal, state))); });
}

int estimate_state(void* user, std::uint64_t state, double* estimate) {
  return respond([&] {
    const nb::object given = call(static_cast<Search*>(user)->estimate, state);
    if (!read_number(given, *estimate)) misfit("an estimate", given, "it must be a number");
  });
}

Search* search_implicit(const nb::dict& given) {
  auto search = std::make_unique<Search>();
  astar_implicit it = astar_default_implicit();
  it.user = search.get();
  std::uint64_t start = 0;
  Arguments in;
  in.fill(given, [&](auto field) {
    field("start", start);
    field("successors",
          [&](nb::handle function) { search->successors = function, it.successors = list_successors; });
    field("is_goal", [&](nb::handle function) { search->is_goal = function, it.is_goal = test_goal; });
    field("estimate",
          [&](nb::handle function) { search->estimate = function, it.estimate = estimate_state; });
    field("promise", Arguments::choice("promise", it.promise));
    field("algorithm", it.algorithm);
    field("weight", it.weight);
    field("max_cost", it.max_cost);
    field("max_expansions", it.max_expansions);
    field("max_bytes", it.max_bytes);
    field("trace", it.trace);
  });
  search->handle = make<astar_search>(astar_search_implicit, &it, start);
  return search.release();
}

// One call's solver, map and options. It holds the solver, since a program may swap a map's at any time.
struct Request {
  Request(const Solver& solver, const Map& map, nb::object reader, nb::dict given)
      : solver(solver.handle.get()),
        map(map.handle.get()),
        reader(std::move(reader)),
        given(std::move(given)) {}

  // Calls astar_solve or astar_search_start. `ends` is the start and then the goals.
  template <class Made, class Function>
  Owned<Made> ask(Function function, const nb::tuple& ends) {
    const auto places = in.places(ends);
    return make<Made>(function, solver, map, places[0], places.data() + 1, places.size() - 1, &options);
  }

  nb::object solve(const nb::tuple& ends) { return to_result(ask<astar_result>(astar_solve, ends), reader); }

  Search search(const nb::tuple& ends) { return {ask<astar_search>(astar_search_start, ends)}; }

  nb::list batch(const nb::tuple& listed) {
    const std::vector<astar_query> queries = in.queries(listed);
    std::vector<astar_result*> made(queries.size());
    std::vector<Owned<astar_result>> results(queries.size());
    run([&](astar_error* error) {
      const astar_status status =
          astar_solve_batch(solver, map, queries.data(), queries.size(), &options, made.data(), error);
      for (std::size_t i = 0; i < made.size(); ++i) results[i].reset(made[i]);
      return status;
    });
    return list_of(results.size(), [&](std::size_t i) { return to_result(std::move(results[i]), reader); });
  }

  nb::tuple reach(const nb::tuple& ends, bool to_goals, bool steps) {
    const auto places = in.places(ends);
    const auto field = steps ? make<astar_field>(astar_reach_many, solver, map, places.data(), places.size(),
                                                 to_goals ? ASTAR_TO : ASTAR_FROM, &options)
                             : make<astar_field>(astar_reach, solver, map, places[0], &options);
    const std::span reached(field->reached, field->count);
    const auto nodes = column<astar_node>(reached, &astar_reached::node);
    const auto numbers = [&](const std::int32_t* items) {
      return steps ? nb::cast(column<std::int32_t>(std::span(items, field->count), std::identity()))
                   : nb::none();
    };
    const nb::list stretches = list_of(field->stretch_count, [&](std::size_t i) {
      const astar_stretch& it = field->stretches[i];
      return nb::make_tuple(it.way, decoded(it.name), it.cost, packed(it.line, it.line_length));
    });
    return nb::make_tuple(column<double>(reached, &astar_reached::cost), field->revision,
                          numbers(field->sources), numbers(field->steps), field->steps_join_up,
                          packed(nodes.data(), nodes.size()), stretches);
  }

  nb::list array_shape() const {
    std::array<std::size_t, 3> sides{};
    std::size_t count = 0;
    run(astar_map_array_shape, map, sides.data(), &count);
    return list_of(count, [&](std::size_t i) { return sides[i]; });
  }

  template <class T>
  using Items = nb::ndarray<T, nb::c_contig, nb::device::cpu>;

  nb::tuple fill_field(const nb::tuple& ends, bool to_goals, const Items<double>& costs,
                       const Items<std::int32_t>& sources, const Items<std::int32_t>& steps) {
    astar_field_arrays arrays = {sizeof arrays, costs.size(), costs.data(), sources.data(), steps.data()};
    run(astar_reach_dense, solver, map, in.places(ends).data(), ends.size(), to_goals ? ASTAR_TO : ASTAR_FROM,
        &options, &arrays);
    return nb::make_tuple(arrays.revision, arrays.steps_join_up);
  }

  void matrix(const nb::tuple& starts, const nb::tuple& goals, const Array<double, 2>& costs) {
    run(astar_matrix, solver, map, in.places(starts).data(), starts.size(), in.places(goals).data(),
        goals.size(), &options, costs.data(), nullptr);
  }

  const astar_solver* solver;
  const astar_map* map;
  nb::object reader;
  nb::dict given;
  Arguments in{reader};
  astar_options options = in.options(given);
};

nb::list follow_steps(const Array<const std::int32_t>& steps, std::size_t first) {
  std::size_t length = 0;
  run(astar_follow_steps, steps.data(), steps.size(), first, nullptr, 0, &length);
  std::vector<std::int32_t> positions(length);
  run(astar_follow_steps, steps.data(), steps.size(), first, positions.data(), positions.size(), &length);
  return list_of(positions.size(), [&](std::size_t i) { return positions[i]; });
}

nb::tuple advance(Search& search, std::uint64_t budget, bool trace) {
  const astar_progress* now = nullptr;
  run(astar_search_advance, search.handle.get(), budget, &now);
  const astar_node* path = nullptr;
  std::size_t length = 0;
  if (!search.successors) run(astar_search_best_path, search.handle.get(), &path, &length);
  const nb::object nodes = packed(path, length);
  const astar_point* line = nullptr;
  std::size_t line_length = 0;
  if (!search.successors && length == 0)
    run(astar_search_best_line, search.handle.get(), &line, &line_length);
  const std::span events(now->events, now->event_count);
  nb::object steps = nb::none();
  if (trace) {
    // A trace is long, and one copy of it is quicker to make than a copy of each column.
    auto* copy = new astar_event[events.size() + 1];
    const nb::capsule owner(copy, [](void* it) noexcept { delete[] static_cast<astar_event*>(it); });
    std::ranges::copy(events, copy);
    const auto view = [&]<class Value>(Value& first) {
      return nb::ndarray<nb::numpy, Value>(&first, {events.size()}, owner, {sizeof *copy / sizeof first});
    };
    steps = nb::make_tuple(column<bool>(events, &astar_event::kind), view(copy->g), view(copy->f),
                           view(copy->node), view(copy->parent));
  }
  return nb::make_tuple(now->done, now->expanded, now->opened, now->open, now->bound, steps, nodes,
                        packed(line, line_length));
}

}  // namespace

void bind_queries(nb::module_& module) {
  nb::class_<Streets>(module, "Streets").def("__call__", &Streets::listed);
  nb::class_<Search>(module, "Search")
      .def("advance", advance)
      .def("cancel", [](Search& search) { astar_search_cancel(search.handle.get()); })
      .def("result", [](const Search& search, nb::handle reader) {
        return to_result(make<astar_result>(astar_search_result, search.handle.get()), reader);
      });
  nb::class_<Request>(module, "Request")
      .def(nb::init<const Solver&, const Map&, nb::object, nb::dict>(), nb::keep_alive<1, 2>())
      .def_ro("reader", &Request::reader)
      .def_ro("given", &Request::given)
      .def("solve", &Request::solve)
      .def("search", &Request::search)
      .def("batch", &Request::batch)
      .def("reach", &Request::reach)
      .def("array_shape", &Request::array_shape)
      .def("fill_field", &Request::fill_field, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
           nb::arg().none())
      .def("matrix", &Request::matrix);
  module.def("search_implicit", search_implicit).def("cell_ids", cell_ids).def("follow_steps", follow_steps);
}

}  // namespace astard
