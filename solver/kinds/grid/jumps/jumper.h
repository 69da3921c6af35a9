#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <numbers>

#include "solver/kinds/grid/jumps/jump_rows.h"
#include "solver/kinds/grid/jumps/sweep.h"
#include "solver/portable/compiler.h"

namespace astar {

// Where a path goes on from a cell, as sets of directions.
struct Onward {
  DirectionSet runs;
  DirectionSet sweeps;
};

// The moves of jump point search (Harabor and Grastien, 2011 and 2014) on a uniform grid.
//
// Among equally cheap paths it follows only those that sweep first and then run straight. A sweep is diagonal
// with eight moves and vertical with four, and sends out straight runs at every step. A jump ends where such
// a path rounds a corner.
//
// Sweeps and runs are also cut off after a while, as in bounded jump point search (Sturtevant and Rabin,
// 2016). Otherwise a short query on open ground would scan the whole map.
template <Moves moves>
class Jumper {
 public:
  static constexpr bool kDiagonal = moves != Moves::four;
  static constexpr double kSweepStep = kDiagonal ? std::numbers::sqrt2 : 1;
  // With four moves the runs from a sweep's own cell would go back, or have been made.
  static constexpr int kFirstStep = kDiagonal ? 0 : 1;
  // The heading of a path that has not begun.
  static constexpr int kAnyHeading = kDirections;

  struct Swept {
    int cells;  // that runs were made from
    SweepEnd end;
    std::array<int, 2> furthest;  // that a run went each way, counted from the first cell
  };

  explicit Jumper(const JumpRows& rows) : rows_(rows) {}

  // Of the last step of a jump.
  static int heading(NodeId from, NodeId to) {
    const int dx = x_of(to) - x_of(from);
    const int dy = y_of(to) - y_of(from);
    const int across = std::abs(dx);
    const int down = kDiagonal || dx == 0 ? std::abs(dy) : 0;
    return direction_of(dx * int{across >= down}, dy * int{down >= across});
  }

  static Onward onward(int heading, DirectionSet open) { return kOnward[heading][open]; }
  // The headings with which a jump can end at an open cell that has these open neighbours.
  static DirectionSet corner_headings(DirectionSet open) { return kCornerHeadings[open]; }

  // The directions of a sweep's two runs.
  static constexpr std::array<int, 2> ways(int sweep) {
    return kDiagonal ? std::array{sweep & 1, kUp + ((sweep >> 1) & 1)} : std::array{kLeft, kRight};
  }

  // To a corner or a wall, or until it is cut off somewhere beyond `reach`.
  JumpRows::Stop run(NodeId cell, int direction, int reach) const {
    const NodeId from = std::rotl(cell, 8 * (direction & 2));  // swaps x and y for up and down
    return rows_.lane(direction, y_of(from), x_of(from)).run(reach);
  }

  // Calls found(cell, cost from `first`) for each run that ends elsewhere than at a wall. It leaves out the
  // first cell's runs in the directions that are `made`.
  ASTAR_ALWAYS_INLINE Swept sweep(NodeId first, int direction, int reach, unsigned made, auto found) const {
    const Course& course = kCourses[direction];
    const int x = x_of(first);
    const int y = y_of(first);
    const auto lane = [&](int way, int line, int along, std::ptrdiff_t across) {
      const JumpRows::Lane lane = rows_.lane(way, line, along);
      return typename Sweep<moves>::Lane{lane.first_window(), across, lane.stride,
                                         static_cast<unsigned>(lane.place % JumpRows::kGroup)};
    };
    const auto [one, other] = ways(direction);
    const Sweep<moves> sweep{{lane(one, y, x, course.down),
                              kDiagonal ? lane(other, x, y, course.right) : lane(other, y, x, course.down)},
                             reach};
    const auto scan = sweep.scan(std::min(reach + 1, kMostSweptCells));
    const std::uint64_t left_out = ((made >> one) & 1U) | (((made >> other) & 1U) << 1U);
    for (std::uint64_t rest = scan.finds & ~left_out; rest != 0; rest &= rest - 1) {
      const unsigned run = std::countr_zero(rest);
      const int steps = static_cast<int>(run / 2);
      const int length = sweep.length(steps, run % 2);
      found(first + (steps * course.step) + (length * course.way_steps[run % 2]),
            (steps * kSweepStep) + length);
    }
    return {scan.cells, scan.end, scan.furthest};
  }

  // With four moves a sweep's first cell is a neighbour, which may lie off the grid.
  static bool can_sweep(int direction, DirectionSet open) {
    return kDiagonal || ((open >> direction) & 1U) != 0;
  }

  // The directions in which a sweep makes runs from the cell that it leaves.
  static constexpr unsigned runs_of(int sweep) {
    return kDiagonal ? (1U << ways(sweep)[0]) | (1U << ways(sweep)[1]) : 0;
  }

  // Where the sweep of a jump ends and its run begins.
  static NodeId bend(NodeId from, NodeId to) {
    if (!kDiagonal) return cell_at(x_of(from), y_of(to));
    const int dx = x_of(to) - x_of(from);
    const int dy = y_of(to) - y_of(from);
    const int steps = std::min(std::abs(dx), std::abs(dy));
    return from + cell_at(dx < 0 ? -steps : steps, dy < 0 ? -steps : steps);
  }

 private:
  static constexpr int kLeft = 0, kRight = 1, kUp = 2, kDown = 3;

  // What a sweep in one direction needs.
  struct Course {
    std::array<NodeId, 2> way_steps;
    NodeId step;
    int right;
    int down;
  };

  static constexpr auto kCourses = [] {
    std::array<Course, kDirections> courses{};
    for (int d = 0; d < kDirections; ++d) {
      courses[d] = {{step_offset(ways(d)[0]), step_offset(ways(d)[1])}, step_offset(d), kStepX[d], kStepY[d]};
    }
    return courses;
  }();

  static constexpr bool is_sweep(int direction) { return direction >= (kDiagonal ? 4 : kUp); }

  // The sweeps round the corners that a path is passing, to its left and right.
  static constexpr unsigned turns(int heading, unsigned open) {
    if (is_sweep(heading) && !cuts_corners(moves)) return 0;
    const auto is_open = [&](int dx, int dy) { return ((open >> direction_of(dx, dy)) & 1U) != 0; };
    const int dx = kStepX[heading];
    const int dy = kStepY[heading];
    unsigned sweeps = 0;
    for (const int side : {-1, 1}) {
      const int sx = side * dy;
      const int sy = -side * dx;
      if (is_diagonal(heading)) {
        if (is_open(sx, sy) && !is_open((sx - dx) / 2, (sy - dy) / 2)) sweeps |= 1U << direction_of(sx, sy);
      } else if (cuts_corners(moves) ? !is_open(sx, sy) && is_open(sx + dx, sy + dy)
                                     : is_open(sx, sy) && !is_open(sx - dx, sy - dy)) {
        sweeps |= 1U << (kDiagonal ? direction_of(sx + dx, sy + dy) : direction_of(sx, sy));
      }
    }
    return sweeps;
  }

  static constexpr auto kOnward = [] {
    std::array<std::array<Onward, 256>, kAnyHeading + 1> table{};
    for (unsigned open = 0; open < 256; ++open) {
      for (int heading = 0; heading < kDirections; ++heading) {
        const unsigned sweeps = turns(heading, open) | (unsigned{is_sweep(heading)} << heading);
        // A diagonal sweep makes the run ahead too.
        const bool runs = !is_sweep(heading) && (!kDiagonal || sweeps == 0);
        table[heading][open] = {static_cast<DirectionSet>(unsigned{runs} << heading),
                                static_cast<DirectionSet>(sweeps)};
      }
      table[kAnyHeading][open] = kDiagonal ? Onward{0, 0xF0} : Onward{0x03, 0x0C};
    }
    return table;
  }();

  static constexpr auto kCornerHeadings = [] {
    std::array<DirectionSet, 256> table{};
    for (unsigned open = 0; open < 256; ++open) {
      for (int heading = 0; heading < kDirections; ++heading) {
        const bool can_arrive = ((legal_moves(open, moves) >> opposite(heading)) & 1U) != 0;
        table[open] |= unsigned{can_arrive && turns(heading, open) != 0} << heading;
      }
    }
    return table;
  }();

  const JumpRows& rows_;
};

// Calls visit.operator()<moves>(), for code that is compiled for each rule.
decltype(auto) with_rule(Moves moves, auto visit) {
  if (moves == Moves::four) return visit.template operator()<Moves::four>();
  if (moves == Moves::eight) return visit.template operator()<Moves::eight>();
  if (moves == Moves::eight_one_side) return visit.template operator()<Moves::eight_one_side>();
  return visit.template operator()<Moves::eight_any>();
}

}  // namespace astar
