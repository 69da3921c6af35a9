#pragma once

#include <cstdint>
#include <limits>

namespace astar {

// A cell of a grid, as y << 16 | x, or the number of a graph's node. Plugins see the same numbers.
using NodeId = std::uint32_t;
// An arc's place in the list that its graph was built from.
using ArcId = std::uint32_t;

inline constexpr NodeId kNoNode = std::numeric_limits<NodeId>::max();
// The cost of a wall, of a closed arc, and of a path that does not exist.
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
// Sums of costs, and products with lengths and weights, stay finite below this.
inline constexpr double kMaxCost = 1e100;

constexpr NodeId cell_at(int x, int y) { return (static_cast<NodeId>(y) << 16U) + static_cast<NodeId>(x); }
constexpr int x_of(NodeId cell) { return static_cast<int>(cell & 0xFFFFU); }
constexpr int y_of(NodeId cell) { return static_cast<int>(cell >> 16U); }

// A cell, a place in the world in metres, or longitude and latitude in degrees.
struct Point {
  double x = 0;
  double y = 0;
  bool operator==(const Point&) const = default;
};

}  // namespace astar
