#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "solver/index/neighbour_table.h"
#include "solver/index/remaining_graph.h"

namespace astar::indexing {

struct Shortcut {
  Vertex tail;
  Vertex head;
  double cost;
  PieceId first;
  PieceId second;
};

// A path through a vertex needs a shortcut unless another path, its witness, is as cheap. This search may
// miss witnesses, which adds needless shortcuts but never a wrong cost.
class WitnessSearch {
 public:
  explicit WitnessSearch(const RemainingGraph& remaining) : remaining_(&remaining), neighbours_(remaining) {}

  // Appends the shortcuts that must replace a vertex; in a symmetric network, one of each pair.
  void find_shortcuts(Vertex middle, std::vector<Shortcut>& shortcuts);

 private:
  struct Label {
    double cost = kInfinity;
    double wanted = -1;  // for a target without a witness yet, the most that one may cost
  };

  struct Target {
    Vertex vertex;
    double last_edge;  // the cheapest edge into it
  };

  void search(Vertex middle, Vertex source, std::span<const Target> targets);

  const RemainingGraph* remaining_;
  NeighbourTable neighbours_;
  std::vector<Label> labels_;
  std::vector<Vertex> touched_;
  std::vector<Target> targets_;
  MinHeap heap_;
};

}  // namespace astar::indexing
