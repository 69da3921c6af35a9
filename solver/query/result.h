#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/method/map_view.h"
#include "solver/method/method.h"

namespace astar {

// Where an end of a query was put: by `snap`, or because a world position means the nearest node.
struct Snapped {
  NodeId node = 0;
  double distance = 0;        // from the place that was asked for, in the caller's units
  std::optional<Point> spot;  // where the end lies on a street; `node` is then the nearer end of its arc
  bool operator==(const Snapped&) const = default;
};

inline std::optional<Snapped> reported(const MapView& view, const Match& match) {
  if (match.spot) return Snapped{match.spot->nearest, match.distance.value_or(0), match.spot->point};
  return match.distance ? std::optional(Snapped{view.map_node(match.node), *match.distance}) : std::nullopt;
}

struct Result {
  Outcome outcome = Outcome::unreachable;
  double cost = kInfinity;  // finite for `found` and `partial`
  // For `found`: no path to a goal is cheaper. For `unreachable` and the blocked outcomes: true, since they
  // are certain. For `partial` and `limit_reached`: false.
  bool optimal = false;
  Path path;
  std::optional<std::uint32_t> goal;  // for `found`: which of the query's goals was reached
  std::optional<Snapped> snapped_start;
  std::optional<Snapped> snapped_goal;  // the goal that was reached, or else the only one
  MethodInfo method;                    // set when the search starts, though `auto` may later fall back on A*
  Counters counters;
  std::uint64_t revision = 0;
  double micros = 0;                   // time inside the solver, building the path included
  std::optional<std::uint32_t> start;  // with several starts and a path: which it sets out from
  std::vector<double> legs;            // with stops and a path: the cost of each leg that it has
  std::vector<double> stop_distances;  // how far each stop was moved, if any was snapped or matched
};

}  // namespace astar
