#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "solver/fail.h"
#include "solver/kinds/graph/graph.h"
#include "solver/map/size_watch.h"

// What Graph would refuse once built, checked line by line, so that errors come early and name their place.
namespace astar::formats {

// Keys in GraphML, and properties in GeoJSON.
inline constexpr std::size_t kMaxAttributes = 2000;

inline void check_weight(double weight) {
  if (std::isnan(weight)) reject("the weight is not a number");
  if (weight < 0) reject("the weight {} is negative", weight);
  if (weight > kMaxCost && weight != kInfinity) reject("the weight {} is above {}", weight, kMaxCost);
}

inline void check_node_limit(std::int64_t nodes) {
  if (nodes > kMaxGraphNodes)
    fail(Fault::over_limit, "{} nodes are past the limit of {}", nodes, kMaxGraphNodes);
  if (nodes > 0) SizeWatch::note(static_cast<std::size_t>(nodes) * sizeof(NodeId));
}

inline void check_arc_count(std::int64_t arcs) {
  if (arcs < 0) reject("the number of arcs is negative");
  if (arcs > kMaxGraphArcs) fail(Fault::over_limit, "{} arcs are past the limit of {}", arcs, kMaxGraphArcs);
  SizeWatch::note(static_cast<std::size_t>(arcs) * sizeof(Arc));
}

// Checks an edge, and appends its arc and perhaps the way back.
inline void append_edge(std::vector<Arc>& arcs, const Arc& arc, bool both_ways) {
  check_weight(arc.weight);
  arcs.push_back(arc);
  if (both_ways) arcs.push_back({arc.head, arc.tail, arc.weight});
  check_arc_count(std::ssize(arcs));
}

}  // namespace astar::formats
