#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "solver/query/engine.h"

namespace astar {

// Dijkstra's search from one start, with no goal.
struct Flood {
  Flood(const Solver& solver, Snapshot revision, const Travel& travel)
      : solver(solver), setting(std::move(revision), travel), target(setting.map()) {}

  // Returns the start, unless it is blocked.
  std::optional<NodeId> begin(const Place& from) {
    const NodeId start = setting.match(from, "start").node;
    if (!setting.is_usable(start)) return std::nullopt;
    if (!engine) engine = make_engine(solver, setting, target, Stride::steps, Tracing::off, no_events);
    engine->begin(start, {.max_cost = setting.max_cost()});
    return start;
  }

  // Returns a cost such that every label below it is final, which is infinite once the flood is over.
  double advance(std::uint64_t budget) const {
    return engine->advance(budget) == Status::running ? engine->progress().bound : kInfinity;
  }

  bool is_within_limit(double cost) const { return cost <= setting.max_cost() * (1 + kRounding); }

  const Solver& solver;
  Setting setting;
  MapTarget target;
  std::vector<Event> no_events;
  std::unique_ptr<Engine> engine;
};

}  // namespace astar
