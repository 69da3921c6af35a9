#include "solver/method/goal_distance.h"

#include <algorithm>

namespace astar {
namespace {

constexpr std::size_t kMaxGoalsToScan = 16;

}  // namespace

GoalDistance::GoalDistance(const Map& map, std::span<const NodeId> goals)
    : map_(map), goals_(goals.begin(), goals.end()) {
  std::ranges::sort(goals_);
  goals_.erase(std::ranges::unique(goals_).begin(), goals_.end());
  if (goals_.size() <= kMaxGoalsToScan) return;
  std::vector<Point3> points(goals_.size());
  std::ranges::transform(goals_, points.begin(), [this](NodeId goal) { return map_.centre(goal); });
  tree_.emplace(points);
}

double GoalDistance::remoteness(NodeId node) const {
  if (tree_) return map_.remoteness(node, goals_[tree_->nearest(map_.centre(node))]);
  double least = kInfinity;
  for (const NodeId goal : goals_) least = std::min(least, map_.remoteness(node, goal));
  return least;
}

}  // namespace astar
