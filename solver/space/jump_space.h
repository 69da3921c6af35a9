#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <numbers>

#include "solver/index/index.h"
#include "solver/map/jump_rows.h"
#include "solver/search/best_first.h"
#include "solver/space/labels.h"

namespace astar {

// Jump point search (Harabor and Grastien, 2011 and 2014) on a uniform grid, with moves `4` or `8`.
//
// Among equally cheap paths it follows only those that sweep first and then run straight. A sweep is diagonal
// with eight moves and vertical with four, and sends out straight runs at every step. Only the cells where
// such a run rounds a corner are queued.
template <Moves moves>
class JumpSpace {
 public:
  using Label = astar::Label<NodeId>;

  JumpSpace(LabelMemory& memory, const Grid& grid, const JumpRows& jumps, const NodeId& goal)
      : memory_(memory), labels_(memory.as<Label>()), grid_(grid), jumps_(jumps), goal_(goal) {}

  void begin(NodeId start, Relink relink) {
    labeller_.begin(memory_.next_epoch(Labeller<NodeId>::kEpochs), relink);
    labeller_.relax(label_of(start), 0, start);
  }

  bool expand(NodeId cell, SuccessorBuffer::Writer& successors) {
    Label& label = label_of(cell);
    if (!labeller_.close(label)) return false;
    const double g = label.g;
    // At most two sweeps cross a row, with two runs each.
    successors.make_room((4 * static_cast<std::size_t>(grid_.height())) + 32);
    SuccessorBuffer::Writer found = successors;
    for (unsigned left = directions_from(cell, label.parent); left != 0; left &= left - 1) {
      follow(std::countr_zero(left), x_of(cell), y_of(cell), g, found);
    }
    successors.keep_from(
        found, [&](NodeId next, double cost) { return labeller_.relax(label_of(next), cost, cell); });
    return true;
  }

  bool is_open(NodeId cell) const { return labeller_.is_open(label_of(cell)); }
  double cost_to(NodeId cell) const { return labeller_.cost(label_of(cell)); }
  NodeId parent(NodeId cell) const { return label_of(cell).parent; }

  void route(NodeId cell, Route& route) const {
    route.nodes.assign(1, cell);
    for (NodeId from = parent(cell); from != cell; cell = from, from = parent(cell)) {
      const NodeId turn = end_of_sweep(from, cell);
      if (turn != from && turn != cell) route.nodes.push_back(turn);
      route.nodes.push_back(from);
    }
    std::ranges::reverse(route.nodes);
  }

  static Pace pace() { return {2, 16, 64}; }
  bool repeats_work(std::uint64_t expanded) const { return labeller_.repeats_work(expanded); }

 private:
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

  void follow(int direction, int x, int y, double g, SuccessorBuffer::Writer& found) const {
    switch (direction) {
      case kLeft:
        run<kLeft>(x, y, g, found);
        break;
      case kRight:
        run<kRight>(x, y, g, found);
        break;
      case kUp:
        kDiagonal ? void(run<kUp>(x, y, g, found)) : sweep<kUp>(x, y, g, found);
        break;
      case kDown:
        kDiagonal ? void(run<kDown>(x, y, g, found)) : sweep<kDown>(x, y, g, found);
        break;
      case 4:
        sweep<4>(x, y, g, found);
        break;
      case 5:
        sweep<5>(x, y, g, found);
        break;
      case 6:
        sweep<6>(x, y, g, found);
        break;
      default:
        sweep<7>(x, y, g, found);
    }
  }

  // The first step must be legal.
  template <int direction>
  [[gnu::always_inline]] void sweep(int x, int y, double g, SuccessorBuffer::Writer& found) const {
    constexpr int kFirst = is_diagonal(direction) && kStepX[direction] > 0 ? kRight : kLeft;
    constexpr int kSecond = is_diagonal(direction) ? kUp + int{kStepY[direction] > 0} : kRight;
    bool sides_open = true;
    do {
      x += kStepX[direction];
      y += kStepY[direction];
      g += step_length(direction);
      sides_open = run<kFirst>(x, y, g, found);
      sides_open &= run<kSecond>(x, y, g, found);
    } while ((sides_open | !is_diagonal(direction)) &
             grid_.is_open(x + kStepX[direction], y + kStepY[direction]));
  }

  // Offers the goal or the corner that a run comes to. Returns whether its first step is open.
  template <int direction>
  [[gnu::always_inline]] bool run(int x, int y, double g, SuccessorBuffer::Writer& found) const {
    constexpr bool kVertical = direction >= kUp;
    constexpr int kSign = kStepX[direction] + kStepY[direction];
    const int line = kVertical ? x : y;
    const int from = kVertical ? y : x;
    const BitRows& open = kVertical ? grid_.columns() : grid_.rows();
    const std::uint8_t* passing = jumps_.passing(direction).row(line);
    const int stop =
        kSign > 0 ? BitRows::next_clear(passing, from + 1) : BitRows::previous_clear(passing, from - 1);
    const int length = (stop - from) * kSign;
    const bool turns = open.test(stop, line);
    if (line == (kVertical ? x_of(goal_) : y_of(goal_))) [[unlikely]] {
      const int ahead = ((kVertical ? y_of(goal_) : x_of(goal_)) - from) * kSign;
      found.offer(goal_, g + ahead, ahead >= 0 && ahead < length);
    }
    found.offer(kVertical ? cell_at(x, stop) : cell_at(stop, y), g + length, turns);
    return turns | (length > 1);
  }

  Label& label_of(NodeId cell) const { return labels_[grid_.slot(cell)]; }

  LabelMemory& memory_;
  Label* labels_;
  Labeller<NodeId> labeller_;
  const Grid& grid_;
  const JumpRows& jumps_;
  const NodeId& goal_;
};

}  // namespace astar
