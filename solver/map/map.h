#pragma once

#include <optional>
#include <string>
#include <variant>

#include "solver/map/graph.h"
#include "solver/map/grid.h"

namespace astar {

using Map = std::variant<Grid, Graph>;

// A node as a caller gives it.
//  - Point: a cell. In world units, a position: metres on a grid with a frame, or the coordinates of a graph,
//    where it means the nearest node.
//  - Text: the name of a graph's node; on a grid, or in world units, "x,y".
//  - NodeId: the node itself.
using Place = std::variant<Point, std::string, NodeId>;

inline bool has_node(const Map& map, NodeId node) {
  const auto* grid = std::get_if<Grid>(&map);
  return grid != nullptr ? grid->contains(x_of(node), y_of(node)) : node < std::get<Graph>(map).node_count();
}

// The rule that was asked for, or else the grid's own. A graph has none to ask for, and gives `four`.
Moves moves_for(const Map& map, std::optional<Moves> asked);

// "x,y", or the name of a graph's node.
std::string describe(const Map& map, NodeId node);

// A cell's centre in metres, or a graph node's coordinates. Nothing if the map has no frame or coordinates.
std::optional<Point> world_position(const Map& map, NodeId node);

// Calls visit(head, cost) for each way out of a node. `moves` is for grids.
template <class Visit>
void for_each_arc(const Map& map, Moves moves, NodeId node, Visit visit) {
  if (const auto* graph = std::get_if<Graph>(&map)) {
    for (const OutArc& arc : graph->arcs_from(node)) {
      if (arc.weight != kInfinity) visit(arc.head, arc.weight);
    }
    return;
  }
  const Grid& grid = std::get<Grid>(map);
  const unsigned legal = grid.is_open(node) ? legal_moves(grid.open_neighbours(node), moves) : 0;
  for (int direction = 0; direction < kDirections; ++direction) {
    if (((legal >> direction) & 1U) != 0)
      visit(node + step_offset(direction), grid.step_cost(node, direction));
  }
}

}  // namespace astar
