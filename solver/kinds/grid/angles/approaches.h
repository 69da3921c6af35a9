#pragma once

#include <span>
#include <vector>

#include "solver/kinds/grid/angles/scanner.h"

namespace astar::angles {

// A start, a goal or a stop.
struct End {
  Point given;  // as a reply has it
  Point point;  // on the lattice
  Spot spot;
  NodeId cell;  // one that it touches
  bool is_usable;
};

// The way from an end to a corner where the visibility graph takes over.
struct Approach {
  NodeId corner;
  NodeId bend;  // the corner of the notch that it leaves on the way, or kNoNode
  double cost;
};

// Joins ends to the visibility graph: to the corners that they see and, since the graph has no lines into
// notches, to all that they reach by leaving one. This is working memory for one thread.
class Approaches {
 public:
  // All results last until the next call.
  std::span<const Approach> find(const Ground& ground, const End& end, Scanner& scanner);
  // Only those that leave these notches, which the end lies in.
  std::span<const Approach> find_beyond(std::span<const NodeId> notches, const Ground& ground, const End& end,
                                        Scanner& scanner);
  // The corners of the notches that `find` saw the end in.
  std::span<const NodeId> notches() const { return notches_; }

 private:
  void leave(NodeId notch, const Ground& ground, const End& end, Scanner& scanner);

  std::vector<Approach> approaches_;
  std::vector<NodeId> notches_;
  std::vector<NodeId> seen_;
};

}  // namespace astar::angles
