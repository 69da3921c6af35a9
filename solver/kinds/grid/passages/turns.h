#pragma once

#include <algorithm>
#include <array>

#include "solver/kinds/grid/cell.h"

namespace astar {

// How far an agent turns between steps in two directions.
constexpr double right_angles(int from, int to) {
  constexpr std::array<int, kDirections> kEighths = {4, 0, 6, 2, 5, 7, 3, 1};  // clockwise from the right
  const int apart = (kEighths[to] - kEighths[from] + kDirections) % kDirections;
  return std::min(apart, kDirections - apart) / 2.0;
}

}  // namespace astar
