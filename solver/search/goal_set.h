#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "solver/map/node.h"

namespace astar {

// The nodes where a search may stop, each with the number of the query's goal that it stands for.
class GoalSet {
 public:
  void clear();
  void add(NodeId node, std::uint32_t owner);

  bool may_contain(NodeId node) const { return node - lowest_ <= span_; }
  bool contains(NodeId node) const { return may_contain(node) && (node == first_ || later_.contains(node)); }
  std::uint32_t owner(NodeId node) const { return node == first_ ? first_owner_ : later_.at(node); }
  // The reference stays good, and follows the set from query to query.
  const std::vector<NodeId>& nodes() const { return nodes_; }

 private:
  std::vector<NodeId> nodes_;
  NodeId lowest_ = kNoNode;  // every goal is from this to this plus the span
  NodeId span_ = 0;
  NodeId first_ = kNoNode;  // apart, since one goal is the usual case
  std::uint32_t first_owner_ = 0;
  std::unordered_map<NodeId, std::uint32_t> later_;
};

}  // namespace astar
