#pragma once

// What a grid does under any-angle moves.

#include <memory>

#include "solver/kinds/grid/grid.h"

namespace astar::angles {

std::unique_ptr<MapView> make_view(const Grid& grid, const Travel& travel);
// Null if it would not fit.
std::unique_ptr<Index> build_index(const Grid& grid, const indexing::IndexBuilder& builder);
void build_tables(const Grid& grid);
// The arcs that a heuristic is shown. Each cell stands for its top-left corner, and steps go along the sides
// of open cells and across them.
void for_each_lattice_arc(const Grid& grid, NodeId point, const Map::ArcVisitor& visit);

}  // namespace astar::angles
