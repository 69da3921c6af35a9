#include "solver/map/point_tree.h"

#include <astar_plugin.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "solver/map/reserve_more.h"

namespace astar {

PointTree::PointTree(std::span<const Point> points, Coordinates coordinates,
                     const std::function<bool(NodeId)>& include)
    : geographic_(coordinates == Coordinates::geographic) {
  items_.reserve(points.size());
  for (NodeId node = 0; node < points.size(); ++node) {
    if (!include || include(node)) items_.push_back({position_of(points[node]), node, 0});
  }
  if (!items_.empty()) add_tree(0);
}

PointTree::PointTree(std::span<const Point3> points) {
  for (const auto& [x, y, z] : points) items_.push_back({{x, y, z}, static_cast<NodeId>(items_.size()), 0});
  if (!items_.empty()) add_tree(0);
}

void PointTree::add_tree(std::size_t first) {
  const std::span<Item> items = std::span(items_).subspan(first);
  trees_.push_back({first, box_around(items)});
  arrange(items);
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
  if (squared <= limit && item.node != kNoNode) visit(item, squared);
  const double beyond = centre[item.axis] - item.position[item.axis];
  walk(beyond < 0 ? items.first(middle) : items.subspan(middle + 1), centre, gaps, limit, visit);
  gaps[item.axis] = beyond;
  walk(beyond < 0 ? items.subspan(middle + 1) : items.first(middle), centre, gaps, limit, visit);
}

template <class Visit>
void PointTree::walk_all(const Position& centre, const double& limit, Visit visit) const {
  for (std::size_t i = 0; i < trees_.size(); ++i) {
    const auto& [first, box] = trees_[i];
    const std::size_t end = i + 1 < trees_.size() ? trees_[i + 1].first : items_.size();
    Position gaps{};
    for (int axis = 0; axis < 3; ++axis)
      gaps[axis] = centre[axis] - std::clamp(centre[axis], box.low[axis], box.high[axis]);
    walk(std::span(items_).subspan(first, end - first), centre, gaps, limit, visit);
  }
}

std::optional<NodeId> PointTree::nearest(Point point, double radius,
                                         const std::function<bool(NodeId)>& accept) const {
  NodeId best = kNoNode;
  double limit = squared_reach(radius);
  walk_all(position_of(point), limit, [&](const Item& item, double squared) {
    if ((squared == limit && item.node > best) || !accept(item.node)) return;
    best = item.node;
    limit = squared;
  });
  return best == kNoNode ? std::nullopt : std::optional(best);
}

NodeId PointTree::nearest(Point3 point) const {
  std::pair best(kInfinity, kNoNode);
  walk_all({point.x, point.y, point.z}, best.first,
           [&](const Item& item, double squared) { best = std::min(best, {squared, item.node}); });
  return best.second;
}

std::vector<NodeId> PointTree::within(Point point, double radius) const {
  std::vector<NodeId> nodes;
  walk_all(position_of(point), squared_reach(radius),
           [&](const Item& item, double /*squared*/) { nodes.push_back(item.node); });
  std::ranges::sort(nodes);
  return nodes;
}

void PointTree::make_room(std::size_t count) {
  reserve_more(items_, count);
  trees_.reserve(8 * sizeof(NodeId));
}

void PointTree::add(NodeId node, Point point) {
  std::size_t first = items_.size();
  items_.push_back({position_of(point), node, 0});
  for (; !trees_.empty() && first - trees_.back().first <= 2 * (items_.size() - first); trees_.pop_back())
    first = trees_.back().first;
  items_.erase(std::remove_if(items_.begin() + static_cast<std::ptrdiff_t>(first), items_.end(),
                              [](const Item& item) { return item.node == kNoNode; }),
               items_.end());
  add_tree(first);
}

void PointTree::remove(NodeId node, Point point) {
  double limit = 0;
  walk_all(position_of(point), limit, [&](const Item& item, double /*squared*/) {
    if (item.node != node) return;
    items_[&item - items_.data()].node = kNoNode;
    limit = -1;
  });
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
