#pragma once

#include <array>
#include <cstdint>
#include <numbers>
#include <string_view>

#include "solver/map/node.h"

namespace astar {

enum class Moves : std::uint8_t {
  four,
  eight,           // a diagonal needs both side cells open
  eight_one_side,  // a diagonal needs one side cell open
  eight_any,
};

// "4", "8", "8-one-side" or "8-any".
std::string_view name_of(Moves moves);
Moves parse_moves(std::string_view name);

// Directions, in the order that greedy search generates them: left, right, up, down, then the diagonals.
inline constexpr int kDirections = 8;
inline constexpr std::array<int, kDirections> kStepX = {-1, 1, 0, 0, -1, 1, -1, 1};
inline constexpr std::array<int, kDirections> kStepY = {0, 0, -1, 1, -1, -1, 1, 1};

// Bit d stands for direction d.
using DirectionSet = std::uint8_t;

constexpr bool is_diagonal(int direction) { return direction >= 4; }
constexpr int opposite(int direction) { return direction ^ (is_diagonal(direction) ? 3 : 1); }
constexpr double step_length(int direction) { return is_diagonal(direction) ? std::numbers::sqrt2 : 1.0; }
// Added to a cell, with unsigned wrap-around, this gives its neighbour.
constexpr NodeId step_offset(int direction) { return cell_at(kStepX[direction], kStepY[direction]); }

// The moves that a rule allows from a cell whose open neighbours are `open`.
constexpr DirectionSet legal_moves(DirectionSet open, Moves moves) {
  const unsigned beside = (open & 3U) * 0x50U;
  const unsigned above_or_below = ((open & 4U) * 0x0CU) | ((open & 8U) * 0x18U);
  const std::array<unsigned, 4> diagonals = {0, beside & above_or_below, beside | above_or_below, 0xF0};
  return static_cast<DirectionSet>(open & (0x0FU | diagonals[static_cast<int>(moves)]));
}

}  // namespace astar
