#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "solver/kinds/grid/bit_rows.h"
#include "solver/kinds/grid/grid.h"
#include "solver/portable/compiler.h"

namespace astar {

// Where straight runs over a grid stop, as bits, for block-based jumps (Harabor and Grastien, 2014). A run
// stops at a wall, and at a corner: an open cell where a wall beside the run has just ended (or, where
// corners may be cut, is about to), so that a cheapest path may turn there. Each bit depends on its cell's
// neighbours alone, so an edit costs a few words.
//
// Each direction has its own copy, mirrored so that a run reads forwards. Its lines (rows or columns) are cut
// into windows of 64 cells that begin every 32, and the same window of neighbouring lines lies side by side,
// because a sweep reads one after another.
class JumpRows {
 public:
  static constexpr int kGroup = 32;

  struct Window {
    std::uint64_t passing;  // open, and no corner
    std::uint64_t corners;
  };

  struct Stop {
    int length;
    bool is_open;
  };

  // A cell of the grid, or one just outside, facing one direction.
  struct Lane {
    // It may give up anywhere beyond `reach`.
    ASTAR_ALWAYS_INLINE Stop run(int reach) const {
      const Window* window = first_window();
      int length = -static_cast<int>(place % kGroup);
      std::uint64_t stops = ~window->passing & (~std::uint64_t{1} << (place % kGroup));
      while (stops == 0) {
        window += 2 * stride;
        length += 2 * kGroup;
        stops = ~window->passing | static_cast<std::uint64_t>(length > reach);
      }
      const int stop = std::countr_zero(stops);
      return {length + stop, (((window->passing | window->corners) >> stop) & 1U) != 0};
    }

    const Window* first_window() const { return line + (place / kGroup * stride); }

    const Window* line;
    std::size_t stride;  // from one window of a line to its next
    std::size_t place;   // along the line
  };

  JumpRows(const Grid& grid, bool cuts_corners);
  static std::size_t bytes_for(const Grid& grid);

  void refresh(const Grid& grid, const Rectangle& changed);

  // `line` is the cell's row for left and right, and its column for up and down; `along` is its other
  // coordinate.
  Lane lane(int direction, int line, int along) const {
    const Copy& copy = copies_[direction];
    return {copy.windows.data() + 1 + line, copy.stride,
            static_cast<unsigned>(copy.origin + (copy.sign * along))};
  }

  // How many corners there are, averaged over the four directions.
  std::int64_t corners() const { return corners_ / 4; }

 private:
  struct Copy {
    std::vector<Window> windows;
    std::size_t stride = 0;
    int origin = 0;
    int sign = 0;
  };

  void refresh_lines(const BitRows& open, int backward, const Rectangle& area);
  void store(Copy& copy, int line, int cell, std::uint32_t open, std::uint32_t turns);

  bool cuts_corners_;
  std::array<Copy, 4> copies_;
  std::int64_t corners_ = 0;
};

}  // namespace astar
