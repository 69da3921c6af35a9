#pragma once

#include <bit>
#include <cstdint>

#include "solver/search/best_first.h"
#include "solver/space/cell_space.h"
#include "solver/space/labels.h"
#include "solver/space/useful_moves.h"

namespace astar {

// A grid whose cells have costs.
class WeightedSpace {
 public:
  using Label = astar::Label<std::uint8_t>;

  WeightedSpace(LabelMemory& memory, const Grid& grid, Moves moves, const Avoided& avoided)
      : memory_(memory),
        labels_(memory.as<Label>()),
        view_(grid, avoided),
        costs_(grid.cost_table()),
        lowest_cost_(grid.lowest_cost()),
        legal_(all_moves(moves)[kNoDirection].data()),
        has_diagonals_(moves != Moves::four) {}

  void begin(NodeId start, Relink relink) {
    labeller_.begin(memory_.next_epoch(Labeller<std::uint8_t>::kEpochs), relink);
    labeller_.relax(labels_[view_.slot(start)], 0, kNoDirection);
    // The cheapest cell may be a rare one, such as a road; the start is a sample of the rest.
    step_cost_ = std::max(lowest_cost_, costs_[view_.slot(start)] / 4);
  }

  void prefetch(NodeId cell) const {
    view_.prefetch(labels_, view_.slot(cell));
    view_.prefetch(costs_, view_.slot(cell));
  }

  bool expand(NodeId cell, SuccessorBuffer::Writer& successors) {
    const std::ptrdiff_t slot = view_.slot(cell);
    if (!labeller_.close(labels_[slot])) return false;
    const unsigned legal = legal_[view_.open_neighbours(cell, slot)];
    relax_four<0>(cell, slot, legal, successors);
    if (has_diagonals_) relax_four<4>(cell, slot, legal, successors);
    return true;
  }

  bool is_open(NodeId cell) const { return labeller_.is_open(label_of(cell)); }
  double cost_to(NodeId cell) const { return labeller_.cost(label_of(cell)); }
  unsigned arrival(NodeId cell) const { return label_of(cell).parent; }
  NodeId parent(NodeId cell) const { return step_back(cell, arrival(cell)); }
  void route(NodeId cell, Route& route) const { trace_turns(*this, cell, route); }

  Pace pace() const { return {step_cost_ / 4, 128, step_cost_}; }
  bool repeats_work(std::uint64_t expanded) const { return labeller_.repeats_work(expanded); }

 private:
  template <int first>
  void relax_four(NodeId cell, std::ptrdiff_t slot, unsigned legal, SuccessorBuffer::Writer& successors) {
    const double g = labels_[slot].g;
    const double cost = costs_[slot];
#pragma GCC unroll 4
    for (int direction = first; direction < first + 4; ++direction) {
      const std::ptrdiff_t next = slot + view_.slot_offset(direction);
      const double offer = g + (step_length(direction) * 0.5 * (cost + costs_[next]));
      successors.offer(cell + step_offset(direction), offer,
                       labeller_.relax(labels_[next], offer, direction, ((legal >> direction) & 1U) != 0));
    }
  }

  const Label& label_of(NodeId cell) const { return labels_[view_.slot(cell)]; }

  LabelMemory& memory_;
  Label* labels_;
  Labeller<std::uint8_t> labeller_;
  CellView view_;
  const double* costs_;
  double lowest_cost_;
  double step_cost_ = 1;
  const DirectionSet* legal_;
  bool has_diagonals_;
};

}  // namespace astar
