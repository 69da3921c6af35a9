#pragma once

#include <array>
#include <cstdint>
#include <numbers>

#include "solver/map/moves.h"
#include "solver/map/node.h"

namespace astar {

// A cell's NodeId is y << 16 | x.
constexpr NodeId cell_at(int x, int y) { return (static_cast<NodeId>(y) << 16U) + static_cast<NodeId>(x); }
constexpr int x_of(NodeId cell) { return static_cast<int>(cell & 0xFFFFU); }
constexpr int y_of(NodeId cell) { return static_cast<int>(cell >> 16U); }

inline std::int64_t squared_distance(NodeId from, NodeId to) {
  const std::int64_t dx = x_of(to) - x_of(from);
  const std::int64_t dy = y_of(to) - y_of(from);
  return (dx * dx) + (dy * dy);
}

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

inline constexpr std::array<std::uint8_t, 9> kDirectionsBySigns = {4, 2, 5, 0, kDirections, 1, 6, 3, 7};
// By the signs of an offset alone. It is kDirections if both are 0.
constexpr int direction_of(int dx, int dy) {
  return kDirectionsBySigns[(3 * (int{dy > 0} - int{dy < 0})) + int{dx > 0} - int{dx < 0} + 4];
}
constexpr int direction_between(NodeId from, NodeId to) {
  return direction_of(x_of(to) - x_of(from), y_of(to) - y_of(from));
}

constexpr bool cuts_corners(Moves moves) {
  return moves == Moves::eight_one_side || moves == Moves::eight_any;
}

// The moves that a rule allows from a cell whose open neighbours are `open`.
constexpr DirectionSet legal_moves(DirectionSet open, Moves moves) {
  const unsigned beside = (open & 3U) * 0x50U;
  const unsigned above_or_below = ((open & 4U) * 0x0CU) | ((open & 8U) * 0x18U);
  const std::array<unsigned, 4> diagonals = {0, beside & above_or_below, beside | above_or_below, 0xF0};
  return static_cast<DirectionSet>(open & (0x0FU | diagonals[static_cast<int>(moves)]));
}

}  // namespace astar
