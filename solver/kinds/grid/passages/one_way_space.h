#pragma once

#include <bit>
#include <cstdint>

#include "solver/kinds/grid/passages/allowed_steps.h"
#include "solver/search/labels.h"
#include "solver/search/successors.h"

namespace astar {

// A grid with one-way cells, or one that is searched from starts of any cost.
class OneWaySpace {
 public:
  using Label = astar::Label<std::uint8_t>;

  OneWaySpace(LabelMemory& memory, const GridView& view)
      : memory_(memory),
        labels_(memory.as<Label>()),
        steps_(view),
        few_moves_(is_small(view.grid()) ? useful_moves(view.moves()) : canonical_moves(view.moves())) {
    memory.expect_dense_use();
  }

  void begin(NodeId start, Relink relink) {
    labeller_.begin(memory_.next_epoch(Labeller<std::uint8_t>::kEpochs), relink);
    finest_step_ = relink == Relink::always ? kFinestStep : kInfinity;
    start_at(start, 0);
  }
  bool start_at(NodeId cell, double g) {
    return labeller_.relax(labels_[steps_.slot(cell)], g, kNoDirection);
  }

  ASTAR_ALWAYS_INLINE bool expand(NodeId cell, SuccessorBuffer::Writer& successors) {
    const std::ptrdiff_t slot = steps_.slot(cell);
    Label* const here = labels_ + slot;
    if (!labeller_.close(*here)) return false;
    const double g = here->g;
    const unsigned arrival = here->parent;
    ASTAR_PREFETCH(here + (2 * steps_[arrival].slots));
    const auto relax = [&](unsigned direction) {
      const AllowedSteps::Step& step = steps_[direction];
      const double offer = g + steps_.cost(slot, step);
      successors.offer(cell + step.cells, offer, labeller_.relax(here[step.slots], offer, direction));
    };
    // Level ground with no arrow about needs only the moves of a uniform grid.
    const bool is_plain = steps_.signed_cost(slot) > g * finest_step_ && !steps_.arrows().are_near(cell);
    const unsigned moves =
        is_plain ? few_moves_[arrival][steps_.open_neighbours(cell, slot)] : steps_.from(cell, slot);
    // Going straight on is opened last, so that it comes out first among ties.
    const unsigned onward = moves & (1U << arrival);
    for (unsigned rest = moves ^ onward; rest != 0; rest &= rest - 1) relax(std::countr_zero(rest));
    if (onward != 0) relax(arrival);
    return true;
  }

  bool is_open(NodeId cell) const { return labeller_.is_open(label_of(cell)); }
  double cost_to(NodeId cell) const { return labeller_.cost(label_of(cell)); }
  unsigned arrival(NodeId cell) const { return label_of(cell).parent; }
  NodeId parent(NodeId cell) const { return step_back(cell, arrival(cell)); }
  void route(NodeId cell, Path& route) const { trace_turns(*this, cell, route); }
  Pace pace() const { return steps_.pace(); }
  bool repeats_work(std::uint64_t expanded) const { return labeller_.repeats_work(expanded); }

 private:
  // As in WeightedSpace.
  static constexpr double kFinestStep = 0x1p-28;

  const Label& label_of(NodeId cell) const { return labels_[steps_.slot(cell)]; }

  LabelMemory& memory_;
  Label* labels_;
  Labeller<std::uint8_t> labeller_;
  AllowedSteps steps_;
  const MoveTable& few_moves_;
  double finest_step_ = kInfinity;
};

}  // namespace astar
