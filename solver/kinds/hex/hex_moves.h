#pragma once

#include <array>

#include "solver/kinds/grid/steps/useful_moves.h"

namespace astar {

// The moves to try from a hex, for one that lies in an even line and then for one in an odd line.
struct HexMoves {
  MoveTable kept;
  // By the direction of arrival: the one that goes straight on.
  std::array<std::uint8_t, kDirections + 1> onward;
};
using HexMoveTable = std::array<HexMoves, 2>;

const HexMoveTable& all_hex_moves(Moves layout);
// On level ground: only the moves of one among the equally cheap paths to each cell, which usually leaves
// one. It is the canonical ordering of `canonical_moves`, with every other side in the place of a diagonal.
const HexMoveTable& canonical_hex_moves(Moves layout);

}  // namespace astar
