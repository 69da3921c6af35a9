#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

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
// Of those, only the moves of one among the equally cheap paths to each cell (Sturtevant and Rabin, 2016).
// That usually leaves one. The same cells are expanded, but few are opened twice. It is safe whichever
// cheapest parent a cell keeps: a move is dropped only for an equally cheap way that ends in a run, and runs
// are not.
const MoveTable& canonical_moves(Moves moves);

// A set of moves as its first two, padded with kNoDirection, and the set of the rest.
struct alignas(4) FirstMoves {
  std::array<std::uint8_t, 2> first;
  DirectionSet rest;
};

inline constexpr auto kFirstMoves = [] {
  std::array<FirstMoves, 256> table{};
  for (unsigned set = 0; set < table.size(); ++set) {
    unsigned moves = set;
    for (std::uint8_t& direction : table[set].first) {
      direction = std::countr_zero(moves | (1U << kNoDirection));
      moves &= moves - 1;
    }
    table[set].rest = moves;
  }
  return table;
}();

// Calls step(direction) for each of a set of moves, in order. A spare call with kNoDirection makes up the
// first two, since that costs less than a mispredicted loop.
template <class Step>
[[gnu::always_inline]] inline void try_each(std::size_t moves, Step step) {
  if (moves == 0) [[likely]]
    return;
  const FirstMoves& listed = kFirstMoves[moves];
  step(listed.first[0]);
  step(listed.first[1]);
  for (unsigned rest = listed.rest; rest != 0; rest &= rest - 1) step(std::countr_zero(rest));
}

}  // namespace astar
