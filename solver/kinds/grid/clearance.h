#pragma once

#include <cmath>

#include "solver/kinds/grid/grid.h"

namespace astar {

inline constexpr int kMaxClearanceCells = 1024;

// Graded clearance: a cell whose centre is d from that of the nearest wall costs `cost * (1 - d / radius)`
// more, where that is positive. The edge of the map is no wall.
struct Inflation {
  double radius;  // in cells
  double cost;
  // So many columns at the right and rows at the bottom stand for the map's edge, as in the placements of a
  // square body.
  int margin;

  int reach() const { return static_cast<int>(std::ceil(radius)) - 1; }
  bool operator==(const Inflation&) const = default;
  // Within `area`, makes `inflated` a copy of `grid` with those costs.
  void paint(const Grid& grid, const Rectangle& area, Grid& inflated) const;
};

}  // namespace astar
