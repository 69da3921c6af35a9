#pragma once

#include <cstdint>
#include <vector>

#include "solver/index/network.h"

namespace astar::indexing {

// What is left of a network while it is contracted.
struct RemainingGraph {
  Sided<std::vector<std::vector<Edge>>> edges;  // of each vertex, cheapest first
  // The vertices of a round are contracted as if one after another, in this order. kNone for the others.
  std::vector<std::uint32_t> turn;

  // Whether a path that is to stand in for one through `middle` must avoid a vertex.
  bool is_gone_before(Vertex vertex, Vertex middle) const {
    return vertex == middle || (turn[middle] != kNone && turn[vertex] < turn[middle]);
  }
};

}  // namespace astar::indexing
