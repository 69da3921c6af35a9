#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "solver/map/moves.h"

namespace astar::tiles {

// A tile is a square of this many cells a side. It shares its outermost cells with its neighbours, so that
// every step lies within one tile.
inline constexpr int kSide = 16;
inline constexpr int kPitch = kSide - 1;

struct alignas(64) Line : std::array<double, kSide> {};
using Square = std::array<Line, kSide>;
// Bit x of element y stands for a cell.
using CellBits = std::array<std::uint16_t, kSide>;

// A tile's borders are numbered as the straight directions: left, right, top, bottom.
inline constexpr int kBorders = 4;

struct Ground {
  // Each row's costs, of either sign. Those of a cell that is not open are read, but do not count.
  std::array<const double*, kSide> costs;
  CellBits open;
  Moves moves;
};

// What one search knows of a tile.
struct Labels {
  bool is_blank;                       // `cells` is not yet written, and stands for infinity
  bool is_seeded;                      // some of `cells` were lowered since the tile was relaxed
  std::array<Line, kBorders> borders;  // the least that this tile or the one beside it has found
  Square cells;
};

struct Relaxed {
  unsigned lowered_borders;            // a bit for each
  double least_sum;                    // of a cell's label and its opposite one
  std::array<Line, kBorders> lowered;  // the borders' new labels, and infinity for those that stayed
};

// Takes in the borders, lowers the cells' labels until no step within the tile would lower one, and writes
// the borders back. `opposite` has the labels of a search from the other end, or is null.
using Relax = void (*)(const Ground* ground, Labels* labels, const Square* opposite, Relaxed* relaxed);

// For the widest vectors that the processor has, up to so many doubles. All widths give the same labels.
Relax relax_with_sweeps(std::size_t most_width = 8);

}  // namespace astar::tiles
