#pragma once

#include <span>
#include <vector>

#include "solver/kinds/grid/grid.h"
#include "solver/search/avoided.h"

namespace astar {

// These take a path as methods give it: cells that are each a straight or diagonal run from the one
// before. The last three also take one with kByLink between the ends of links, and look only at its steps.

// Replaces `cells` with every cell on it, and returns its cost where every cell costs 1. The same steps give
// the same number, whichever method found them.
double list_cells(std::span<const NodeId> runs, std::vector<NodeId>& cells);
// Replaces `turns` with its ends and the cells where it turns, and returns that cost too.
double list_turns(std::span<const NodeId> runs, std::vector<NodeId>& turns);
double weighted_cost(const Grid& grid, std::span<const NodeId> runs);
double right_angles_along(std::span<const NodeId> runs);
bool follows_arrows(const Arrows& arrows, std::span<const NodeId> runs);
// Whether each of its steps is still legal with the avoided cells as walls.
bool keeps_clear(const Grid& grid, Moves moves, const Avoided& avoided, std::span<const NodeId> runs);
bool meets_no_weighted_cell(const Grid& grid, std::span<const NodeId> runs);

}  // namespace astar
