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
  std::vector<Point> points(goals_.size());
  std::ranges::transform(goals_, points.begin(), [this](NodeId goal) { return map_.position(goal); });
  tree_.emplace(points, map.coordinates());
}

double GoalDistance::remoteness(NodeId node) const {
  if (tree_) {
    const NodeId nearest =
        tree_->nearest(map_.position(node), kInfinity, [](NodeId) { return true; }).value_or(0);
    return map_.remoteness(node, goals_[nearest]);
  }
  double least = kInfinity;
  for (const NodeId goal : goals_) least = std::min(least, map_.remoteness(node, goal));
  return least;
}

}  // namespace astar
