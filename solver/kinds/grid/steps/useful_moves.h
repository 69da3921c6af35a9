#pragma once

#include <array>

#include "solver/kinds/grid/cell.h"
#include "solver/kinds/grid/steps/cell_space.h"

namespace astar {

// The moves to try from a cell, by the direction of arrival and then by its open neighbours.
using MoveTable = std::array<std::array<DirectionSet, 256>, kDirections + 1>;

// Every legal move.
const MoveTable& all_moves(Moves moves);
// On a uniform grid: all but the moves to cells that the parent has a strictly cheaper way to, which lie on
// no cheapest path. That usually leaves three.
const MoveTable& useful_moves(Moves moves);
// Of those, only the moves of one among the equally cheap paths to each cell (Sturtevant and Rabin, 2016).
// That usually leaves one. The same cells are expanded, but few are opened twice. It does not matter which
// cheapest parent a cell keeps: a move is dropped only when an equally cheap way ends by going straight on,
// and going straight on is never dropped.
const MoveTable& canonical_moves(Moves moves);

}  // namespace astar
