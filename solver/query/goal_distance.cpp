#include "solver/query/goal_distance.h"

#include <algorithm>

namespace astar {
namespace {

constexpr std::size_t kMaxGoalsToScan = 16;

}  // namespace

GoalDistance::GoalDistance(const Setting& setting, std::span<const NodeId> goals)
    : setting_(setting), goals_(goals.begin(), goals.end()) {
  std::ranges::sort(goals_);
  goals_.erase(std::ranges::unique(goals_).begin(), goals_.end());
  if (goals_.size() <= kMaxGoalsToScan) return;
  std::vector<Point> points(goals_.size());
  std::ranges::transform(goals_, points.begin(), [this](NodeId goal) { return position(goal); });
  const auto* graph = std::get_if<Graph>(&setting.map());
  tree_.emplace(points, graph != nullptr ? graph->coordinates() : Coordinates::planar);
}

double GoalDistance::remoteness(NodeId node) const {
  if (tree_) {
    const NodeId nearest = tree_->nearest(position(node), kInfinity, [](NodeId) { return true; }).value_or(0);
    return setting_.remoteness(node, goals_[nearest]);
  }
  double least = kInfinity;
  for (const NodeId goal : goals_) least = std::min(least, setting_.remoteness(node, goal));
  return least;
}

Point GoalDistance::position(NodeId node) const {
  const auto* graph = std::get_if<Graph>(&setting_.map());
  return graph != nullptr ? graph->points()[node] : Point(x_of(node), y_of(node));
}

}  // namespace astar
