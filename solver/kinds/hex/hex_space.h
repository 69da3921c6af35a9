#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "solver/kinds/grid/steps/uniform_labels.h"
#include "solver/kinds/hex/hex_grid.h"
#include "solver/kinds/hex/hex_moves.h"
#include "solver/kinds/lattice/lattice_space.h"
#include "solver/portable/compiler.h"
#include "solver/search/successors.h"

namespace astar {

// A hex's moves depend on whether its line is odd or even.
class HexMoveChooser {
 public:
  explicit HexMoveChooser(const HexGrid& hexes)
      : cells_(hexes.cells()),
        line_shift_(std::countr_zero(hexes.layout().cell(1, 0))),
        all_(all_hex_moves(cells_.moves())) {}

  void begin(Relink relink) {
    const bool prunes = relink == Relink::always && !is_small(cells_);
    level_ = prunes ? &canonical_hex_moves(cells_.moves()) : &all_;
  }

  const HexMoves& from(NodeId cell, bool is_level) const {
    return (is_level ? *level_ : all_)[(cell >> line_shift_) & 1U];
  }

 private:
  const Grid& cells_;
  unsigned line_shift_;
  const HexMoveTable& all_;
  const HexMoveTable* level_ = nullptr;
};

// Hexes that all cost 1.
class UniformHexSpace : public UniformLabels {
 public:
  UniformHexSpace(LabelMemory& memory, const HexGrid& hexes, const Avoided& avoided)
      : UniformLabels(memory, hexes.cells(), avoided, kStraight),
        moves_(hexes),
        is_small_(is_small(hexes.cells())) {}

  void begin(NodeId start, Relink relink) {
    moves_.begin(relink);
    open_start(start, relink, true);
  }

  ASTAR_ALWAYS_INLINE bool expand(NodeId cell, SuccessorBuffer::Writer& successors) {
    const HexMoves& table = moves_.from(cell, true);
    return expand_by(table.kept, [&](unsigned came) { return table.onward[came]; }, cell, successors);
  }

  void route(NodeId cell, Path& route) const { trace_parents(*this, cell, route); }

  // Costs are whole numbers, and so are the default heuristic's estimates.
  Pace pace() const {
    if (is_small_) return {.bucket_width = 0.5, .widest_bucket = 0.5};
    return {.bucket_width = 1, .widest_bucket = 8};
  }

 private:
  HexMoveChooser moves_;
  bool is_small_;
};

class WeightedHexSpace : public LatticeSpace<WeightedHexSpace> {
 public:
  using Label = astar::Label<std::uint8_t>;

  WeightedHexSpace(LabelMemory& memory, const HexGrid& hexes, const Avoided& avoided)
      : memory_(memory),
        labels_(memory.as<Label>()),
        cells_(hexes.cells()),
        neighbours_(cells_, avoided),
        costs_(cells_.cost_table()),
        moves_(hexes) {
    memory.expect_dense_use();
    for (int d = 0; d < kDirections; ++d) steps_[d] = {neighbours_.slot_offset(d), step_offset(d)};
  }

  void begin(NodeId start, Relink relink) {
    labeller_.begin(memory_.next_epoch(Labeller<std::uint8_t>::kEpochs), relink);
    labeller_.relax(labels_[neighbours_.slot(start)], 0, kNoDirection);
    moves_.begin(relink);
    pace_by_costs(cells_.lowest_cost(), cells_.cost(start));
  }

  ASTAR_ALWAYS_INLINE bool expand(NodeId cell, SuccessorBuffer::Writer& successors) {
    const std::ptrdiff_t slot = neighbours_.slot(cell);
    Label* const here = labels_ + slot;
    if (!labeller_.close(*here)) return false;
    const double g = here->g;
    const auto relax = [&](int direction) {
      const Step& step = steps_[direction];
      const double offer = g + (0.5 * (std::abs(costs_[slot]) + std::abs(costs_[slot + step.slots])));
      successors.offer(cell + step.cells, offer, labeller_.relax(here[step.slots], offer, direction));
    };
    const HexMoves& table = moves_.from(cell, is_coarse(costs_[slot], g));
    const unsigned moves = table.kept[here->parent][neighbours_.open_neighbours(cell, slot)];
    // Going straight on is opened last, so that it comes out first among ties and finds the goal sooner.
    const int onward = table.onward[here->parent];
    ASTAR_PREFETCH(here + steps_[onward].slots + steps_[here->parent].slots);
    for (unsigned rest = moves & ~(1U << onward); rest != 0; rest &= rest - 1) relax(std::countr_zero(rest));
    if (((moves >> onward) & 1U) != 0) relax(onward);
    return true;
  }

  const Label& label_of(NodeId cell) const { return labels_[neighbours_.slot(cell)]; }
  NodeId parent(NodeId cell) const { return step_back(cell, label_of(cell).parent); }

 private:
  struct Step {
    std::ptrdiff_t slots;
    NodeId cells;
  };

  LabelMemory& memory_;
  Label* labels_;
  const Grid& cells_;
  Neighbours neighbours_;
  const double* costs_;
  HexMoveChooser moves_;
  std::array<Step, kDirections + 1> steps_{};
};

}  // namespace astar
