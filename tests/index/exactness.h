// Holds an index to Dijkstra's search.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "solver/index/cursor.h"
#include "solver/index/many_to_many.h"
#include "solver/index/preparation.h"
#include "tests/index/maps.h"

namespace astar::reference {

inline bool is_close(double cost, double expected) {
  return cost == expected || std::abs(cost - expected) <= 1e-10 * std::min(cost, expected);
}

// Empty unless each cell is a straight or diagonal run from the one before.
inline std::vector<NodeId> every_cell(const std::vector<NodeId>& turns) {
  std::vector<NodeId> cells = {turns.front()};
  for (const NodeId turn : turns) {
    const int dx = x_of(turn) - x_of(cells.back());
    const int dy = y_of(turn) - y_of(cells.back());
    if (dx != 0 && dy != 0 && std::abs(dx) != std::abs(dy)) return {};
    while (cells.back() != turn)
      cells.push_back(cells.back() + cell_at(std::clamp(dx, -1, 1), std::clamp(dy, -1, 1)));
  }
  return cells;
}

// NaN unless the arcs join the nodes, and no node comes twice.
inline double walk_arcs(const std::vector<Arc>& arcs, const Path& route) {
  if (route.arcs.size() + 1 != std::set(route.nodes.begin(), route.nodes.end()).size()) return NAN;
  double total = 0;
  for (std::size_t i = 0; i < route.arcs.size(); ++i) {
    const Arc& arc = arcs.at(route.arcs[i]);
    total += arc.tail == route.nodes[i] && arc.head == route.nodes[i + 1] ? arc.weight : NAN;
  }
  return total;
}

struct Sample {
  int starts;
  int goals;
};

// Neighbours first, whose paths stay low in the hierarchy, and the goals are starts too.
inline void expect_exact_table(const Index& index, const Network& network, Random& random) {
  ManyToMany goals(index);
  std::vector<int> nodes;
  for (int i = 0, first = below(random, network.size()); i < 40; ++i) {
    const int node = i < 10 ? (first + i) % network.size() : below(random, network.size());
    if (!network.usable[node]) continue;
    ASSERT_TRUE(goals.add(network.node(node)));
    nodes.push_back(node);
  }
  for (std::size_t start = 0; start < nodes.size(); start += 20) {
    const std::span<const double> costs = goals.costs_from(network.node(nodes[start]));
    const std::vector<double> distances = network.distances(nodes[start]);
    for (std::size_t goal = 0; goal < nodes.size(); ++goal)
      ASSERT_PRED2(is_close, costs[goal], distances[nodes[goal]]);
  }
}

inline void expect_exact_estimates(const Index& index, const Network& network, Random& random) {
  const std::array goals = {static_cast<NodeId>(below(random, network.size())),
                            static_cast<NodeId>(below(random, network.size()))};
  Cursor cursor(index);
  cursor.aim_at(goals);
  for (int i = 0; i < 3; ++i) {
    const auto node = static_cast<NodeId>(below(random, network.size()));
    const std::vector<double> distances = network.distances(static_cast<int>(node));
    double estimate = 0;
    cursor.estimate({&node, 1}, &estimate);
    ASSERT_PRED2(is_close, estimate, std::min(distances[goals[0]], distances[goals[1]]));
  }
}

// Walks the route between some pairs of nodes. `arcs` is for graphs.
inline void expect_exact(const Index& index, const Network& network, const std::vector<Arc>& arcs,
                         Sample sample, Random& random) {
  ASSERT_NE(index.hierarchy(), nullptr);
  expect_exact_table(index, network, random);
  if (network.width == 0) expect_exact_estimates(index, network, random);
  Cursor cursor(index);
  Path route;
  for (int i = 0; i < sample.starts; ++i) {
    const int start = below(random, network.size());
    if (!network.usable[start]) continue;
    const std::vector<double> distances = network.distances(start);
    for (int j = 0; j < std::min(sample.goals, network.size()); ++j) {
      // Near goals first: theirs are the paths that stay low in the hierarchy.
      const int goal = j < 8 || sample.goals >= network.size() ? (start + j) % network.size()
                                                               : below(random, network.size());
      if (!network.usable[goal]) continue;
      const double cost = cursor.find(network.node(start), network.node(goal), &route);
      ASSERT_TRUE(is_close(cost, distances[goal]))
          << start << " to " << goal << ": " << cost << ", not " << distances[goal];
      ASSERT_EQ(cursor.find(network.node(start), network.node(goal), nullptr), cost);
      if (cost == kInfinity) continue;
      ASSERT_EQ(route.nodes.front(), network.node(start));
      ASSERT_EQ(route.nodes.back(), network.node(goal));
      const double walked =
          network.width == 0 ? walk_arcs(arcs, route) : network.walk(every_cell(route.nodes));
      ASSERT_TRUE(is_close(walked, cost))
          << start << " to " << goal << ": walked " << walked << ", not " << cost;
    }
  }
}

}  // namespace astar::reference
