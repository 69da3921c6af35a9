#include "solver/kinds/grid/grid_view.h"
#include "solver/kinds/grid/steps/uniform_space.h"
#include "solver/kinds/grid/steps/weighted_space.h"
#include "solver/search/make_engine.h"

namespace astar {

std::unique_ptr<Engine> GridView::make_engine(const Engine::Parts& parts) const {
  if (!has_plain_steps()) return make_passage_engine(parts);
  if (grid().is_uniform())
    return astar::make_engine<UniformSpace>(parts, grid().slot_count(), grid(), moves(), avoided_);
  return astar::make_engine<WeightedSpace>(parts, grid().slot_count(), grid(), moves(), avoided_);
}

}  // namespace astar
