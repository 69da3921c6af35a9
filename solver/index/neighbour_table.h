#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "solver/index/remaining_graph.h"

namespace astar::indexing {

// Finds the witnesses for all pairs of a vertex's neighbours at once, among the paths that pass a neighbour
// at least every second step. Where degrees are high, nearly all witnesses are like that, and this makes
// preparing a grid about a quarter quicker than a search from each neighbour.
class NeighbourTable {
 public:
  explicit NeighbourTable(const RemainingGraph& remaining) : remaining_(&remaining) {}

  void measure(Vertex middle);
  // Between two neighbours of the last middle.
  double cost(Vertex from, Vertex to) const { return costs_[(place(from) * neighbours_.size()) + place(to)]; }

 private:
  // One of a list of the edges from a vertex to neighbours.
  struct Arrival {
    double cost;
    std::uint32_t place;
    std::uint32_t next;
  };

  struct Mark {
    std::uint32_t place = kNone;  // among the neighbours
    std::uint32_t arrivals = kNone;
  };

  std::size_t place(Vertex neighbour) const { return marks_[neighbour].place; }
  void list_neighbours(Vertex middle);
  void join_steps(Vertex middle);
  void close_table();

  const RemainingGraph* remaining_;
  std::vector<Mark> marks_;
  std::vector<Vertex> marked_;
  std::vector<Vertex> neighbours_;
  std::vector<Arrival> arrivals_;
  std::vector<double> costs_;
};

}  // namespace astar::indexing
