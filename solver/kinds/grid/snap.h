#pragma once

#include <functional>
#include <optional>

#include "solver/kinds/grid/grid.h"

namespace astar {

using CellTest = std::function<bool(NodeId)>;

// The nearest cell within `radius` where an agent `fits`, of those that `cell` can be moved to without
// crossing a wall. A cell inside a wall first goes to the nearest ground. Both tests see open cells only.
std::optional<NodeId> snap_over_ground(const Grid& grid, Moves moves, NodeId cell, double radius,
                                       const CellTest& is_ground, const CellTest& fits);

}  // namespace astar
