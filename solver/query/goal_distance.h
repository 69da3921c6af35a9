#pragma once

#include <optional>
#include <span>
#include <vector>

#include "solver/map/point_tree.h"
#include "solver/query/setting.h"

namespace astar {

// How far nodes are from the nearest of some goals, in a time that hardly grows with their number.
class GoalDistance {
 public:
  // The setting must outlive it.
  GoalDistance(const Setting& setting, std::span<const NodeId> goals);

  // As Setting::remoteness measures it.
  double remoteness(NodeId node) const;

 private:
  Point position(NodeId node) const;

  const Setting& setting_;
  std::vector<NodeId> goals_;
  std::optional<PointTree> tree_;  // over goals_, when they are many
};

}  // namespace astar
