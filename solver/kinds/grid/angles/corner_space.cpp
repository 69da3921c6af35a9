#include "solver/kinds/grid/angles/corner_space.h"

#include <algorithm>
#include <utility>

namespace astar::angles {

void CornerSpace::begin(NodeId start, Relink relink) {
  const std::uint32_t epoch = memory_.next_epoch(Labeller<NodeId>::kEpochs);
  if (std::exchange(epoch_, epoch) >= epoch) end_labels_.clear();
  end_labels_.resize(view_.end_count());
  labeller_.begin(epoch, relink);
  labeller_.relax(label_of(start), 0, start);
  keeps_taut_ = relink == Relink::always;
  start_ = start;
  goal_in_sight_ = other_end_ = kNoNode;
  cost_in_sight_ = kInfinity;
  exits_.clear();
}

double CornerSpace::direct_cost(NodeId end) const {
  if (!view_.ground().sees(view_.end(start_).spot, view_.end(end).spot)) return kInfinity;
  return distance(view_.end(start_).point, view_.end(end).point);
}

void CornerSpace::join(NodeId goal) {
  if (distance(view_.end(start_).point, view_.end(goal).point) >= cost_in_sight_) return;
  if (const double cost = direct_cost(goal); cost != kInfinity) {
    goal_in_sight_ = goal;
    cost_in_sight_ = cost;
    return;
  }
  for (const Approach& way : approaches_.find(view_.ground(), view_.end(goal), scanner_))
    exits_.offer(way, goal);
}

void CornerSpace::leave_start(SuccessorBuffer::Writer& successors) {
  const End& start = view_.end(start_);
  const auto offer = [&](NodeId node, double cost) {
    successors.offer(node, cost, labeller_.relax(label_of(node), cost, start_));
  };
  spare_.heads.clear();
  if (goal_in_sight_ == kNoNode || !exits_.empty())
    scanner_.look_around(view_.ground(), start.spot, spare_.heads);
  successors.make_room(spare_.heads.size() + 1);
  for (const NodeId corner : spare_.heads) offer(corner, distance(start.point, point_at(corner)));
  if (goal_in_sight_ != kNoNode) offer(goal_in_sight_, cost_in_sight_);
}

// Near what is avoided, even the corners are others than the graph's.
const Fan& CornerSpace::fan_with_avoided(NodeId corner, Quadrant quadrant) {
  if (!view_.may_avoid_any_of(Box::around(corner).grown(Fan::kMargin))) {
    const Fan& usual = view_.graph().fan(corner, quadrant, scanner_, spare_);
    if (!view_.may_avoid_any_of(usual.reach)) return usual;
  }
  spare_.find(view_.ground(), corner, quadrant, scanner_);
  return spare_;
}

double CornerSpace::cost_to_other(NodeId end) {
  if (std::exchange(other_end_, end) != end) {
    other_direct_cost_ = direct_cost(end);
    other_approaches_ = {};
    if (other_direct_cost_ == kInfinity)
      other_approaches_ = approaches_.find(view_.ground(), view_.end(end), scanner_);
  }
  double cost = other_direct_cost_;
  for (const Approach& way : other_approaches_) cost = std::min(cost, cost_to(way.corner) + way.cost);
  return cost;
}

void CornerSpace::route(NodeId node, Path& route) const {
  route.clear();
  route.nodes.push_back(node);
  if (AngleView::is_end(node) && parent(node) != start_ && exits_.at(parent(node)).way.bend != kNoNode)
    route.nodes.push_back(exits_.at(parent(node)).way.bend);
  while (node != start_) route.nodes.push_back(node = parent(node));
  std::ranges::reverse(route.nodes);
}

}  // namespace astar::angles
