#pragma once

#include <array>
#include <cstdint>
#include <numbers>

#include "solver/kinds/voxel/voxel.h"
#include "solver/map/moves.h"
#include "solver/portable/compiler.h"

namespace astar {

// The voxels of a cube of 3 x 3 x 3, a bit for each: bit_of(its offset from the middle).
using Cube = std::uint32_t;
inline constexpr Cube kWholeCube = (1U << 27U) - 1;
constexpr Cube bit_of(Voxel offset) { return 1U << ((9 * offset.z) + (3 * offset.y) + offset.x + 13); }

struct VoxelStep {
  Voxel offset;
  double length = 0;
  int rank = 0;  // shorter steps first, and then by their axes
};

inline constexpr int kVoxelMoves = 26;
// The move that led to the start.
inline constexpr std::uint8_t kNoVoxelMove = kVoxelMoves;

// By move, in order of rank, and then one that goes nowhere.
inline constexpr auto kVoxelSteps = [] {
  constexpr std::array kLengths = {0.0, 1.0, std::numbers::sqrt2, std::numbers::sqrt3};
  std::array<VoxelStep, kVoxelMoves + 1> steps{};
  std::size_t count = 0;
  for (int rank = 0; const int axes : {1, 2, 4, 3, 5, 6, 7}) {
    for (int bit = 0; bit < 27; ++bit) {
      const auto [x, y, z] = Voxel{(bit % 3) - 1, (bit / 3 % 3) - 1, (bit / 9) - 1};
      if ((x * x) + (2 * y * y) + (4 * z * z) == axes)
        steps[count++] = {{x, y, z}, kLengths[(x * x) + (y * y) + (z * z)], rank};
    }
    ++rank;
  }
  return steps;
}();

// The moves to try from a voxel under one rule, as a bit for each. A step needs every voxel of the box that
// it spans.
//
// On level ground it drops a move if the parent has a way to the same voxel that is cheaper, or that is as
// cheap and ends in a move of lower rank. The cheapest way into a voxel whose last move has the lowest rank
// is never dropped, whichever cheapest parent each voxel keeps. In the open that leaves the canonical
// ordering (Sturtevant and Rabin, 2016): one move after a straight step, three after a diagonal and seven
// after one through a cube.
class VoxelMoves {
 public:
  static const VoxelMoves& of(Moves rule);

  // With kNoVoxelMove, nothing is dropped.
  ASTAR_ALWAYS_INLINE std::uint32_t from(Cube open, unsigned arrival = kNoVoxelMove) const {
    std::uint64_t verdict = ~std::uint64_t{0};
    ASTAR_UNROLL(9)
    for (unsigned row = 0; row < 9; ++row) verdict &= verdicts_[arrival][row][(open >> (3 * row)) & 7U];
    return static_cast<std::uint32_t>(verdict & ~(verdict >> 32U));
  }

 private:
  explicit VoxelMoves(int move_count);

  // By arrival, row of the cube, and the open voxels of that row: the moves that the row allows, and in the
  // upper half those whose other way it allows.
  std::array<std::array<std::array<std::uint64_t, 8>, 9>, kVoxelMoves + 1> verdicts_{};
};

}  // namespace astar
