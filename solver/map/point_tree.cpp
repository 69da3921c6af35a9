#include "solver/map/point_tree.h"

#include <astar_plugin.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace astar {

PointTree::PointTree(std::span<const Point> points, Coordinates coordinates)
    : geographic_(coordinates == Coordinates::geographic) {
  items_.reserve(points.size());
  for (NodeId node = 0; node < points.size(); ++node) items_.push_back({position_of(points[node]), node, 0});
  if (!items_.empty()) box_ = box_around(items_);
  arrange(items_);
}

PointTree::Box PointTree::box_around(std::span<const Item> items) {
  Box box{items[0].position, items[0].position};
  for (const Item& item : items) {
    for (int axis = 0; axis < 3; ++axis) {
      box.low[axis] = std::min(box.low[axis], item.position[axis]);
      box.high[axis] = std::max(box.high[axis], item.position[axis]);
    }
  }
  return box;
}

PointTree::Position PointTree::gaps_to(const Position& centre) const {
  Position gaps{};
  for (int axis = 0; axis < 3; ++axis)
    gaps[axis] = centre[axis] - std::clamp(centre[axis], box_.low[axis], box_.high[axis]);
  return gaps;
}

void PointTree::arrange(std::span<Item> items) {
  if (items.size() < 2) return;
  const Box box = box_around(items);
  const int axis = std::ranges::max({0, 1, 2}, {},
                                    [&](int candidate) { return box.high[candidate] - box.low[candidate]; });
  const std::size_t middle = items.size() / 2;
  std::ranges::nth_element(items, items.begin() + std::ssize(items) / 2, {},
                           [&](const Item& item) { return item.position[axis]; });
  items[middle].axis = axis;
  arrange(items.first(middle));
  arrange(items.subspan(middle + 1));
}

template <class Visit>
void PointTree::walk(std::span<const Item> items, const Position& centre, Position gaps, const double& limit,
                     Visit& visit) {
  if (items.empty() || (gaps[0] * gaps[0]) + (gaps[1] * gaps[1]) + (gaps[2] * gaps[2]) > limit) return;
  const std::size_t middle = items.size() / 2;
  const Item& item = items[middle];
  double squared = 0;
  for (int axis = 0; axis < 3; ++axis) squared += std::pow(item.position[axis] - centre[axis], 2);
  if (squared <= limit) visit(item.node, squared);
  const double beyond = centre[item.axis] - item.position[item.axis];
  walk(beyond < 0 ? items.first(middle) : items.subspan(middle + 1), centre, gaps, limit, visit);
  gaps[item.axis] = beyond;
  walk(beyond < 0 ? items.subspan(middle + 1) : items.first(middle), centre, gaps, limit, visit);
}

std::optional<NodeId> PointTree::nearest(Point point, double radius,
                                         const std::function<bool(NodeId)>& accept) const {
  NodeId best = kNoNode;
  double limit = squared_reach(radius);
  auto visit = [&](NodeId node, double squared) {
    if ((squared == limit && node > best) || !accept(node)) return;
    best = node;
    limit = squared;
  };
  const Position centre = position_of(point);
  walk(items_, centre, gaps_to(centre), limit, visit);
  return best == kNoNode ? std::nullopt : std::optional(best);
}

std::vector<NodeId> PointTree::within(Point point, double radius) const {
  std::vector<NodeId> nodes;
  auto visit = [&](NodeId node, double /*squared*/) { nodes.push_back(node); };
  const Position centre = position_of(point);
  walk(items_, centre, gaps_to(centre), squared_reach(radius), visit);
  std::ranges::sort(nodes);
  return nodes;
}

PointTree::Position PointTree::position_of(Point point) const {
  return geographic_ ? unit_vector(point) : Position{point.x, point.y, 0};
}

// Chords through the Earth rank points as great circles do.
double PointTree::squared_reach(double radius) const {
  if (!geographic_) return radius * radius;
  const double angle = radius / ASTAR_PLUGIN_EARTH_RADIUS;
  return angle >= std::numbers::pi ? kInfinity : std::pow(2 * std::sin(angle / 2), 2);
}

}  // namespace astar
