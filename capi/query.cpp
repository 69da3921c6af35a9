// The calls that block until they have their answer.
#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "capi/boundary.h"
#include "capi/convert.h"
#include "capi/handles.h"
#include "capi/reporter.h"
#include "solver/query/flood.h"
#include "solver/query/search.h"
#include "solver/thread_team.h"

using namespace astar;
using namespace astar::capi;

namespace {

// What each of these calls starts from.
struct Call {
  Call(const astar_solver* solver, const astar_map* map, const astar_options* given)
      : solver(*required(solver, "solver").solver),
        options(sized(given, astar_default_options(), "options")),
        revision(required(map, "map").live.snapshot()),
        reporter(options.progress, options.progress_user) {}

  const Solver& solver;
  astar_options options;
  Snapshot revision;
  Reporter reporter;
};

struct OwnedField : astar_field {
  std::vector<astar_reached> nodes;
  std::vector<std::int32_t> owned_sources;
  std::vector<std::int32_t> owned_steps;
  std::vector<Stretch> owned_stretches;
  std::vector<astar_stretch> listed_stretches;
};

astar_field* list_field(Call call, const FieldQuery& query) {
  Reach reach(call.solver, call.revision, to_travel(call.options), query);
  auto made = std::make_unique<OwnedField>();
  for (bool done = false; !done; call.reporter.report(0)) {
    done = reach.advance(kSlice);
    for (const Reached& each : reach.reached()) made->nodes.push_back({each.node, each.cost});
    made->owned_sources.insert(made->owned_sources.end(), reach.sources().begin(), reach.sources().end());
    made->owned_steps.insert(made->owned_steps.end(), reach.steps().begin(), reach.steps().end());
  }
  for (const Stretch& each : made->owned_stretches = reach.stretches()) {
    made->listed_stretches.push_back({each.way, each.name.c_str(), each.cost,
                                      same_layout<astar_point>(each.line.data()), each.line.size()});
  }
  static_cast<astar_field&>(*made) = {made->nodes.data(),
                                      made->nodes.size(),
                                      call.revision->number(),
                                      made->owned_sources.data(),
                                      made->owned_steps.data(),
                                      query.steps && reach.steps_join_up(),
                                      made->listed_stretches.data(),
                                      made->listed_stretches.size()};
  return made.release();
}

template <class Resumable, class Poll>
void finish(Resumable& work, Poll checkpoint) {
  while (!work.advance(kSlice)) checkpoint();
}

template <class Poll>
astar_result* answer(Search& search, const astar_query& query, Poll checkpoint) {
  search.start(to_place(query.start), Goals(query.goals, query.goal_count).places());
  finish(search, checkpoint);
  return new_result(std::move(search.result()));
}

// Runs `work(item, tool, checkpoint)` for each item, on threads that each `make(checkpoint)` a tool of their
// own. An error says which item failed.
template <class Make, class Work>
void share(Call& call, std::size_t count, const char* noun, Make make, Work work) {
  call.reporter.follow([&](const auto& progress) {
    ThreadTeam team(call.options.threads, progress, count);
    std::vector<std::optional<decltype(make(Checkpoint()))>> tools(team.size());
    team.begin_stage(1);
    tools.front() = make([&] { team.checkpoint(0); });  // bad options are no item's fault
    team.for_each(count, 1, [&](std::size_t item, unsigned worker) {
      if (worker == 0) team.report(static_cast<double>(item) / static_cast<double>(count));
      auto& tool = tools[worker];
      const auto checkpoint = [&] { team.checkpoint(worker); };
      if (!tool) tool = make(checkpoint);
      try {
        work(item, *tool, checkpoint);
      } catch (const Error& failure) {
        if (failure.fault() == Fault::cancelled) throw;
        fail(failure.fault(), "{} {}: {}", noun, item, failure.what());
      }
    });
  });
}

}  // namespace

astar_status astar_solve(const astar_solver* solver, const astar_map* map, astar_place start,
                         const astar_place* goals, size_t goal_count, const astar_options* options,
                         astar_result** result, astar_error* error) {
  return guarded(error, [&] {
    auto& out = output(result, "result");
    Call call(solver, map, options);
    const auto checkpoint = [&] { call.reporter.report(0); };
    Options converted = to_options(call.options);
    converted.checkpoint = checkpoint;
    Search search(call.solver, std::move(call.revision), converted);
    out = answer(search, {start, goals, goal_count}, checkpoint);
  });
}

astar_status astar_solve_batch(const astar_solver* solver, const astar_map* map, const astar_query* queries,
                               size_t count, const astar_options* options, astar_result** results,
                               astar_error* error) {
  std::span<astar_result*> out;
  const astar_status status = guarded(error, [&] {
    out = array(results, count, "results");
    std::ranges::fill(out, nullptr);
    const auto given = array(queries, count, "queries");
    Call call(solver, map, options);
    share(
        call, count, "query",
        [&](const Checkpoint& checkpoint) {
          Options converted = to_options(call.options);
          converted.checkpoint = checkpoint;
          return Search(call.solver, call.revision, converted);
        },
        [&](std::size_t query, Search& search, auto checkpoint) {
          out[query] = answer(search, given[query], checkpoint);
        });
  });
  if (status != ASTAR_OK) {
    for (astar_result*& result : out) astar_result_free(std::exchange(result, nullptr));
  }
  return status;
}

astar_status astar_reach(const astar_solver* solver, const astar_map* map, astar_place start,
                         const astar_options* options, astar_field** field, astar_error* error) {
  return guarded(error, [&] {
    auto& out = output(field, "field");
    const Place place = to_place(start);
    out = list_field({solver, map, options}, {.ends = {&place, 1}});
  });
}

astar_status astar_reach_many(const astar_solver* solver, const astar_map* map, const astar_place* ends,
                              size_t end_count, uint32_t direction, const astar_options* options,
                              astar_field** field, astar_error* error) {
  return guarded(error, [&] {
    auto& out = output(field, "field");
    const std::vector<Place> places = to_places(ends, end_count, "ends");
    out = list_field({solver, map, options}, {places, to_direction(direction), true});
  });
}

void astar_field_free(astar_field* field) { delete static_cast<OwnedField*>(field); }

astar_status astar_reach_dense(const astar_solver* solver, const astar_map* map, const astar_place* ends,
                               size_t end_count, uint32_t direction, const astar_options* options,
                               astar_field_arrays* arrays, astar_error* error) {
  return guarded(error, [&] {
    Call call(solver, map, options);
    astar_field_arrays& out = required(arrays, "arrays");
    if (out.size < sizeof out) reject("arrays.size is {}; set it to sizeof(astar_field_arrays)", out.size);
    const std::size_t count = call.revision->map().node_count();
    if (out.count != count) reject("arrays.count is {}, but the map has {} nodes", out.count, count);
    const std::size_t step_count = out.sources != nullptr || out.steps != nullptr ? count : 0;
    const std::vector<Place> places = to_places(ends, end_count, "ends");
    DenseField field(
        call.solver, call.revision, to_travel(call.options), {places, to_direction(direction)},
        {array(out.costs, count, "arrays.costs"), array(out.sources, step_count, "arrays.sources"),
         array(out.steps, step_count, "arrays.steps")});
    finish(field, [&] { call.reporter.report(0); });
    out.revision = call.revision->number();
    out.steps_join_up = field.steps_join_up();
  });
}

astar_status astar_map_array_shape(const astar_map* map, size_t* sides, size_t* count, astar_error* error) {
  return guarded(error, [&] {
    const std::vector<std::size_t> shape = required(map, "map").live.snapshot()->map().array_shape();
    std::ranges::copy(shape, &required(sides, "sides"));
    required(count, "count") = shape.size();
  });
}

astar_status astar_follow_steps(const int32_t* steps, size_t count, size_t first, int32_t* positions,
                                size_t capacity, size_t* length, astar_error* error) {
  return guarded(error, [&] {
    const std::vector<std::int32_t> path = follow_steps(array(steps, count, "steps"), first);
    std::copy_n(path.begin(), std::min(path.size(), capacity),
                array(positions, capacity, "positions").begin());
    required(length, "length") = path.size();
  });
}

astar_status astar_matrix(const astar_solver* solver, const astar_map* map, const astar_place* starts,
                          size_t start_count, const astar_place* goals, size_t goal_count,
                          const astar_options* options, double* costs, uint64_t* revision,
                          astar_error* error) {
  return guarded(error, [&] {
    Call call(solver, map, options);
    const auto rows = array(starts, start_count, "starts");
    const std::vector<Place> columns = to_places(goals, goal_count, "goals");
    const auto out = array(costs, start_count * goal_count, "costs");
    const Travel travel = to_travel(call.options);
    share(
        call, start_count, "start",
        [&](const Checkpoint&) {
          return MatrixRows(call.solver, call.revision, travel, columns, start_count);
        },
        [&](std::size_t row, MatrixRows& matrix, auto checkpoint) {
          matrix.start(to_place(rows[row]));
          finish(matrix, checkpoint);
          std::ranges::copy(matrix.costs(), out.subspan(row * goal_count).begin());
        });
    if (revision != nullptr) *revision = call.revision->number();
  });
}
