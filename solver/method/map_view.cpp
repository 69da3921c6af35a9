#include "solver/method/map_view.h"

#include "solver/fail.h"
#include "solver/index/cursor.h"
#include "solver/method/method.h"
#include "solver/method/state_graph.h"

namespace astar {
namespace {

constexpr std::size_t kMaxAvoidedNodes = std::size_t{1} << 22U;

}  // namespace

MapView::MapView(const Map& map, const Travel& travel, double unit)
    : map_(map),
      moves_(map.moves_for(travel.moves)),
      world_(travel.world),
      unit_(unit),
      snap_(travel.snap / unit),
      max_cost_(travel.max_cost.value_or(kInfinity) / unit) {
  check_not_negative("radius", travel.radius);
  check_not_negative("snap", travel.snap);
  check_not_negative("max_cost", travel.max_cost.value_or(0));
}

void MapView::need_coordinates(std::string_view option) const {
  if (map_.coordinates() == Coordinates::none)
    reject("{} needs coordinates for the {}'s nodes, and it has none", option, map_.kind_name());
}

std::unique_ptr<StateGraph> MapView::make_state_graph() const { return std::make_unique<StateGraph>(*this); }

std::unique_ptr<Method> MapView::make_quick_search(QueryContext& /*query*/) const { return nullptr; }

std::unique_ptr<Method> MapView::make_own_method(QueryContext& /*query*/) const { return nullptr; }

void MapView::refuse_square_options(const Travel& travel) const {
  if (travel.turn_cost == 0 && travel.clearance.radius == 0 && travel.clearance.cost == 0) return;
  reject("{} is for square grids, and cannot be used on a {}",
         travel.turn_cost != 0 ? "turn_cost" : "clearance", map_.kind_name());
}

double MapView::look_up(Cursor& cursor, NodeId start, NodeId goal, Path* route) const {
  return cursor.find(start, goal, route);
}

void MapView::check_avoided_count(const Travel& travel, std::size_t nodes_each) {
  if (travel.avoid.size() * nodes_each <= kMaxAvoidedNodes) return;
  fail(Fault::over_limit, "avoid lists {} places, past the limit of {} for this agent", travel.avoid.size(),
       kMaxAvoidedNodes / nodes_each);
}

}  // namespace astar
