#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "solver/kinds/grid/jumps/jump_rows.h"
#include "solver/portable/compiler.h"

namespace astar {

// A sweep starts each run in the same window of its line, which must hold the run's first step.
inline constexpr int kMostSweptCells = 31;

enum class SweepEnd : std::uint8_t { wall, corner, limit };

// One of jump point search's sweeps. From each cell that it passes, two straight runs set out, each along a
// lane: a row or a column, read in one direction. A step of the sweep takes both lanes to the next row or
// column. A diagonal step also moves the start of each run one cell along its lane.
template <Moves moves>
struct Sweep {
  static constexpr bool kDiagonal = moves != Moves::four;

  struct Lane {
    const JumpRows::Window* window;  // of the first cell
    std::ptrdiff_t across;           // to the next line
    std::size_t stride;              // to the line's next window
    unsigned place;                  // of the first cell, in its window
  };

  struct Scan {
    std::uint64_t finds;  // for each run that ends elsewhere than at a wall, bit 2 * step + lane
    int cells;            // that runs were made from
    SweepEnd end;
    std::array<int, 2> furthest;  // where a run of each lane stopped, counted from the first cell
  };

  // Most runs end at a wall, so this only notes those that do not, in a loop that stores nothing.
  ASTAR_ALWAYS_INLINE Scan scan(int most_cells) const {
    const JumpRows::Window* one = lanes[0].window;
    const JumpRows::Window* other = lanes[1].window;
    std::uint64_t next = std::uint64_t{2} << lanes[0].place;
    std::uint64_t other_next = std::uint64_t{2} << lanes[1].place;
    std::uint64_t finds = 0;
    std::array<int, 2> furthest{};
    const auto note = [&](const JumpRows::Window* window, std::uint64_t first, std::size_t lane) {
      const Landing landing = land(window, first, lanes[lane]);
      finds = std::rotr(finds + std::uint64_t{landing.is_open}, 1);
      const int stop = landing.beyond + std::countr_zero(landing.bit) - static_cast<int>(lanes[lane].place);
      furthest[lane] = std::max(furthest[lane], stop);
    };
    const auto is_wall = [](const JumpRows::Window* window, std::uint64_t bit) {
      return ((window->passing | window->corners) & bit) == 0;
    };
    // A wall lies just behind the cell in one lane, and ends there as the other lane sees it.
    const auto rounds_corner = [&] {
      return (is_wall(one, next / 4) & ((other->corners & (other_next / 2)) != 0)) |
             (is_wall(other, other_next / 4) & ((one->corners & (next / 2)) != 0));
    };

    int cells = 0;
    const auto ended = [&](SweepEnd end) { return Scan{std::rotl(finds, 2 * cells), cells, end, furthest}; };
    while (!is_wall(one, next / 2)) {
      if (cuts_corners(moves) && cells > 0 && rounds_corner()) return ended(SweepEnd::corner);
      if (cells == most_cells) return ended(SweepEnd::limit);
      ++cells;
      note(one, next, 0);
      note(other, other_next, 1);
      if (moves == Moves::eight && (is_wall(one, next) || is_wall(other, other_next))) break;
      if (moves == Moves::eight_one_side && is_wall(one, next) && is_wall(other, other_next)) break;
      if (kDiagonal) {
        next *= 2;
        other_next *= 2;
      }
      one += lanes[0].across;
      other += lanes[1].across;
    }
    return ended(SweepEnd::wall);
  }

  // Of a run that `scan` noted.
  int length(int step, std::size_t lane_number) const {
    const Lane& lane = lanes[lane_number];
    const int place = static_cast<int>(lane.place) + (kDiagonal ? step : 0);
    const Landing landing = land(lane.window + (step * lane.across), std::uint64_t{2} << place, lane);
    return landing.beyond + std::countr_zero(landing.bit) - place;
  }

  std::array<Lane, 2> lanes;
  int reach;

 private:
  struct Landing {
    std::uint64_t bit;  // of the stop
    bool is_open;
    int beyond;  // how many cells further on than the run's first its window starts
  };

  ASTAR_ALWAYS_INLINE Landing land(const JumpRows::Window* window, std::uint64_t first,
                                   const Lane& lane) const {
    // The carry runs through the passing cells, and lands on the stop.
    std::uint64_t landed = window->passing + first;
    int beyond = 0;
    if (landed < first) [[unlikely]] {
      do {
        window += 2 * lane.stride;
        beyond += 2 * JumpRows::kGroup;
        landed = window->passing + 1;
      } while (landed == 0 && beyond <= reach);
      if (landed == 0) return {std::uint64_t{1} << 63U, true, beyond};  // cut off, at the window's last cell
    }
    return {landed & ~window->passing, (landed & window->corners) != 0, beyond};
  }
};

}  // namespace astar
