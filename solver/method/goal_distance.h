#pragma once

#include <optional>
#include <span>
#include <vector>

#include "solver/map/map.h"
#include "solver/map/point_tree.h"

namespace astar {

// How far nodes are from the nearest of some goals, in a time that hardly grows with their number.
class GoalDistance {
 public:
  // The map must outlive it.
  GoalDistance(const Map& map, std::span<const NodeId> goals);

  // As Map::remoteness measures it.
  double remoteness(NodeId node) const;

 private:
  const Map& map_;
  std::vector<NodeId> goals_;
  std::optional<PointTree> tree_;  // over goals_, when they are many
};

}  // namespace astar
