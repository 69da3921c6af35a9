#pragma once

#include <algorithm>
#include <cstdint>

#include "solver/map/path.h"
#include "solver/search/labels.h"
#include "solver/search/pacer.h"

namespace astar {

// Every cell of the way from the start, which is its own parent, to a cell.
template <class Space>
void trace_parents(const Space& space, NodeId cell, Path& route) {
  route.clear();
  for (NodeId later = kNoNode; later != cell; cell = space.parent(later)) route.nodes.push_back(later = cell);
  std::ranges::reverse(route.nodes);
}

// What the spaces of hexes and voxels share. A label's parent is the move that led to its cell, and the Space
// that derives from this has `label_of(cell)` and `parent(cell)`.
template <class Space>
class LatticeSpace {
 public:
  bool is_open(NodeId cell) const { return labeller_.is_open(space().label_of(cell)); }
  double cost_to(NodeId cell) const { return labeller_.cost(space().label_of(cell)); }

  void route(NodeId cell, Path& route) const { trace_parents(space(), cell, route); }

  Pace pace() const { return pace_; }
  bool repeats_work(std::uint64_t expanded) const { return labeller_.repeats_work(expanded); }

 protected:
  // Moves may be left out only while each cell keeps a cheapest parent, which rounding can hide once a step
  // is too small a share of g.
  static bool is_coarse(double step, double g) { return step > g * 0x1p-28; }

  // The cheapest cell may be a rare one, so the start serves as a low guess at a usual step.
  void pace_by_costs(double lowest, double at_start) {
    const double step = std::clamp(at_start / 4, lowest, 64 * lowest);
    pace_ = {step / 4, 2 * step, kExpansionsToLearnCosts, step};
    // Free cells all tie, and only the oldest first crosses them without wandering.
    if (lowest == 0) pace_ = {.exact_expansions = kUnlimited, .ties = Ties::oldest_first};
  }

  Labeller<std::uint8_t> labeller_;
  Pace pace_;

 private:
  friend Space;
  explicit LatticeSpace(const Pace& among_walls = {}) : pace_(among_walls) {}
  const Space& space() const { return static_cast<const Space&>(*this); }
};

}  // namespace astar
