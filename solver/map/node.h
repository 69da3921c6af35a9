#pragma once

#include <cstdint>
#include <limits>

namespace astar {

// Each kind of map numbers its nodes in its own way. Plugins and the C API see the same numbers.
using NodeId = std::uint32_t;
// An arc's place in the list that its graph was built from. Arcs that edits add take the next numbers.
using ArcId = std::uint32_t;

inline constexpr NodeId kNoNode = std::numeric_limits<NodeId>::max();
inline constexpr ArcId kNoArc = std::numeric_limits<ArcId>::max();
// The cost of a wall, of a closed arc, and of a path that does not exist.
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
// Sums of costs, and products with lengths and weights, stay finite below this.
inline constexpr double kMaxCost = 1e100;

constexpr bool is_cell_cost(double cost) {
  return cost == kInfinity || cost == 0 || (cost >= 1 / kMaxCost && cost <= kMaxCost);
}

// A cell, a place in the world in metres, or longitude and latitude in degrees.
struct Point {
  double x = 0;
  double y = 0;
  bool operator==(const Point&) const = default;
};

// A voxel, or a place in space.
struct Point3 {
  double x = 0;
  double y = 0;
  double z = 0;
  bool operator==(const Point3&) const = default;
};

}  // namespace astar
