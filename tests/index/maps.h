#pragma once

#include <array>

#include "tests/solver/reference.h"

namespace astar::reference {

inline constexpr std::array kAllMoves = {Moves::four, Moves::eight, Moves::eight_one_side, Moves::eight_any};

// The same arcs, each with a reverse of the same weight.
inline PlainGraph both_ways(PlainGraph graph) {
  for (const Arc arc : std::vector(graph.arcs)) graph.arcs.push_back({arc.head, arc.tail, arc.weight});
  return graph;
}

// Streets in a square, each way with a weight of its own.
template <class Weight>
PlainGraph streets(int side, Weight weight) {
  PlainGraph graph;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const auto here = static_cast<NodeId>(graph.points.size());
      graph.points.emplace_back(x, y);
      for (const NodeId there : {x > 0 ? here - 1 : here, y > 0 ? here - side : here}) {
        graph.arcs.push_back({here, there, weight()});
        graph.arcs.push_back({there, here, weight()});
      }
    }
  }
  return graph;
}

// Arcs between any nodes at all.
inline PlainGraph tangle(Random& random, int nodes, int arcs) {
  PlainGraph graph{std::vector<Point>(nodes)};
  for (int i = 0; i < arcs; ++i) {
    graph.arcs.push_back({static_cast<NodeId>(below(random, nodes)),
                          static_cast<NodeId>(below(random, nodes)), 1.0 + below(random, 100)});
  }
  return graph;
}

inline PlainGrid scattered_walls(Random& random, int side, double share) {
  PlainGrid grid{side, side};
  for (int i = 0; i < side * side; ++i) grid.costs.push_back(chance(random, share) ? kInfinity : 1);
  return grid;
}

}  // namespace astar::reference
