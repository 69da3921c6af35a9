#pragma once

#include <array>
#include <cstddef>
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
        is_small_(is_small(grid)) {
    for (int d = 0; d < kDirections; ++d) {
      steps_.slots[d] = view_.slot_offset(d);
      steps_.costs[d] = (is_diagonal(d) ? kDiagonal : kStraight) << kCostShift;
      steps_.lengths[d] = step_length(d);
      steps_.cells[d] = step_offset(d);
    }
  }

  void begin(NodeId start, Relink relink) {
    epoch_ = Label{memory_.next_epoch(kEpochs)} << kEpochShift;
    table_ = is_small_ ? &useful_moves(moves_) : &canonical_moves(moves_);
    if (relink != Relink::always) table_ = &all_moves(moves_);
    for (Label d = 0; d < kDirections; ++d)
      steps_.marks[d] = (relink == Relink::never ? kFinal : 0) | kOpen | d;
    final_when_expanded_ = relink == Relink::always ? 0 : kFinal;
    labels_[view_.slot(start)] = epoch_ | kCostBits | kOpen | kNoDirection;
  }

  [[gnu::always_inline]] bool expand(NodeId cell, SuccessorBuffer::Writer& successors) {
    const std::ptrdiff_t slot = view_.slot(cell);
    Label* const here = labels_ + slot;
    const Label label = *here;
    *here = (label & ~kOpen) | final_when_expanded_;
    const Label open_bit = (label & kOpen) / kOpen;
    const Label base = label & ~(kFinal | kOpen | kDirectionBits);
    const double g = cost_of(label);
    try_each((*table_)[label & kDirectionBits][view_.open_neighbours(cell, slot)] & -open_bit,
             [&](std::size_t direction) {
               // Without its marks, an offer beats only a label with a greater cost.
               const Label offer = base - steps_.costs[direction];
               Label& next = here[steps_.slots[direction]];
               const Label old = next;
               const Label marked = offer | steps_.marks[direction];
               const bool better = offer > old;
               next = __builtin_expect_with_probability(better, 1, 0.5) ? marked : old;
               successors.offer(cell + steps_.cells[direction], g + steps_.lengths[direction], better);
             });
    return open_bit != 0;
  }

  bool is_open(NodeId cell) const { return (label_of(cell) & kOpen) != 0; }
  double cost_to(NodeId cell) const { return label_of(cell) >= epoch_ ? cost_of(label_of(cell)) : kInfinity; }
  unsigned arrival(NodeId cell) const { return label_of(cell) & kDirectionBits; }
  NodeId parent(NodeId cell) const { return step_back(cell, arrival(cell)); }
  void route(NodeId cell, Route& route) const { trace_turns(*this, cell, route); }

  // Wide buckets make fuller batches. Two costs less than 1/16 apart differ by twelve diagonals or more.
  Pace pace() const { return {is_small_ ? 1.0 / 16 : 1.0 / 4, 0, 1}; }
  static bool repeats_work(std::uint64_t /*expanded*/) { return false; }

 private:
  // By direction. The entries for kNoDirection stay zero, and step nowhere.
  struct Steps {
    std::array<std::ptrdiff_t, kDirections + 1> slots;
    std::array<Label, kDirections + 1> costs;
    std::array<Label, kDirections + 1> marks;
    std::array<double, kDirections + 1> lengths;
    std::array<NodeId, kDirections + 1> cells;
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
  Steps steps_{};
  Label epoch_ = 0;
  Label final_when_expanded_ = 0;
};

}  // namespace astar
