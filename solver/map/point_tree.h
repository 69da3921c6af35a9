#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "solver/map/graph.h"

namespace astar {

// A k-d tree over the nodes of a graph with coordinates. Distances are the graph's own: metres if geographic.
class PointTree {
 public:
  explicit PointTree(const Graph& graph);

  // The nearest node within `radius` that `accept` agrees to; among equals, the first.
  std::optional<NodeId> nearest(Point point, double radius, const std::function<bool(NodeId)>& accept) const;
  // In order of number.
  std::vector<NodeId> within(Point point, double radius) const;

 private:
  using Position = std::array<double, 3>;
  struct Item {
    Position position;
    NodeId node;
    int axis;  // that it splits its range by
  };

  Position position_of(Point point) const;
  double squared_reach(double radius) const;
  static void arrange(std::span<Item> items);
  // `visit` may lower `limit` as it goes.
  template <class Visit>
  static void walk(std::span<const Item> items, const Position& centre, const double& limit, Visit& visit);

  bool geographic_;
  std::vector<Item> items_;  // the middle of each range splits it
};

}  // namespace astar
