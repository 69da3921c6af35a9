#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "solver/index/index.h"
#include "solver/map/jump_rows.h"
#include "solver/search/best_first.h"
#include "solver/space/runner.h"
#include "solver/space/sparse_labels.h"

namespace astar {

// Jump point search (Harabor and Grastien, 2011 and 2014) on a uniform grid, with moves `4` or `8`.
//
// Among equally cheap paths it follows only those that sweep first and then run straight. A sweep is diagonal
// with eight moves and vertical with four, and sends out straight runs at every step. Only the cells where
// such a run rounds a corner are queued.
//
// Sweeps and runs are also cut off and queued after a while, as in bounded jump point search (Sturtevant and
// Rabin, 2016). Otherwise a short query on open ground would scan the whole map.
template <Moves moves>
class JumpSpace {
 public:
  using Label = SparseLabels::Label;

  JumpSpace(LabelMemory& memory, const Grid& grid, const JumpRows& jumps, const NodeId& goal)
      : labels_(memory, grid), grid_(grid), jumps_(jumps), goal_(goal) {}

  void begin(NodeId start, Relink relink) {
    labels_.begin(relink);
    labels_.relax(start, 0, start);
  }

  bool expand(NodeId cell, SuccessorBuffer::Writer& successors) {
    Label& label = labels_[cell];
    if (!labels_.labeller().close(label)) return false;
    const double g = label.g;
    const int apart = std::max(std::abs(x_of(cell) - x_of(goal_)), std::abs(y_of(cell) - y_of(goal_)));
    // About the length of a path through this cell.
    const int reach = static_cast<int>(std::min(g, 1e6)) + apart;
    successors.make_room(kDirections * ((2 * kLongestSweep) + 3));
    SuccessorBuffer::Writer found = successors;
    const unsigned directions = directions_from(cell, label.parent.cell);
    [&]<int... direction>(std::integer_sequence<int, direction...>) __attribute__((always_inline)) {
      ((((directions >> direction) & 1U) != 0 ? follow<direction>(cell, g, reach, found) : void()), ...);
    }(std::make_integer_sequence<int, kDiagonal ? 8 : 4>());
    successors.keep_from(found, [&](NodeId next, double cost) { return labels_.relax(next, cost, cell); });
    return true;
  }

  bool is_open(NodeId cell) const { return labels_.labeller().is_open(labels_[cell]); }
  double cost_to(NodeId cell) const { return labels_.labeller().cost(labels_[cell]); }
  NodeId parent(NodeId cell) const { return labels_[cell].parent.cell; }

  void route(NodeId cell, Route& route) const {
    route.nodes.assign(1, cell);
    for (NodeId from = parent(cell); from != cell; cell = from, from = parent(cell)) {
      const NodeId turn = end_of_sweep(from, cell);
      if (turn != from && turn != cell) route.nodes.push_back(turn);
      route.nodes.push_back(from);
    }
    std::ranges::reverse(route.nodes);
  }

  static Pace pace() { return {2, 0, 4}; }
  bool repeats_work(std::uint64_t expanded) const { return labels_.labeller().repeats_work(expanded); }

 private:
  static constexpr int kLongestSweep = 32;
  static constexpr bool kDiagonal = moves == Moves::eight;
  static constexpr int kLeft = 0, kRight = 1, kUp = 2, kDown = 3;

  static NodeId end_of_sweep(NodeId from, NodeId to) {
    if (!kDiagonal) return cell_at(x_of(from), y_of(to));
    const int dx = x_of(to) - x_of(from);
    const int dy = y_of(to) - y_of(from);
    const int steps = std::min(std::abs(dx), std::abs(dy));
    return from + cell_at(dx < 0 ? -steps : steps, dy < 0 ? -steps : steps);
  }

  // Straight on, and round each corner that has just been passed.
  unsigned directions_from(NodeId cell, NodeId parent) const {
    const unsigned open = grid_.open_neighbours(cell);
    const unsigned legal = legal_moves(open, moves);
    if (parent == cell) return legal;
    const int dx = x_of(cell) - x_of(parent);
    const int dy = y_of(cell) - y_of(parent);
    if (kDiagonal ? std::abs(dx) == std::abs(dy) : dx == 0) {  // a sweep that was cut off
      return legal & (1U << (kDiagonal ? 4 + int{dx > 0} + (2 * int{dy > 0}) : kUp + int{dy > 0}));
    }
    const bool vertical = kDiagonal && std::abs(dy) > std::abs(dx);
    const int heading = (2 * int{vertical}) + int{(vertical ? dy : dx) > 0};
    return legal & kTurns[heading][open >> 4U];
  }

  // By heading, and by which diagonal neighbours are open.
  static constexpr auto kTurns = [] {
    std::array<std::array<DirectionSet, 16>, 4> turns{};
    for (int heading = 0; heading < 4; ++heading) {
      for (unsigned open = 0; open < 16; ++open) {
        turns[heading][open] = 1U << heading;
        for (int behind = 4; behind < kDirections; ++behind) {
          const bool horizontal = heading < kUp;
          const int along = (kStepX[heading] * kStepX[behind]) + (kStepY[heading] * kStepY[behind]);
          if (along > 0 || ((open >> (behind - 4)) & 1U) != 0) continue;
          const int side = horizontal ? kUp + int{kStepY[behind] > 0} : int{kStepX[behind] > 0};
          turns[heading][open] |= (1U << side) | (1U << (behind ^ (horizontal ? 1 : 2)));
        }
      }
    }
    return turns;
  }();

  template <int direction>
  [[gnu::always_inline]] void follow(NodeId cell, double g, int reach, SuccessorBuffer::Writer& found) const {
    constexpr bool kSweeps = kDiagonal ? is_diagonal(direction) : direction >= kUp;
    if constexpr (kSweeps) {
      sweep<direction>(cell, g, reach, found);
    } else {
      Runner<direction>(grid_, jumps_, cell, goal_, reach).run(cell, g, found);
    }
  }

  // The first step must be legal.
  template <int direction>
  [[gnu::always_inline]] void sweep(NodeId cell, double g, int reach, SuccessorBuffer::Writer& found) const {
    Runner<kStepX[direction] <= 0 ? kLeft : kRight> first(grid_, jumps_, cell, goal_, reach);
    Runner<(is_diagonal(direction) ? kUp + (kStepY[direction] + 1) / 2 : kRight)> second(grid_, jumps_, cell,
                                                                                         goal_, reach);
    for (int steps = std::min(reach, kLongestSweep); steps > 0; --steps) {
      cell += step_offset(direction);
      g += step_length(direction);
      first.shift(direction);
      second.shift(direction);
      bool sides_open = first.run(cell, g, found);
      sides_open &= second.run(cell, g, found);
      if (!((sides_open | !is_diagonal(direction)) & first.is_open_towards(cell, direction))) return;
    }
    found.offer(cell, g, true);
  }

  SparseLabels labels_;
  const Grid& grid_;
  const JumpRows& jumps_;
  const NodeId& goal_;
};

}  // namespace astar
