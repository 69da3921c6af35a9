#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/query/query.h"
#include "solver/search/progress.h"

namespace astar {

enum class Outcome : std::uint8_t { found, partial, unreachable, start_blocked, goal_blocked, limit_reached };

// The enumerator's own name.
std::string_view name_of(Outcome outcome);

// What answers a query. It is set when the search starts, though `auto` may later fall back on A*.
struct Method {
  Algorithm algorithm = Algorithm::astar;  // never `automatic`
  std::string heuristic;                   // "callback" for a callback; empty when none is used
  Moves moves = Moves::four;               // grids only
  bool exact = false;                      // whether a path that it finds is a cheapest one
};

// Where an end of a query was put: by `snap`, or because a world position means the nearest node.
struct Snapped {
  NodeId node = 0;
  double distance = 0;  // from the place that was asked for, in the caller's units
  bool operator==(const Snapped&) const = default;
};

struct Result {
  Outcome outcome = Outcome::unreachable;
  double cost = kInfinity;  // finite for `found` and `partial`
  // For `found`: no path to a goal is cheaper. For `unreachable` and the blocked outcomes: true, since they
  // are certain. For `partial` and `limit_reached`: false.
  bool optimal = false;
  std::vector<NodeId> path;
  std::vector<ArcId> arcs;            // graphs only: the arc of each step
  std::optional<std::uint32_t> goal;  // for `found`: which of the query's goals was reached
  std::optional<Snapped> snapped_start;
  std::optional<Snapped> snapped_goal;  // the goal that was reached, or else the only one
  Method method;
  Counters counters;
  std::uint64_t revision = 0;
  double micros = 0;  // time inside the solver, building the path included
};

}  // namespace astar
