#include "solver/kinds/grid/passages/linked_space.h"
#include "solver/kinds/grid/passages/one_way_space.h"
#include "solver/kinds/grid/passages/turn_space.h"
#include "solver/search/make_engine.h"

namespace astar {
namespace {

template <class Space>
std::unique_ptr<Engine> make_turn_engine(const Engine::Parts& parts, const GridView& view) {
  // A link may spare the turn, and a trace must show true costs.
  const bool foresees_turns = view.links().empty() && parts.tracing == Tracing::off;
  return make_engine<LinkedSpace<Space>>(parts, view.grid().slot_count(), view, view,
                                         parts.target.goals.nodes(), foresees_turns);
}

}  // namespace

std::unique_ptr<Engine> GridView::make_passage_engine(const Engine::Parts& parts) const {
  if (turn_cost_ == 0)
    return astar::make_engine<LinkedSpace<OneWaySpace>>(parts, grid().slot_count(), *this, *this);
  return moves() == Moves::four ? make_turn_engine<TurnSpace<false>>(parts, *this)
                                : make_turn_engine<TurnSpace<true>>(parts, *this);
}

}  // namespace astar
