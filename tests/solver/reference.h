#pragma once

#include <cstdint>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#include "solver/map/map.h"
#include "solver/query/result.h"
#include "solver/query/solver.h"
#include "tests/solver/kinds.h"

// Plain models of maps and a textbook Dijkstra, sharing no logic with the solver.
namespace astar::reference {

using Random = std::mt19937_64;

inline int below(Random& random, int end) { return static_cast<int>(random() % static_cast<unsigned>(end)); }
inline bool chance(Random& random, double share) { return below(random, 1000) < share * 1000; }

// ASTAR_TEST_SCALE makes a long run of a test.
inline int seeds(int usual) {
  const char* scale = std::getenv("ASTAR_TEST_SCALE");  // NOLINT(concurrency-mt-unsafe)
  return usual * (scale != nullptr ? std::stoi(scale) : 1);
}

// Nodes are numbered from 0. A grid's are y * width + x.
struct Network {
  struct Step {
    int to;
    double cost;
  };

  std::vector<double> distances(int start) const;
  // The cost of a path by the cheapest step between each pair of its nodes; infinite if there is none.
  double walk(const std::vector<NodeId>& path) const;
  int index(NodeId node) const {
    return width == 0 ? static_cast<int>(node) : (y_of(node) * width) + x_of(node);
  }
  NodeId node(int index) const { return width == 0 ? index : cell_at(index % width, index / width); }
  int size() const { return static_cast<int>(steps.size()); }

  int width = 0;  // 0 for a graph
  std::vector<std::vector<Step>> steps;
  std::vector<bool> usable;
  std::vector<Point> points;
};

struct PlainGrid {
  // Noise, blocks or both, in a size up to `side` by `side`.
  static PlainGrid random(Random& random, int side, bool weighted);

  bool open(int x, int y) const {
    return x >= 0 && y >= 0 && x < width && y < height && costs[(y * width) + x] != kInfinity;
  }
  void fill(const Rectangle& area, double cost);
  Network network(Moves moves) const;
  Grid grid(Moves moves) const { return Grid::from_costs(width, height, costs, moves); }

  int width = 0;
  int height = 0;
  std::vector<double> costs;
};

struct PlainGraph {
  // Planar points, with loops, parallel arcs, free arcs and weights over many magnitudes.
  static PlainGraph random(Random& random, int most_nodes);

  Network network() const;
  Graph graph() const;

  std::vector<Point> points;
  std::vector<Arc> arcs;
};

// With the bundled plugins and the tests' own.
const Solver& solver();

// Checks the outcome, walks the path, and holds a guaranteed cost to Dijkstra's.
void expect_answer(const Network& network, int start, int goal, double distance, const Result& result);

}  // namespace astar::reference
