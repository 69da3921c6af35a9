#pragma once

#include <cstddef>
#include <memory>

#include "solver/index/budget.h"
#include "solver/index/index.h"
#include "solver/thread_team.h"

namespace astar::indexing {

std::shared_ptr<const Index> index_graph(const Graph& graph, const Budget& budget, ThreadTeam& team);
std::shared_ptr<const Index> index_grid(const Grid& grid, Moves moves, const Budget& budget,
                                        ThreadTeam& team);

}  // namespace astar::indexing
