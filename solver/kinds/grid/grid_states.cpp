#include <bit>

#include "solver/kinds/grid/grid_view.h"
#include "solver/kinds/grid/steps/cell_space.h"
#include "solver/kinds/grid/tiles/tile_sweep.h"
#include "solver/method/state_graph.h"

namespace astar {
namespace {

class GridStates final : public StateGraph {
 public:
  explicit GridStates(const GridView& view)
      : StateGraph(view), grid_view_(view), grid_(view.grid()), neighbours_(grid_, view.avoided()) {}

  void hops_from(StateId state, std::vector<Hop>& hops) override {
    const NodeId cell = grid_.node_at(state);
    const DirectionSet open = neighbours_.open_neighbours(cell, neighbours_.slot(cell));
    for (unsigned moves = legal_moves(open, view_.moves()); moves != 0; moves &= moves - 1) {
      const int direction = std::countr_zero(moves);
      hops.push_back({state + (kStepY[direction] * grid_.width()) + kStepX[direction], kNoArc,
                      grid_.step_cost(cell, direction)});
    }
  }

  double usual_hop_cost() const override { return grid_.lowest_cost(); }

  std::unique_ptr<FieldSweep> make_sweep(const FieldSweep::Task& task) const override {
    return is_symmetric() && grid_.lowest_cost() > 0 ? tiles::make_sweep(grid_view_, task) : nullptr;
  }

 private:
  const GridView& grid_view_;
  const Grid& grid_;
  Neighbours neighbours_;
};

}  // namespace

std::unique_ptr<StateGraph> GridView::make_state_graph() const {
  return has_plain_steps() ? std::make_unique<GridStates>(*this) : make_passage_states();
}

}  // namespace astar
