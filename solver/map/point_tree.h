#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "solver/map/coordinates.h"

namespace astar {

// A k-d tree (Bentley, 1975) over the positions of nodes. Distances between geographic ones are in metres.
class PointTree {
 public:
  // Node i is at points[i].
  PointTree(std::span<const Point> points, Coordinates coordinates);

  // The nearest node within `radius` that `accept` agrees to; among equals, the first.
  std::optional<NodeId> nearest(Point point, double radius, const std::function<bool(NodeId)>& accept) const;
  // In order of number.
  std::vector<NodeId> within(Point point, double radius) const;
  std::size_t bytes() const { return items_.size() * sizeof(Item); }

 private:
  using Position = std::array<double, 3>;
  struct Item {
    Position position;
    NodeId node;
    int axis;  // that it splits its range by
  };

  struct Box {
    Position low;
    Position high;
  };

  Position position_of(Point point) const;
  double squared_reach(double radius) const;
  static Box box_around(std::span<const Item> items);
  static void arrange(std::span<Item> items);
  Position gaps_to(const Position& centre) const;
  // Along each axis, no item is nearer to the centre than `gaps`. `visit` may lower `limit` as it goes.
  template <class Visit>
  static void walk(std::span<const Item> items, const Position& centre, Position gaps, const double& limit,
                   Visit& visit);

  bool geographic_;
  Box box_{};
  std::vector<Item> items_;  // the middle of each range splits it
};

}  // namespace astar
