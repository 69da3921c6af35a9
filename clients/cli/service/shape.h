#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "solver/map/map.h"

namespace astar::v1 {
class MapShape;
}

namespace astar::cli {

// What the command can tell of a map without downloading it. Each kind of map has its own.
class Shape {
 public:
  static std::shared_ptr<const Shape> of(const v1::MapShape& message);
  static std::shared_ptr<const Shape> of(const Map& map);
  virtual ~Shape() = default;

  // Such as "grid of 96 x 44 cells, moves 8".
  virtual std::string description() const = 0;
  // The numbers that bound its nodes, such as a width and a height. Edits can raise those of a map with
  // names.
  virtual std::vector<std::uint32_t> size() const = 0;
  // Those that it can be drawn by.
  virtual Coordinates coordinates() const = 0;
  // What follows a length in world units.
  virtual std::string_view world_unit() const { return " m"; }
  virtual bool has_depth() const { return false; }
  virtual bool has_move_rules() const { return false; }
  // As Map::credit.
  virtual std::string_view credit() const { return {}; }

  // Whether nodes have names and arcs have numbers. If not, nodes are cells, which go by their positions.
  virtual bool has_names() const { return false; }
  virtual bool may_have_node(NodeId /*node*/) const { return true; }
  // Whether `append_name` can tell how a node is written.
  virtual bool implies_names() const { return true; }
  virtual void append_name(std::string& out, NodeId node) const = 0;
  virtual std::optional<NodeId> node_at(Point /*position*/) const { return std::nullopt; }
  virtual std::optional<NodeId> voxel_at(Point3 /*position*/) const { return std::nullopt; }
};

}  // namespace astar::cli
