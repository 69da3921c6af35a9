#include "solver/revision/checked_edit.h"

#include "solver/fail.h"
#include "solver/map/place.h"

namespace astar {
namespace {

void check_change(const Grid& grid, const CellChange& change) {
  const auto [x, y, width, height] = change.area;
  if (width < 1 || height < 1) reject("the area of {} x {} cells at {},{} is empty", width, height, x, y);
  if (!grid.contains(x, y) || width > grid.width() - x || height > grid.height() - y) {
    reject("the area of {} x {} cells at {},{} reaches outside the map of {} x {}", width, height, x, y,
           grid.width(), grid.height());
  }
  check_cell_cost(change.cost, x, y);
}

std::vector<ArcId> arcs_meant(const Map& map, const ArcChange& change) {
  const auto& graph = std::get<Graph>(map);
  if (const auto* arc = std::get_if<ArcId>(&change.which)) {
    if (*arc >= graph.arc_count())
      reject("there is no arc {}: the graph has {}, numbered from 0", *arc, graph.arc_count());
    return {*arc};
  }
  const NodeId tail = locate(map, std::get<ArcEnds>(change.which).tail, "the arc's tail");
  const NodeId head = locate(map, std::get<ArcEnds>(change.which).head, "the arc's head");
  std::vector<ArcId> arcs;
  for (const OutArc& arc : graph.arcs_from(tail)) {
    if (arc.head == head) arcs.push_back(arc.id);
  }
  if (arcs.empty())
    reject("there is no arc from '{:.80}' to '{:.80}'", describe(map, tail), describe(map, head));
  return arcs;
}

}  // namespace

CheckedEdit::CheckedEdit(const Edit& edit, const Map& map) : cells(edit.cells) {
  if (const auto* grid = std::get_if<Grid>(&map)) {
    if (!edit.arcs.empty()) reject("the edit changes arcs, but the map is a grid");
    for (const CellChange& change : cells) check_change(*grid, change);
    return;
  }
  if (!cells.empty()) reject("the edit changes cells, but the map is a graph");
  for (const ArcChange& change : edit.arcs) {
    for (const ArcId arc : arcs_meant(map, change)) {
      check_arc_weight(change.weight, arc);
      weights.emplace_back(arc, change.weight);
    }
  }
}

std::size_t CheckedEdit::work() const {
  std::size_t total = weights.size();
  for (const CellChange& change : cells)
    total += static_cast<std::size_t>(change.area.width) * change.area.height;
  return total;
}

}  // namespace astar
