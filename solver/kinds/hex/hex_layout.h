#pragma once

#include <array>
#include <numbers>

#include "solver/kinds/grid/cell.h"

namespace astar {

// Hexes lie in straight lines, which are a grid's rows or its columns, and every other line is shoved along
// by half a cell. A hex's six neighbours are thus among the eight of its square, and go by those directions.
class HexLayout {
 public:
  static constexpr int kSides = 6;
  // The distance between two lines.
  static constexpr double kLineGap = std::numbers::sqrt3 / 2;

  explicit constexpr HexLayout(Moves rule)
      : in_rows_(rule == Moves::hex_odd_rows || rule == Moves::hex_even_rows),
        shoves_even_(rule == Moves::hex_even_rows || rule == Moves::hex_even_columns) {}

  constexpr bool in_rows() const { return in_rows_; }
  constexpr int line_of(NodeId cell) const { return in_rows_ ? y_of(cell) : x_of(cell); }
  constexpr int place_of(NodeId cell) const { return in_rows_ ? x_of(cell) : y_of(cell); }
  constexpr NodeId cell(int line, int place) const {
    return in_rows_ ? cell_at(place, line) : cell_at(line, place);
  }
  // 1 for a line that is shoved, and otherwise 0.
  constexpr int shove(int line) const { return (line & 1) ^ static_cast<int>(shoves_even_); }
  // How far along its line a cell's centre is.
  constexpr double along(NodeId cell) const { return place_of(cell) + (0.5 * shove(line_of(cell))); }

  // The direction across a side, from a cell of this line. Sides are numbered round the hex, and the first
  // three lead to later cells.
  constexpr int direction(int line, int side) const {
    constexpr std::array<int, kSides> kHalfCells = {2, 1, -1, -2, -1, 1};
    const int lines = lines_crossed(side);
    const NodeId step = cell(lines, (kHalfCells[side] + shove(line) - shove(line + lines)) / 2);
    int direction = 0;
    while (step_offset(direction) != step) ++direction;
    return direction;
  }
  static constexpr int lines_crossed(int side) { return std::array{0, 1, 1, 0, -1, -1}[side]; }

 private:
  bool in_rows_;
  bool shoves_even_;
};

}  // namespace astar
