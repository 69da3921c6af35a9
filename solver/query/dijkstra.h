#pragma once

#include <optional>
#include <utility>

#include "solver/method/query_context.h"
#include "solver/query/solver.h"

namespace astar {

// Dijkstra's search from one start, with no goal: what distance fields and cost matrices share.
struct Dijkstra {
  Dijkstra(const Solver& solver, Snapshot revision, const Travel& travel)
      : query(solver.plugins(), solver.workspaces(), std::move(revision), travel, {}, Tracing::off),
        view(*query.view) {}

  // The start must be usable.
  void begin(NodeId start) {
    if (!query.engine)
      query.engine = view.make_engine({query.workspaces, query.target, Tracing::off, query.events});
    query.engine->begin(start, query.rules);
  }

  // Returns a cost such that every label below it is final, which is infinite once the search is over.
  double advance(std::uint64_t budget) const {
    return query.engine->advance(budget) == Status::running ? query.engine->progress().bound : kInfinity;
  }

  QueryContext query;
  MapView& view;
};

}  // namespace astar
