#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "solver/kinds/grid/steps/cell_space.h"
#include "solver/kinds/grid/steps/useful_moves.h"
#include "solver/portable/compiler.h"
#include "solver/search/labels.h"
#include "solver/search/pacer.h"
#include "solver/search/successors.h"

namespace astar {

// A grid whose cells have costs.
class WeightedSpace {
 public:
  using Label = astar::Label<std::uint8_t>;

  WeightedSpace(LabelMemory& memory, const Grid& grid, Moves moves, const Avoided& avoided)
      : memory_(memory),
        labels_(memory.as<Label>()),
        neighbours_(grid, avoided),
        costs_(grid.cost_table()),
        lowest_cost_(grid.lowest_cost()),
        is_small_(is_small(grid)),
        all_moves_(all_moves(moves)),
        useful_moves_(is_small_ ? useful_moves(moves) : canonical_moves(moves)) {
    memory.expect_dense_use();
    for (int d = 0; d < kDirections; ++d)
      steps_[d] = {neighbours_.slot_offset(d), step_length(d) / 2, step_offset(d), ~(1U << opposite(d))};
  }

  void begin(NodeId start, Relink relink) {
    labeller_.begin(memory_.next_epoch(Labeller<std::uint8_t>::kEpochs), relink);
    labeller_.relax(labels_[neighbours_.slot(start)], 0, kNoDirection);
    level_moves_ = relink == Relink::always ? &useful_moves_ : &all_moves_;
    leading_ = level_moves_ == &useful_moves_ && !is_small_ ? 0xFF : 0;
    // The pace needs the cost of a usual step. The cheapest cell may be a rare one, such as a road, so the
    // start serves as a sample. It may be rare too, and a bucket that is many steps wide wastes much work, so
    // the guess is kept low.
    step_cost_ = std::clamp(std::abs(costs_[neighbours_.slot(start)]) / 4, lowest_cost_, 64 * lowest_cost_);
  }

  bool expand(NodeId cell, SuccessorBuffer::Writer& successors) {
    const std::ptrdiff_t slot = neighbours_.slot(cell);
    Label* const here = labels_ + slot;
    const double* const cost = costs_ + slot;
    if (!labeller_.close(*here)) return false;
    const double g = here->g;
    const DirectionSet open = neighbours_.open_neighbours(cell, slot);
    const auto relax = [&](int direction, double sum_of_costs) {
      const Step& step = steps_[direction];
      const double offer = g + (step.half_length * sum_of_costs);
      successors.offer(cell + step.cells, offer, labeller_.relax(here[step.slots], offer, direction));
    };
    const unsigned arrival = here->parent;
    // The next cell of a run is expanded by a later batch. Fetching it now saves a tenth of the time.
    ASTAR_PREFETCH(here + (2 * steps_[arrival].slots));
    ASTAR_PREFETCH(cost + (2 * steps_[arrival].slots));
    if (*cost > g * kFinestStep) {
      // Where the ground is level, the moves of a uniform grid are enough.
      const unsigned moves = (*level_moves_)[arrival][open];
      const unsigned onward = moves & (1U << arrival) & leading_;
      for (unsigned rest = moves ^ onward; rest != 0; rest &= rest - 1)
        relax(std::countr_zero(rest), 2 * *cost);
      // Going straight on is opened last, so that it comes out first among ties and finds the goal sooner.
      if (onward != 0) relax(arrival, 2 * *cost);
    } else {
      for (unsigned moves = all_moves_[kNoDirection][open] & steps_[arrival].not_back; moves != 0;
           moves &= moves - 1) {
        const int direction = std::countr_zero(moves);
        relax(direction, std::abs(cost[steps_[direction].slots]) + std::abs(*cost));
      }
    }
    return true;
  }

  bool is_open(NodeId cell) const { return labeller_.is_open(label_of(cell)); }
  double cost_to(NodeId cell) const { return labeller_.cost(label_of(cell)); }
  unsigned arrival(NodeId cell) const { return label_of(cell).parent; }
  NodeId parent(NodeId cell) const { return step_back(cell, arrival(cell)); }
  void route(NodeId cell, Path& route) const { trace_turns(*this, cell, route); }

  Pace pace() const {
    // Free cells all tie, and only the oldest first crosses them without wandering.
    if (lowest_cost_ == 0) return {.exact_expansions = kUnlimited, .ties = Ties::oldest_first};
    return {.bucket_width = step_cost_ / 4,
            .widest_bucket = is_small_ ? step_cost_ / 4 : 2 * step_cost_,
            .exact_expansions = kExpansionsToLearnCosts,
            .step_cost = step_cost_};
  }
  bool repeats_work(std::uint64_t expanded) const { return labeller_.repeats_work(expanded); }

 private:
  // Leaving moves out is safe only while each cell keeps a cheapest parent. Once a step is a smaller share
  // of g than this, rounding along a run can hide which one that is, and cells would never be reached.
  static constexpr double kFinestStep = 0x1p-28;

  struct alignas(32) Step {
    std::ptrdiff_t slots;
    double half_length;
    NodeId cells;
    unsigned not_back = 0xFF;
  };

  const Label& label_of(NodeId cell) const { return labels_[neighbours_.slot(cell)]; }

  LabelMemory& memory_;
  Label* labels_;
  Labeller<std::uint8_t> labeller_;
  Neighbours neighbours_;
  const double* costs_;
  double lowest_cost_;
  bool is_small_;
  double step_cost_ = 1;
  unsigned leading_ = 0;  // every direction, if the order of moves is free
  const MoveTable& all_moves_;
  const MoveTable& useful_moves_;
  const MoveTable* level_moves_ = nullptr;
  std::array<Step, kDirections + 1> steps_{};
};

}  // namespace astar
