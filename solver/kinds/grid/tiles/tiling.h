#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <unordered_map>

#include "solver/kinds/grid/steps/cell_space.h"
#include "solver/kinds/grid/tiles/sweeps.h"

namespace astar::tiles {

// A tile is named like a cell, by its column and row.
using TileId = NodeId;

// A grid with costs as one query finds it, cut into tiles.
class Tiling {
 public:
  Tiling(const Grid& grid, Moves moves, const Avoided& avoided);

  const Grid& grid() const { return grid_; }
  Moves moves() const { return moves_; }
  DirectionSet moves_from(NodeId cell) const {
    return legal_moves(neighbours_.open_neighbours(cell, neighbours_.slot(cell)), moves_);
  }

  std::size_t count() const { return static_cast<std::size_t>(columns_) * rows_; }
  std::uint32_t number(TileId tile) const { return (y_of(tile) * columns_) + x_of(tile); }
  bool contains(TileId tile) const { return x_of(tile) < columns_ && y_of(tile) < rows_; }
  static NodeId corner(TileId tile) { return tile * kPitch; }

  // Calls visit(tile, x, y) for each of the one, two or four tiles that have a cell, with its place there.
  template <class Visit>
  void for_each_tile_with(NodeId cell, Visit visit) const {
    const int x = x_of(cell);
    const int y = y_of(cell);
    for (int row = (y - 1) / kPitch; row <= std::min(y / kPitch, rows_ - 1); ++row) {
      for (int column = (x - 1) / kPitch; column <= std::min(x / kPitch, columns_ - 1); ++column)
        visit(cell_at(column, row), x - (column * kPitch), y - (row * kPitch));
    }
  }

  // Where a border runs off the grid, its last cell on it is repeated.
  std::array<NodeId, kSide> cells_along(TileId tile, int border) const {
    const NodeId first = corner(border % 2 == 0 ? tile : tile + step_offset(border));
    const bool is_upright = border < 2;
    const int last = is_upright ? grid_.height() - 1 - y_of(first) : grid_.width() - 1 - x_of(first);
    std::array<NodeId, kSide> cells{};
    for (int i = 0; i < kSide; ++i)
      cells[i] = first + (static_cast<NodeId>(std::min(i, last)) << (is_upright ? 16U : 0U));
    return cells;
  }

  Ground ground(TileId tile) const;
  void prefetch(TileId tile) const;

 private:
  const Grid& grid_;
  Neighbours neighbours_;
  Moves moves_;
  int columns_;
  int rows_;
  std::unordered_map<TileId, CellBits> avoided_;
};

}  // namespace astar::tiles
