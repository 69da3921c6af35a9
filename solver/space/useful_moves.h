#pragma once

#include <array>

#include "solver/map/moves.h"
#include "solver/space/cell_space.h"

namespace astar {

// The moves to try from a cell, by the direction of arrival and then by its open neighbours.
using MoveTable = std::array<std::array<DirectionSet, 256>, kDirections + 1>;

// Every legal move.
const MoveTable& all_moves(Moves moves);
// On a uniform grid: all but the moves to cells that the parent has a strictly cheaper way to, which lie on
// no cheapest path. That usually leaves three.
const MoveTable& useful_moves(Moves moves);

}  // namespace astar
