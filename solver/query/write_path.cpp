#include "solver/query/write_path.h"

#include "solver/query/grid_path.h"
#include "solver/query/smooth.h"

namespace astar {
namespace {

double write_graph_path(const Graph& graph, Route& route, std::optional<double> known_cost, Result& result) {
  result.path.swap(route.nodes);
  result.arcs.swap(route.arcs);
  if (known_cost) return *known_cost;
  double cost = 0;
  for (const ArcId arc : result.arcs) cost += graph.arc(arc).weight;
  return cost;
}

double write_grid_path(const Setting& setting, const Route& route, PathStyle style,
                       std::optional<double> known_cost, Result& result) {
  const bool every_cell = style.smooth || style.form == PathForm::full;
  const double length =
      every_cell ? list_cells(route.nodes, result.path) : list_turns(route.nodes, result.path);
  if (style.smooth) return smooth(setting, result.path);
  if (setting.grid()->is_uniform()) return length;
  return known_cost ? *known_cost : weighted_cost(*setting.grid(), route.nodes);
}

}  // namespace

double write_path(const Setting& setting, Route& route, PathStyle style, std::optional<double> known_cost,
                  Result& result) {
  double cost = known_cost.value_or(0);
  if (!known_cost || style.form != PathForm::none || style.smooth) {
    cost = setting.grid() != nullptr
               ? write_grid_path(setting, route, style, known_cost, result)
               : write_graph_path(std::get<Graph>(setting.map()), route, known_cost, result);
  }
  if (style.form == PathForm::none) {
    result.path.clear();
    result.arcs.clear();
  }
  return cost;
}

}  // namespace astar
