#pragma once

#include <array>
#include <cmath>

#include "solver/kinds/grid/grid_view.h"
#include "solver/kinds/grid/steps/useful_moves.h"
#include "solver/search/pacer.h"

namespace astar {

// The steps that a view allows, on a grid with or without costs and one-way cells.
class AllowedSteps : public Neighbours {
 public:
  struct Step {
    std::ptrdiff_t slots;
    double half_length;
    NodeId cells;
  };

  explicit AllowedSteps(const GridView& view)
      : Neighbours(view.grid(), view.avoided()),
        arrows_(view.arrows()),
        costs_(view.grid().is_uniform() ? &kOne : view.grid().cost_table()),
        slot_mask_(view.grid().is_uniform() ? 0 : -1),
        all_moves_(all_moves(view.moves())[kNoDirection]),
        lowest_cost_(view.grid().lowest_cost()) {
    for (int d = 0; d < kDirections; ++d) steps_[d] = {slot_offset(d), step_length(d) / 2, step_offset(d)};
  }

  const Step& operator[](unsigned direction) const { return steps_[direction]; }
  const Arrows& arrows() const { return arrows_; }
  unsigned from(NodeId cell, std::ptrdiff_t slot) const {
    return all_moves_[open_neighbours(cell, slot)] & ~arrows_.barred(cell);
  }
  // As in Grid::cost_table.
  double signed_cost(std::ptrdiff_t slot) const { return costs_[slot & slot_mask_]; }
  double cost(std::ptrdiff_t slot, const Step& step) const {
    return step.half_length * (std::abs(signed_cost(slot)) + std::abs(signed_cost(slot + step.slots)));
  }

  Pace pace() const {
    // Free cells all tie, and only the oldest first crosses them without wandering.
    if (lowest_cost_ == 0) return {.exact_expansions = kUnlimited, .ties = Ties::oldest_first};
    return {.bucket_width = lowest_cost_ / 4,
            .widest_bucket = 2 * lowest_cost_,
            .exact_expansions = slot_mask_ == 0 ? 0 : kExpansionsToLearnCosts,
            .step_cost = lowest_cost_};
  }

 private:
  static constexpr double kOne = 1;

  const Arrows& arrows_;
  const double* costs_;
  std::ptrdiff_t slot_mask_;  // 0 sends every look-up of a uniform grid to one cost
  const std::array<DirectionSet, 256>& all_moves_;
  double lowest_cost_;
  std::array<Step, kDirections + 1> steps_{};  // the one for kNoDirection goes nowhere
};

}  // namespace astar
