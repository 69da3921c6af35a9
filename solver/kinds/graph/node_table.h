#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "solver/lazy.h"
#include "solver/map/edit.h"
#include "solver/map/node_names.h"
#include "solver/map/point_tree.h"

namespace astar {

// The nodes of a graph. A removed one keeps its number, name and point.
class NodeTable {
 public:
  // `points` has one entry per node, unless there are no coordinates.
  NodeTable(NodeNames names, Coordinates coordinates, std::vector<Point> points);
  NodeTable(const NodeTable& other);
  NodeTable(NodeTable&&) = default;

  const NodeNames& names() const { return names_; }
  std::size_t removed_count() const { return removed_count_; }
  bool is_removed(NodeId node) const { return removed_count_ != 0 && removed_[node]; }

  Coordinates coordinates() const { return coordinates_; }
  std::span<const Point> points() const { return points_; }
  std::span<const UnitVector> unit_vectors() const { return unit_vectors_; }
  // Of the nodes that have not been removed. It is built when it is first needed.
  const PointTree& point_tree() const;

  // Comes before adding or removing.
  void make_room(std::size_t added);
  // `node` is the next number, or that of the removed node that had this name.
  void add(NodeId node, const NewNode& added);
  void remove(NodeId node);

  std::size_t bytes() const { return names_.bytes() + points().size_bytes() + unit_vectors().size_bytes(); }
  std::size_t cache_bytes() const { return point_tree_.if_built() != nullptr ? point_tree().bytes() : 0; }

 private:
  NodeNames names_;
  Coordinates coordinates_;
  std::vector<Point> points_;
  std::vector<UnitVector> unit_vectors_;
  std::vector<bool> removed_;
  std::size_t removed_count_ = 0;
  Lazy<PointTree> point_tree_;
};

}  // namespace astar
