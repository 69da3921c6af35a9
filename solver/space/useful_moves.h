#pragma once

#include <array>
#include <bit>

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

// Calls step(direction) for each of a set of moves. Three calls are always made, a spare one with
// kNoDirection, since that costs less than one mispredicted loop.
template <class Step>
[[gnu::always_inline]] inline void try_each(unsigned moves, Step step) {
#pragma GCC unroll 3
  for (int call = 0; call < 3; ++call, moves &= moves - 1)
    step(std::countr_zero(moves | (1U << kNoDirection)));
  for (; moves != 0; moves &= moves - 1) step(std::countr_zero(moves));
}

}  // namespace astar
