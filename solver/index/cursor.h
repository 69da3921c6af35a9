#pragma once

#include <array>

#include "solver/index/index.h"
#include "solver/index/path_query.h"
#include "solver/index/potentials.h"

namespace astar {

// Working memory that one thread reuses from query to query. The index must have a hierarchy, and outlive it.
class Cursor {
 public:
  explicit Cursor(const Index& index)
      : index_(index), query_(*index.hierarchy()), potentials_(*index.hierarchy()) {}

  // The cost between two open nodes, or kInfinity. Replaces the route, if one is given and a path exists.
  double find(NodeId start, NodeId goal, Path* route);

  // For an index whose ends are not nodes, and which joins them itself.
  const Index& index() const { return index_; }
  std::vector<indexing::Terminal>& terminals(indexing::Side side) { return ends_[side].terminals; }
  indexing::PathQuery& query() { return query_; }

  // For a map whose nodes are the vertices. The estimates are the exact costs to the nearest of the goals.
  void aim_at(std::span<const NodeId> goals);
  void estimate(std::span<const NodeId> nodes, double* estimates);

  // For when the index has followed an edit.
  void forget_ends() { ends_[0].node = ends_[1].node = kNoNode; }

 private:
  struct End {
    NodeId node = kNoNode;
    std::vector<indexing::Terminal> terminals;
  };

  std::span<const indexing::Terminal> connect(NodeId node, indexing::Side side);

  const Index& index_;
  indexing::PathQuery query_;
  indexing::Potentials potentials_;
  std::array<End, 2> ends_;
};

}  // namespace astar
