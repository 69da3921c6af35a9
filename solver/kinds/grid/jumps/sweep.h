#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "solver/kinds/grid/jumps/jump_rows.h"
#include "solver/portable/compiler.h"

namespace astar {

// One of jump point search's sweeps. From each cell that it passes, two straight runs set out, each along a
// lane: a row or a column, read in one direction. A step of the sweep takes both lanes to the next row or
// column. A diagonal step also moves the start of each run one cell along its lane.
template <bool diagonal>
struct Sweep {
  // It starts each run in the same window of its line, which must hold the run's first step.
  static constexpr int kMostCells = 31;

  struct Lane {
    const JumpRows::Window* window;  // of the first cell
    std::ptrdiff_t across;           // to the next line
    std::size_t stride;              // to the line's next window
    unsigned place;                  // of the first cell, in its window
  };

  struct Scan {
    std::uint64_t finds;  // for each run that ends elsewhere than at a wall, bit 2 * step + lane
    int cells;            // that runs were made from
    bool cut_off;
  };

  // Most runs end at a wall, so this only notes those that do not, in a loop that stores nothing.
  ASTAR_ALWAYS_INLINE Scan scan(int most_cells) const {
    const JumpRows::Window* one = lanes[0].window;
    const JumpRows::Window* other = lanes[1].window;
    std::uint64_t next = std::uint64_t{2} << lanes[0].place;
    std::uint64_t other_next = std::uint64_t{2} << lanes[1].place;
    std::uint64_t finds = 0;
    const auto note = [&](const JumpRows::Window* window, std::uint64_t first, const Lane& lane) {
      finds = std::rotr(finds + std::uint64_t{land(window, first, lane).bit != 0}, 1);
    };
    const auto open_in = [](const JumpRows::Window* window) { return window->passing | window->corners; };

    int cells = 0;
    while ((open_in(one) & (next / 2)) != 0) {
      if (cells == most_cells) return {std::rotl(finds, 2 * cells), cells, true};
      ++cells;
      note(one, next, lanes[0]);
      note(other, other_next, lanes[1]);
      if (diagonal) {
        if ((open_in(one) & next) == 0 || (open_in(other) & other_next) == 0) break;
        next *= 2;
        other_next *= 2;
      }
      one += lanes[0].across;
      other += lanes[1].across;
    }
    return {std::rotl(finds, 2 * cells), cells, false};
  }

  // Of a run that `scan` noted.
  int length(int step, std::size_t lane_number) const {
    const Lane& lane = lanes[lane_number];
    const int place = static_cast<int>(lane.place) + (diagonal ? step : 0);
    const Landing landing = land(lane.window + (step * lane.across), std::uint64_t{2} << place, lane);
    return landing.beyond + std::countr_zero(landing.bit) - place;
  }

  std::array<Lane, 2> lanes;
  int reach;

 private:
  struct Landing {
    std::uint64_t bit;  // none for a wall
    int beyond;         // how many cells further on than the run's first its window starts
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
      if (landed == 0) return {1, beyond};  // cut off, at the window's first cell
    }
    return {landed & window->corners, beyond};
  }
};

}  // namespace astar
