#pragma once

#include <vector>

#include "solver/kinds/grid/grid.h"

namespace astar {

// Puts the steps of a path in another order, so that it turns less. It looks only at walls, so on a uniform
// grid the cost stays the same. The path is given as the ends of its runs.
//
// It tries to replace each staircase with two runs. On a winding path it gives up after the first few, so as
// to take only a small share of a query's time.
void straighten_runs(const Grid& grid, Moves moves, std::vector<NodeId>& runs);

}  // namespace astar
