#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "solver/search/best_first.h"
#include "solver/search/label_memory.h"
#include "solver/space/cell_space.h"
#include "solver/space/useful_moves.h"

namespace astar {

// A grid where every open cell costs 1. A label is one word, laid out so that a greater word is a better
// label and one comparison settles a relaxation:
//
//     epoch (11 bits) | final (1) | the greatest cost minus g (47) | open (1) | direction of arrival (4)
class UniformSpace {
 public:
  using Label = std::uint64_t;

  UniformSpace(LabelMemory& memory, const Grid& grid, Moves moves, const Avoided& avoided)
      : memory_(memory),
        labels_(memory.as<Label>()),
        view_(grid, avoided),
        moves_(moves),
        is_small_(grid.width() * grid.height() <= 128 * 128) {
    for (int d = 0; d < kDirections; ++d) {
      const Label cost = is_diagonal(d) ? kDiagonal : kStraight;
      steps_[d] = {view_.slot_offset(d), (cost << kCostShift) + kDirectionBits - d, step_length(d),
                   step_offset(d)};
    }
    steps_[kNoDirection] = {0, Label{1} << kCostShift, 0, 0};
  }

  void begin(NodeId start, Relink relink) {
    epoch_ = Label{memory_.next_epoch(kEpochs)} << kEpochShift;
    table_ = relink == Relink::always ? &useful_moves(moves_) : &all_moves(moves_);
    final_when_opened_ = relink == Relink::never ? kFinal : 0;
    final_when_expanded_ = relink == Relink::always ? 0 : kFinal;
    labels_[view_.slot(start)] = epoch_ | kCostBits | kOpen | kNoDirection;
  }

  bool expand(NodeId cell, SuccessorBuffer::Writer& successors) {
    const std::ptrdiff_t slot = view_.slot(cell);
    Label* const here = labels_ + slot;
    const Label label = *here;
    *here = (label & ~kOpen) | final_when_expanded_;
    const bool was_open = (label & kOpen) != 0;
    const Label base = (label | kOpen | kDirectionBits) & ~kFinal;
    const Label final = final_when_opened_;
    const double g = cost_of(label);
    const unsigned moves =
        (*table_)[label & kDirectionBits][view_.open_neighbours(cell, slot)] & -unsigned{was_open};
    try_each(moves, [&](int direction) {
      const Step& step = steps_[direction];
      const Label offer = base - step.drop;
      const Label old = here[step.slots];
      const bool better = offer > (old | kOpen | kDirectionBits);
      here[step.slots] = __builtin_expect_with_probability(better, 1, 0.5) ? offer | final : old;
      successors.offer(cell + step.cells, g + step.length, better);
    });
    return was_open;
  }

  bool is_open(NodeId cell) const { return (label_of(cell) & kOpen) != 0; }
  double cost_to(NodeId cell) const { return label_of(cell) >= epoch_ ? cost_of(label_of(cell)) : kInfinity; }
  unsigned arrival(NodeId cell) const { return label_of(cell) & kDirectionBits; }
  NodeId parent(NodeId cell) const { return step_back(cell, arrival(cell)); }
  void route(NodeId cell, Route& route) const { trace_turns(*this, cell, route); }

  // Wide buckets make fuller batches. But people follow a search on a small map step by step, and two costs
  // less than 1/16 apart differ by twelve diagonals or more, so there it nearly always keeps the exact order.
  Pace pace() const { return {is_small_ ? 1.0 / 16 : 1.0 / 4, 0, 1}; }
  static bool repeats_work(std::uint64_t /*expanded*/) { return false; }

 private:
  struct Step {
    std::ptrdiff_t slots;
    Label drop;  // takes the cost off a label, and leaves the direction in it
    double length;
    NodeId cells;
  };

  // Their ratio is the square root of two, to 1.2e-12.
  static constexpr Label kStraight = 470'832;
  static constexpr Label kDiagonal = 665'857;

  static constexpr Label kDirectionBits = 15;
  static constexpr Label kOpen = 16;
  static constexpr unsigned kCostShift = 5;
  static constexpr unsigned kEpochShift = 53;
  static constexpr Label kFinal = Label{1} << (kEpochShift - 1);
  static constexpr Label kCostBits = kFinal - (Label{1} << kCostShift);
  static constexpr std::uint32_t kEpochs = (1U << (64 - kEpochShift)) - 1;

  static double cost_of(Label label) {
    return static_cast<double>(static_cast<std::int64_t>(~label & kCostBits)) / (kStraight << kCostShift);
  }
  Label label_of(NodeId cell) const { return labels_[view_.slot(cell)]; }

  LabelMemory& memory_;
  Label* labels_;
  CellView view_;
  Moves moves_;
  bool is_small_;
  const MoveTable* table_ = nullptr;
  std::array<Step, kDirections + 1> steps_{};
  Label epoch_ = 0;
  Label final_when_opened_ = 0;
  Label final_when_expanded_ = 0;
};

}  // namespace astar
