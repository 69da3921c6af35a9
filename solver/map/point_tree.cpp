#include "solver/map/point_tree.h"

#include <astar_plugin.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace astar {

PointTree::PointTree(const Graph& graph) : geographic_(graph.coordinates() == Coordinates::geographic) {
  items_.reserve(graph.node_count());
  for (NodeId node = 0; node < graph.points().size(); ++node) {
    items_.push_back({geographic_ ? graph.unit_vectors()[node] : position_of(graph.points()[node]), node, 0});
  }
  arrange(items_);
}

void PointTree::arrange(std::span<Item> items) {
  if (items.size() < 2) return;
  Position low = items[0].position;
  Position high = low;
  for (const Item& item : items) {
    for (int axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], item.position[axis]);
      high[axis] = std::max(high[axis], item.position[axis]);
    }
  }
  const int axis =
      std::ranges::max({0, 1, 2}, {}, [&](int candidate) { return high[candidate] - low[candidate]; });
  const std::size_t middle = items.size() / 2;
  std::ranges::nth_element(items, items.begin() + std::ssize(items) / 2, {},
                           [&](const Item& item) { return item.position[axis]; });
  items[middle].axis = axis;
  arrange(items.first(middle));
  arrange(items.subspan(middle + 1));
}

template <class Visit>
void PointTree::walk(std::span<const Item> items, const Position& centre, const double& limit, Visit& visit) {
  if (items.empty()) return;
  const std::size_t middle = items.size() / 2;
  const Item& item = items[middle];
  double squared = 0;
  for (int axis = 0; axis < 3; ++axis) squared += std::pow(item.position[axis] - centre[axis], 2);
  if (squared <= limit) visit(item.node, squared);
  const double beyond = centre[item.axis] - item.position[item.axis];
  walk(beyond < 0 ? items.first(middle) : items.subspan(middle + 1), centre, limit, visit);
  if (beyond * beyond <= limit)
    walk(beyond < 0 ? items.subspan(middle + 1) : items.first(middle), centre, limit, visit);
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
  walk(items_, position_of(point), limit, visit);
  return best == kNoNode ? std::nullopt : std::optional(best);
}

std::vector<NodeId> PointTree::within(Point point, double radius) const {
  std::vector<NodeId> nodes;
  auto visit = [&](NodeId node, double /*squared*/) { nodes.push_back(node); };
  walk(items_, position_of(point), squared_reach(radius), visit);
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
