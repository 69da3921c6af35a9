#pragma once

#include <cstdint>
#include <vector>

#include "solver/kinds/grid/grid.h"

namespace astar {

inline constexpr int kMaxBodyCells = 1024;  // across

// The cells that an agent covers, relative to the one that it is placed by.
class Body {
 public:
  struct Row {
    int y;
    int left;
    int right;  // inclusive
    bool operator==(const Row&) const = default;
  };

  static Body square(int size);
  // Every cell that comes nearer to the centre than `radius` cells.
  static Body disc(double radius);

  const std::vector<Row>& rows() const { return rows_; }
  // No covered cell is further off than this along either axis.
  int reach() const { return rows_.back().y; }
  bool operator==(const Body&) const = default;

  // Within `area`, makes `placements` a copy of `grid` with walls wherever the body would cover a wall or
  // leave the map.
  void paint(const Grid& grid, const Rectangle& area, Grid& placements) const;

 private:
  std::vector<Row> rows_;
};

}  // namespace astar
