#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "solver/kinds/grid/steps/cell_space.h"
#include "solver/kinds/hex/hex_grid.h"
#include "solver/kinds/hex/hex_moves.h"
#include "solver/kinds/lattice/lattice_space.h"
#include "solver/portable/compiler.h"
#include "solver/search/successors.h"

namespace astar {

template <bool kHasCosts>
class HexSpace : public LatticeSpace<HexSpace<kHasCosts>> {
 public:
  using Label = astar::Label<std::uint8_t>;

  HexSpace(LabelMemory& memory, const HexGrid& hexes, const Avoided& avoided)
      : HexSpace::LatticeSpace({.bucket_width = 0.5, .widest_bucket = 0.5}),
        memory_(memory),
        labels_(memory.as<Label>()),
        cells_(hexes.cells()),
        neighbours_(cells_, avoided),
        costs_(cells_.cost_table()),
        line_shift_(std::countr_zero(hexes.layout().cell(1, 0))),
        all_moves_(all_hex_moves(cells_.moves())) {
    memory.expect_dense_use();
    for (int d = 0; d < kDirections; ++d) steps_[d] = {neighbours_.slot_offset(d), step_offset(d)};
  }

  void begin(NodeId start, Relink relink) {
    this->labeller_.begin(memory_.next_epoch(Labeller<std::uint8_t>::kEpochs), relink);
    this->labeller_.relax(labels_[neighbours_.slot(start)], 0, kNoDirection);
    const bool prunes = relink == Relink::always && !is_small(cells_);
    level_moves_ = prunes ? &canonical_hex_moves(cells_.moves()) : &all_moves_;
    if (kHasCosts) this->pace_by_costs(cells_.lowest_cost(), cells_.cost(start));
  }

  ASTAR_ALWAYS_INLINE bool expand(NodeId cell, SuccessorBuffer::Writer& successors) {
    const std::ptrdiff_t slot = neighbours_.slot(cell);
    Label* const here = labels_ + slot;
    if (!this->labeller_.close(*here)) return false;
    const double g = here->g;
    const auto relax = [&](int direction) {
      const Step& step = steps_[direction];
      const double offer =
          g + (kHasCosts ? 0.5 * (std::abs(costs_[slot]) + std::abs(costs_[slot + step.slots])) : 1);
      successors.offer(cell + step.cells, offer, this->labeller_.relax(here[step.slots], offer, direction));
    };
    const bool is_level = !kHasCosts || this->is_coarse(costs_[slot], g);
    const HexMoves& table = (is_level ? *level_moves_ : all_moves_)[(cell >> line_shift_) & 1U];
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
  unsigned line_shift_;
  const HexMoveTable& all_moves_;
  const HexMoveTable* level_moves_ = nullptr;
  std::array<Step, kDirections + 1> steps_{};
};

}  // namespace astar
