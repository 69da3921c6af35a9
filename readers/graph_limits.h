#pragma once

#include <cstdint>

#include "solver/fail.h"
#include "solver/map/graph.h"

// What Graph would refuse once built, checked line by line, so that errors come early and name their place.
namespace astar::formats {

inline void check_weight(double weight) {
  if (weight < 0) reject("the weight {} is negative", weight);
  if (weight > kMaxCost && weight != kInfinity) reject("the weight {} is above {}", weight, kMaxCost);
}

inline void check_node_limit(std::int64_t nodes) {
  if (nodes > kMaxGraphNodes)
    fail(Fault::over_limit, "{} nodes are past the limit of {}", nodes, kMaxGraphNodes);
}

inline void check_arc_count(std::int64_t arcs) {
  if (arcs < 0) reject("the number of arcs is negative");
  if (arcs > kMaxGraphArcs) fail(Fault::over_limit, "{} arcs are past the limit of {}", arcs, kMaxGraphArcs);
}

}  // namespace astar::formats
