#pragma once

#include <cstddef>
#include <cstdint>

#include "solver/map/jump_rows.h"
#include "solver/search/successors.h"

namespace astar {

// Makes the straight runs of jump point search in one direction, a word of cells at a time. It stands on one
// line of the grid (a row or a column), and can shift to the next.
template <int direction>
class Runner {
 public:
  Runner(const Grid& grid, const JumpRows& jumps, NodeId cell, NodeId goal, int reach)
      : passing_(jumps.passing(direction).row(line_of(cell))),
        open_((kVertical ? grid.columns() : grid.rows()).row(line_of(cell))),
        line_bytes_(jumps.passing(direction).row_bytes()),
        goal_(goal),
        reach_(reach) {}

  // Follows a step in any direction.
  void shift(int step) {
    passing_ += across(step) * line_bytes_;
    open_ += across(step) * line_bytes_;
  }

  bool is_open_towards(NodeId cell, int step) const {
    return BitRows::test(open_ + (across(step) * line_bytes_),
                         place_of(cell) + (kVertical ? kStepY : kStepX)[step]);
  }

  // Offers the goal or the corner that a run from a cell of this line comes to. Returns whether its first
  // step is open.
  [[gnu::always_inline]] bool run(NodeId cell, double g, SuccessorBuffer::Writer& found) const {
    const int from = place_of(cell);
    const int stop = kSign > 0 ? BitRows::next_clear(passing_, from + 1, reach_)
                               : BitRows::previous_clear(passing_, from - 1, reach_);
    const int length = (stop - from) * kSign;
    const bool goes_on = BitRows::test(open_, stop);
    if (line_of(cell) == line_of(goal_)) [[unlikely]] {
      const int ahead = (place_of(goal_) - from) * kSign;
      found.offer(goal_, g + ahead, ahead >= 0 && ahead < length);
    }
    found.offer(cell + (length * step_offset(direction)), g + length, goes_on);
    return goes_on | (length > 1);
  }

 private:
  static constexpr bool kVertical = kStepY[direction] != 0;
  static constexpr int kSign = kStepX[direction] + kStepY[direction];

  static int line_of(NodeId cell) { return kVertical ? x_of(cell) : y_of(cell); }
  static int place_of(NodeId cell) { return kVertical ? y_of(cell) : x_of(cell); }
  static int across(int step) { return (kVertical ? kStepX : kStepY)[step]; }

  const std::uint8_t* passing_;
  const std::uint8_t* open_;
  std::ptrdiff_t line_bytes_;
  NodeId goal_;
  int reach_;
};

}  // namespace astar
