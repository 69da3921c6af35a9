#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "solver/map/coordinates.h"

namespace astar {

// A k-d tree (Bentley, 1975) over the positions of nodes. Distances between geographic ones are in metres.
// Nodes that are added go into smaller trees, which are merged as they grow (Bentley and Saxe, 1980).
class PointTree {
 public:
  // Node i is at points[i]. With `include`, only the nodes that it agrees to are in the tree.
  PointTree(std::span<const Point> points, Coordinates coordinates,
            const std::function<bool(NodeId)>& include = {});
  explicit PointTree(std::span<const Point3> points);

  // Comes before adding that many nodes.
  void make_room(std::size_t count);
  void add(NodeId node, Point point);
  // `point` is where the node is.
  void remove(NodeId node, Point point);

  // The nearest node within `radius` that `accept` agrees to; among equals, the first.
  std::optional<NodeId> nearest(Point point, double radius, const std::function<bool(NodeId)>& accept) const;
  // The nearest of all, in a tree that is not empty.
  NodeId nearest(Point3 point) const;
  // In order of number.
  std::vector<NodeId> within(Point point, double radius) const;
  std::size_t bytes() const { return items_.size() * sizeof(Item); }

 private:
  using Position = std::array<double, 3>;
  struct Item {
    Position position;
    NodeId node;  // kNoNode once it is removed
    int axis;     // that it splits its range by
  };

  struct Box {
    Position low;
    Position high;
  };

  struct Tree {
    std::size_t first;  // of its items, which end where the next tree's begin
    Box box;
  };

  Position position_of(Point point) const;
  double squared_reach(double radius) const;
  static Box box_around(std::span<const Item> items);
  static void arrange(std::span<Item> items);
  // Makes one tree of the items from `first` on.
  void add_tree(std::size_t first);
  template <class Visit>
  void walk_all(const Position& centre, const double& limit, Visit visit) const;
  // Along each axis, no item is nearer to the centre than `gaps`. `visit` may lower `limit` as it goes.
  template <class Visit>
  static void walk(std::span<const Item> items, const Position& centre, Position gaps, const double& limit,
                   Visit& visit);

  bool geographic_ = false;
  std::vector<Tree> trees_;  // each over twice the size of the next
  std::vector<Item> items_;  // the middle of each range splits it
};

}  // namespace astar
