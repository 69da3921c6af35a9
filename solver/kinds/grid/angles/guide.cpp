#include "solver/kinds/grid/angles/guide.h"

#include <algorithm>
#include <numbers>

namespace astar::angles {
namespace {

// Steps in eight directions between the cells' corners are at most this much longer than a straight line
// (Nash, 2012). It is the root of 4 - 2 sqrt(2), rounded up.
constexpr double kLongestDetour = 1.082392201;

}  // namespace

Rules Guide::begin(Rules rules) {
  const Estimator& estimator = target_.estimator;
  source_ = estimator.is_callback() ? Source::callback : Source::plugin;
  if (estimator.name().empty()) source_ = Source::straight_line;
  has_promise_ = rules.promise != Promise::nothing;
  goals_.clear();
  least_ = {kInfinity, kInfinity};
  most_ = {-kInfinity, -kInfinity};
  slack_ = 0;
  for (const NodeId goal : target_.goals.nodes()) {
    const Point point = goals_.emplace_back(view_.end(goal).point);
    least_ = {std::min(least_.x, point.x), std::min(least_.y, point.y)};
    most_ = {std::max(most_.x, point.x), std::max(most_.y, point.y)};
    slack_ = std::max(slack_, distance(point, point_at(view_.end(goal).cell)));
  }
  // What is consistent from cell to cell need not be so along a line, which is shorter than its steps.
  if (source_ != Source::straight_line && has_promise_) rules.promise = Promise::admissible;
  if (index_ != nullptr) aim_landmarks();
  return rules;
}

void Guide::aim_landmarks() {
  nearest_.fill(kInfinity);
  farthest_.fill(-kInfinity);
  Scanner scanner;
  Approaches approaches;
  for (const NodeId goal : target_.goals.nodes()) {
    for (const Approach& way : approaches.find(view_.ground(), view_.end(goal), scanner)) {
      const auto& costs = (*index_->landmarks())[index_->vertex_of(way.corner)];
      for (std::size_t i = 0; i < costs.size(); ++i) {
        nearest_[i] = std::min(nearest_[i], costs[i] + way.cost);
        farthest_[i] = std::max(farthest_[i], costs[i] - way.cost);
      }
    }
  }
}

void Guide::raise_by_landmarks(const NodeId* nodes, std::size_t count, double* estimates) const {
  for (std::size_t i = 0; i < count; ++i) {
    if (AngleView::is_end(nodes[i])) continue;
    const auto& costs = (*index_->landmarks())[index_->vertex_of(nodes[i])];
    std::array<double, indexing::LegLandmarks::kCount> bounds{};
    for (std::size_t j = 0; j < costs.size(); ++j)
      bounds[j] = std::max(nearest_[j] - costs[j], costs[j] - farthest_[j]);
    // By halves, since one running maximum would wait on itself.
    ASTAR_UNROLL(4)
    for (std::size_t half = bounds.size() / 2; half > 0; half /= 2) {
      for (std::size_t j = 0; j < half; ++j) bounds[j] = std::max(bounds[j], bounds[j + half]);
    }
    estimates[i] = std::max(estimates[i], bounds[0]);
  }
}

double Guide::to_several_goals(Point from) const {
  if (goals_.empty()) return 0;
  if (goals_.size() > kFewGoals)
    return distance(from, {std::clamp(from.x, least_.x, most_.x), std::clamp(from.y, least_.y, most_.y)});
  double least = kInfinity;
  for (const Point goal : goals_) least = std::min(least, distance(from, goal));
  return least;
}

// A callback speaks for the centre of a cell at the corner. A plugin speaks for steps from the corner itself,
// and is believed as far as either their detour or the straight line bears it out.
void Guide::ask_heuristic(const NodeId* nodes, std::size_t count, double* estimates) {
  asked_.assign(nodes, nodes + count);
  for (NodeId& node : asked_) {
    if (source_ == Source::callback || AngleView::is_end(node)) node = view_.map_node(node);
  }
  target_.estimate(asked_.data(), count, estimates);
  for (std::size_t i = 0; i < count; ++i) {
    double& estimate = estimates[i];
    if (!(estimate >= 0)) continue;  // for the search to refuse
    if (AngleView::is_end(nodes[i])) {
      estimate = 0;
    } else if (has_promise_ && source_ == Source::callback) {
      estimate = std::max(estimate - (std::numbers::sqrt2 / 2), 0.0);
    } else if (has_promise_) {
      estimate = std::min(estimate,
                          std::max((estimate / kLongestDetour) - slack_, straight_line(point_at(nodes[i]))));
    }
  }
}

}  // namespace astar::angles
