#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "solver/kinds/grid/steps/cell_space.h"
#include "solver/kinds/grid/steps/useful_moves.h"
#include "solver/portable/compiler.h"
#include "solver/search/label_memory.h"
#include "solver/search/successors.h"

namespace astar {

// What the spaces of squares and of hexes share where every open cell costs 1. A label is one word, laid out
// so that a greater word is a better label and one comparison settles a relaxation:
//
//     epoch (11 bits) | final (1) | the greatest cost minus g (47) | open (1) | direction of arrival (4)
class UniformLabels {
 public:
  using Label = std::uint64_t;

  bool is_open(NodeId cell) const { return (label_of(cell) & kOpen) != 0; }
  double cost_to(NodeId cell) const { return label_of(cell) >= epoch_ ? cost_of(label_of(cell)) : kInfinity; }
  unsigned arrival(NodeId cell) const { return label_of(cell) & kDirectionBits; }
  NodeId parent(NodeId cell) const { return step_back(cell, arrival(cell)); }
  static bool repeats_work(std::uint64_t /*expanded*/) { return false; }

 protected:
  // Their ratio is the square root of two, to 1.2e-12.
  static constexpr Label kStraight = 470'832;
  static constexpr Label kDiagonal = 665'857;

  // `diagonal` is the cost of a step that changes both coordinates.
  UniformLabels(LabelMemory& memory, const Grid& grid, const Avoided& avoided, Label diagonal)
      : memory_(memory), labels_(memory.as<Label>()), neighbours_(grid, avoided) {
    memory.expect_dense_use();
    for (int d = 0; d < kDirections; ++d) {
      steps_[d] = {.slots = neighbours_.slot_offset(d),
                   .cost = (is_diagonal(d) ? diagonal : kStraight) << kCostShift,
                   .cells = step_offset(d)};
    }
  }

  void open_start(NodeId start, Relink relink, bool opens_onward_last) {
    epoch_ = Label{memory_.next_epoch(kEpochs)} << kEpochShift;
    for (unsigned d = 0; d < kDirections; ++d) {
      steps_[d].marks = (relink == Relink::never ? kFinal : 0) | kOpen | d;
      steps_[d].leading = opens_onward_last ? 1U << d : 0;
    }
    final_when_expanded_ = relink == Relink::always ? 0 : kFinal;
    labels_[neighbours_.slot(start)] = epoch_ | kCostBits | kOpen | kNoDirection;
  }

  // `onward_from(arrival)` is the direction that goes straight on.
  ASTAR_ALWAYS_INLINE bool expand_by(const MoveTable& table, auto onward_from, NodeId cell,
                                     SuccessorBuffer::Writer& successors) {
    const std::ptrdiff_t slot = neighbours_.slot(cell);
    Label* const here = labels_ + slot;
    const Label label = *here;
    if ((label & kOpen) == 0) return false;
    *here = (label ^ kOpen) | final_when_expanded_;
    const Label base = label & ~(kFinal | kOpen | kDirectionBits);
    const auto relax = [&](const Step& step, bool allowed) {
      // Without its marks, an offer beats only a label with a greater cost.
      const Label offer = base - step.cost;
      Label& next = here[step.slots];
      const Label old = next;
      const Label marked = offer | step.marks;
      const bool better = (offer & -Label{allowed}) > old;
      next = ASTAR_UNPREDICTABLE(better) ? marked : old;
      successors.offer(cell + step.cells, cost_of(offer), better);
    };
    // Most cells have only the move that goes straight on, so its label is fetched early. It is opened last,
    // so that it comes out first among ties, which finds the goal far sooner.
    const unsigned came = label & kDirectionBits;
    const Step& onward = steps_[onward_from(came)];
    ASTAR_PREFETCH(here + onward.slots + steps_[came].slots);
    const unsigned moves = table[came][neighbours_.open_neighbours(cell, slot)];
    for (unsigned rest = moves & ~onward.leading; rest != 0; rest &= rest - 1)
      relax(steps_[std::countr_zero(rest)], true);
    relax(onward, (moves & onward.leading) != 0);
    return true;
  }

 private:
  struct alignas(32) Step {
    std::ptrdiff_t slots;
    Label cost;
    Label marks;
    NodeId cells;
    unsigned leading;  // the direction's bit, if the order of moves is free
  };

  static constexpr Label kDirectionBits = 15;
  static constexpr Label kOpen = 16;
  static constexpr unsigned kCostShift = 5;
  static constexpr unsigned kEpochShift = 53;
  static constexpr Label kFinal = Label{1} << (kEpochShift - 1);
  static constexpr Label kCostBits = kFinal - (Label{1} << kCostShift);
  static constexpr std::uint32_t kEpochs = (1U << (64 - kEpochShift)) - 1;

  // This reciprocal is good to 2^-55, so whole costs come out whole.
  static double cost_of(Label label) {
    return static_cast<double>(static_cast<std::int64_t>(~label & kCostBits)) *
           (1.0 / (kStraight << kCostShift));
  }
  Label label_of(NodeId cell) const { return labels_[neighbours_.slot(cell)]; }

  LabelMemory& memory_;
  Label* labels_;
  Neighbours neighbours_;
  std::array<Step, kDirections + 1> steps_{};  // the one for kNoDirection goes nowhere
  Label epoch_ = 0;
  Label final_when_expanded_ = 0;
};

}  // namespace astar
