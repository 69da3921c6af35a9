#include "solver/kinds/graph/node_table.h"

#include <utility>

#include "solver/fail.h"
#include "solver/map/reserve_more.h"

namespace astar {

NodeTable::NodeTable(NodeNames names, Coordinates coordinates, std::vector<Point> points)
    : names_(std::move(names)), coordinates_(coordinates), points_(std::move(points)) {
  if (points_.size() != (coordinates == Coordinates::none ? 0 : names_.size())) {
    reject("the graph has {} nodes and {} points; give a point for each node and say what kind, or give none",
           names_.size(), points_.size());
  }
  if (coordinates == Coordinates::geographic) unit_vectors_.reserve(points_.size());
  for (const Point point : points_) {
    check_point(point, coordinates);
    if (coordinates == Coordinates::geographic) unit_vectors_.push_back(unit_vector(point));
  }
}

NodeTable::NodeTable(const NodeTable& other)
    : names_(other.names_),
      coordinates_(other.coordinates_),
      points_(other.points_),
      unit_vectors_(other.unit_vectors_),
      removed_(other.removed_),
      removed_count_(other.removed_count_) {
  // Copying the tree is far quicker than building it again.
  if (const PointTree* tree = other.point_tree_.if_built())
    point_tree_.get([tree] { return std::make_shared<PointTree>(*tree); });
}

const PointTree& NodeTable::point_tree() const {
  return point_tree_.get([this] {
    return std::make_shared<PointTree>(points_, coordinates_,
                                       [this](NodeId node) { return !is_removed(node); });
  });
}

void NodeTable::make_room(std::size_t added) {
  names_.make_room(added);
  removed_.resize(names_.size() + added);
  if (coordinates_ != Coordinates::none) reserve_more(points_, added);
  if (coordinates_ == Coordinates::geographic) reserve_more(unit_vectors_, added);
  if (PointTree* tree = point_tree_.if_built()) tree->make_room(added);
}

void NodeTable::add(NodeId node, const NewNode& added) {
  if (node == names_.size()) {
    names_.add(added.name);
  } else {
    removed_[node] = false;
    --removed_count_;
  }
  if (!added.point) return;
  points_.resize(names_.size());
  points_[node] = *added.point;
  if (coordinates_ == Coordinates::geographic) {
    unit_vectors_.resize(names_.size());
    unit_vectors_[node] = unit_vector(*added.point);
  }
  if (PointTree* tree = point_tree_.if_built()) tree->add(node, *added.point);
}

void NodeTable::remove(NodeId node) {
  removed_[node] = true;
  ++removed_count_;
  if (PointTree* tree = point_tree_.if_built()) tree->remove(node, points_[node]);
}

}  // namespace astar
