// The calls that block until they have their answer.
#include <algorithm>
#include <cstddef>
#include <utility>

#include "capi/boundary.h"
#include "capi/convert.h"
#include "capi/crew.h"
#include "capi/handles.h"
#include "solver/query/flood.h"
#include "solver/query/search.h"

using namespace astar;
using namespace astar::capi;

namespace {

// What each of these calls starts from.
struct Call {
  Call(const astar_solver* solver, const astar_map* map, const astar_options* given)
      : solver(*required(solver, "solver").solver),
        options(sized(given, astar_default_options(), "options")),
        revision(required(map, "map").live.snapshot()),
        crew(options.progress, options.progress_user) {}

  const Solver& solver;
  astar_options options;
  Snapshot revision;
  Crew crew;
};

struct OwnedField : astar_field {
  std::vector<astar_reached> nodes;
};

astar_result* answer(Search& search, const astar_query& query, Crew& crew) {
  search.start(to_place(query.start), Goals(query.goals, query.goal_count).places());
  crew.finish(search);
  return new_result(std::move(search.result()));
}

// Takes the crew's jobs one by one, and says in an error which of them failed.
template <class Work>
void each_job(Crew& crew, const char* noun, Work work) {
  while (const auto job = crew.take_job()) {
    try {
      work(*job);
    } catch (const Error& failure) {
      if (failure.fault() == Fault::cancelled) throw;
      fail(failure.fault(), "{} {}: {}", noun, *job, failure.what());
    }
  }
}

}  // namespace

astar_status astar_solve(const astar_solver* solver, const astar_map* map, astar_place start,
                         const astar_place* goals, size_t goal_count, const astar_options* options,
                         astar_result** result, astar_error* error) {
  return guarded(error, [&] {
    auto& out = output(result, "result");
    Call call(solver, map, options);
    Search search(call.solver, std::move(call.revision), to_options(call.options));
    out = answer(search, {start, goals, goal_count}, call.crew);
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
    const Options converted = to_options(call.options);
    call.crew.share(count, call.options.threads, [&] {
      Search search(call.solver, call.revision, converted);
      each_job(call.crew, "query",
               [&](std::size_t job) { out[job] = answer(search, given[job], call.crew); });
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
    Call call(solver, map, options);
    Reach reach(call.solver, call.revision, to_travel(call.options), to_place(start));
    auto made = std::make_unique<OwnedField>();
    for (bool done = false; !done; call.crew.checkpoint()) {
      done = reach.advance(kSlice);
      for (const Reached& each : reach.reached()) made->nodes.push_back({each.node, each.cost});
    }
    static_cast<astar_field&>(*made) = {made->nodes.data(), made->nodes.size(), call.revision->number()};
    out = made.release();
  });
}

void astar_field_free(astar_field* field) { delete static_cast<OwnedField*>(field); }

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
    call.crew.share(start_count, call.options.threads, [&] {
      MatrixRows matrix(call.solver, call.revision, travel, columns);
      each_job(call.crew, "start", [&](std::size_t row) {
        matrix.start(to_place(rows[row]));
        call.crew.finish(matrix);
        std::ranges::copy(matrix.costs(), out.subspan(row * goal_count).begin());
      });
    });
    if (revision != nullptr) *revision = call.revision->number();
  });
}
