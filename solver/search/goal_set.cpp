#include "solver/search/goal_set.h"

#include <algorithm>

namespace astar {

void GoalSet::clear() {
  nodes_.clear();
  first_ = lowest_ = kNoNode;
  span_ = 0;
  if (!later_.empty()) later_ = {};
}

void GoalSet::add(NodeId node, std::uint32_t owner) {
  if (contains(node)) return;
  if (nodes_.empty()) {
    first_ = lowest_ = node;
    first_owner_ = owner;
  } else {
    later_.emplace(node, owner);
    const NodeId highest = std::max(lowest_ + span_, node);
    lowest_ = std::min(lowest_, node);
    span_ = highest - lowest_;
  }
  nodes_.push_back(node);
}

}  // namespace astar
