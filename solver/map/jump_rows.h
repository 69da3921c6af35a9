#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "solver/map/bit_rows.h"
#include "solver/map/grid.h"

namespace astar {

// For each straight direction, a bit per cell: whether a run that way goes on through it. A run stops at a
// wall, and at a cell where a wall beside the run has just ended, since a cheapest path may turn there. Each
// bit depends on its cell's neighbours alone, so an edit costs a few words.
class JumpRows {
 public:
  explicit JumpRows(const Grid& grid);

  void refresh(const Grid& grid, const Rectangle& changed);

  // Rows for left and right, columns for up and down, laid out like the grid's own.
  const BitRows& passing(int direction) const { return passing_[direction]; }
  // How many cells a run may turn at, averaged over the four directions.
  std::int64_t turns() const { return open_ - (passed_ / 4); }

 private:
  void refresh_lines(const BitRows& open, int backward, const Rectangle& area);

  std::array<BitRows, 4> passing_;
  std::int64_t passed_ = 0;
  std::int64_t open_ = 0;
};

}  // namespace astar
