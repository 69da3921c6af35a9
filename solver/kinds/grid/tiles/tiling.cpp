#include "solver/kinds/grid/tiles/tiling.h"

#include "solver/portable/compiler.h"

namespace astar::tiles {

Tiling::Tiling(const Grid& grid, Moves moves, const Avoided& avoided)
    : grid_(grid),
      neighbours_(grid, avoided),
      moves_(moves),
      columns_(((grid.width() - 2) / kPitch) + 1),
      rows_(((grid.height() - 2) / kPitch) + 1) {
  avoided.for_each([this](NodeId cell) {
    for_each_tile_with(cell, [this](TileId tile, int x, int y) { avoided_[tile][y] |= 1U << x; });
  });
}

// Past the right edge a row of costs runs on into the next, and below the grid lies a row of walls.
Ground Tiling::ground(TileId tile) const {
  Ground ground;  // NOLINT(*-member-init)
  const int left = x_of(corner(tile));
  const int top = y_of(corner(tile));
  // A uniform grid keeps no costs, so one row serves for all.
  static constexpr Line kOnes = {{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}};
  const double* costs = grid_.is_uniform() ? kOnes.data() : grid_.cost_table() + grid_.slot(corner(tile));
  const std::uint8_t* open = grid_.rows().row(top) + (left / 8);
  const std::ptrdiff_t stride = grid_.is_uniform() ? 0 : grid_.stride();
  const std::ptrdiff_t row_bytes = grid_.rows().row_bytes();
  const int rows_left = grid_.height() - top;
  for (int y = 0; y < kSide; ++y) {
    ground.costs[y] = costs + (std::min(y, rows_left - 1) * stride);
    ground.open[y] = BitRows::word_at(open + (std::min(y, rows_left) * row_bytes)) >> (left % 8);
  }
  ground.moves = moves_;
  if (avoided_.empty()) return ground;
  if (const auto found = avoided_.find(tile); found != avoided_.end()) {
    for (int y = 0; y < kSide; ++y) ground.open[y] &= ~found->second[y];
  }
  return ground;
}

void Tiling::prefetch(TileId tile) const {
  if (grid_.is_uniform()) return;
  const double* costs = grid_.cost_table() + grid_.slot(corner(tile));
  for (int y = std::min(kSide, grid_.height() - y_of(corner(tile))); y > 0; --y, costs += grid_.stride()) {
    for (const int x : {0, kSide / 2, kPitch}) ASTAR_PREFETCH(costs + x);
  }
}

}  // namespace astar::tiles
