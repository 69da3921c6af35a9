#include "solver/kinds/voxel/voxel_moves.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <optional>
#include <span>

namespace astar {
namespace {

Cube box_between(Voxel from, Voxel to) {
  Cube box = 0;
  for (const int z : {from.z, to.z}) {
    for (const int y : {from.y, to.y}) box |= bit_of({from.x, y, z}) | bit_of({to.x, y, z});
  }
  return box;
}

// What else must be open for the parent to have a way past the middle that makes a move needless. Of several
// ways it takes the one that needs least. Nothing if there is none.
std::optional<Cube> needs_of_other_way(std::span<const VoxelStep> steps, const VoxelStep& arrival,
                                       const VoxelStep& move) {
  constexpr double kRounding = 1e-9;
  const Voxel parent = Voxel{} - arrival.offset;
  if (move.offset == parent) return 0;
  const Cube known = box_between(parent, {}) | box_between({}, move.offset);
  std::optional<Cube> least;
  for (const VoxelStep& last : steps) {
    const Voxel between = move.offset - last.offset;
    if (std::max({std::abs(between.x), std::abs(between.y), std::abs(between.z)}) > 1) continue;
    const auto first = std::ranges::find(steps, between - parent, &VoxelStep::offset);
    if (first == steps.end() && between != parent) continue;
    const double saving =
        arrival.length + move.length - last.length - (between == parent ? 0 : first->length);
    if (saving < (last.rank < move.rank ? -kRounding : kRounding)) continue;
    const Cube needs = (box_between(parent, between) | box_between(between, move.offset)) & ~known;
    if (!least || std::popcount(needs) < std::popcount(*least)) least = needs;
  }
  return least;
}

}  // namespace

VoxelMoves::VoxelMoves(int move_count) {
  const auto steps = std::span(kVoxelSteps).first(move_count);
  const auto allow = [this](int arrival, Cube needs, int bit) {
    for (unsigned row = 0; row < 9; ++row) {
      for (unsigned open = 0; open < 8; ++open) {
        if (((needs >> (3 * row)) & ~open & 7U) == 0)
          verdicts_[arrival][row][open] |= std::uint64_t{1} << bit;
      }
    }
  };
  for (int arrival = 0; arrival <= kNoVoxelMove; ++arrival) {
    for (int move = 0; move < move_count; ++move) {
      allow(arrival, box_between({}, steps[move].offset), move);
      if (arrival >= move_count) continue;
      if (const auto needs = needs_of_other_way(steps, steps[arrival], steps[move]))
        allow(arrival, *needs, 32 + move);
    }
  }
}

const VoxelMoves& VoxelMoves::of(Moves rule) {
  static const VoxelMoves six(6);
  static const VoxelMoves twenty_six(kVoxelMoves);
  return rule == Moves::six ? six : twenty_six;
}

}  // namespace astar
