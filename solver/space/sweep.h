#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "solver/map/jump_rows.h"

namespace astar {

// One of jump point search's sweeps, with a straight run along two lanes from each of its cells. Most such
// runs end at a wall, so this only notes those that do not, in a loop that fits in the registers.
struct Sweep {
  // It starts each run in the same window of its line, which must hold the run's first step.
  static constexpr int kMostCells = 31;

  struct Find {
    std::uint64_t stop;   // one bit of a window
    std::uint32_t run;    // twice the step, plus the lane
    std::int32_t window;  // how many cells further on than the run's first that window starts
  };

  // Each step moves both lanes over by a line and, if `diagonal`, on by a place. `here` and `other_here` are
  // the first cell's bits. Returns whether the sweep was cut off.
  template <bool diagonal>
  [[gnu::noinline]] bool scan(const JumpRows::Window* one, std::uint64_t here, const JumpRows::Window* other,
                              std::uint64_t other_here) {
    Find* out = finds.data();
    std::uint32_t run = 0;
    const auto note = [&](const JumpRows::Window* window, std::uint64_t next, int lane) {
      // The carry runs through the passing cells, and lands on the stop.
      std::uint64_t landed = 0;
      out->run = run++;
      out->window = 0;
      if (__builtin_add_overflow(window->passing, next, &landed)) [[unlikely]] {
        do {
          window += 2 * strides[lane];
          out->window += 2 * JumpRows::kGroup;
          landed = window->passing + 1;
        } while (landed == 0 && out->window <= reach);
        if (landed == 0) {  // cut off, at the window's first cell
          out++->stop = 1;
          return;
        }
      }
      const std::uint64_t stop = landed & window->corners;
      out->stop = stop;
      out += static_cast<std::size_t>(stop != 0);
    };
    const auto open_in = [](const JumpRows::Window* window) { return window->passing | window->corners; };

    bool cut_off = false;
    while ((open_in(one) & here) != 0) {
      if (run == most_runs) {
        cut_off = true;
        break;
      }
      const bool sides_open = ((open_in(one) & (2 * here)) != 0) & ((open_in(other) & (2 * other_here)) != 0);
      note(one, 2 * here, 0);
      note(other, 2 * other_here, 1);
      if (diagonal) {
        if (!sides_open) break;
        here *= 2;
        other_here *= 2;
      }
      one += across[0];
      other += across[1];
    }
    cells = static_cast<int>(run / 2);
    end = out;
    return cut_off;
  }

  // What to scan.
  std::array<std::ptrdiff_t, 2> across;  // to each lane's next line
  std::array<std::size_t, 2> strides;
  std::uint32_t most_runs;
  int reach;

  // What was found.
  std::array<Find, (2 * kMostCells) + 1> finds;
  const Find* end;
  int cells;  // that runs were made from
};

}  // namespace astar
