#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>

#include "solver/kinds/grid/cell.h"

namespace astar::indexing {

// A taut path touches a wall's corner only at a tangent, so each corner matters to half of all headings.
// Where corners cannot be cut, walls act as squares and the axes part the two halves; where they can, walls
// act as diamonds and the diagonals do.
//
// 0 or 1. A heading on the border between the halves may be given either.
inline unsigned half_of(int dx, int dy, Moves moves) {
  return static_cast<unsigned>(cuts_corners(moves) ? std::abs(dx) < std::abs(dy) : (dx < 0) != (dy < 0));
}

// Bit h stands for half h.
using HalfSet = std::uint8_t;
inline constexpr HalfSet kBothHalves = 3;

// By a cell's open neighbours: the headings in which walls can force a cheapest path to bend there.
const std::array<HalfSet, 256>& forced_bends(Moves moves);

}  // namespace astar::indexing
