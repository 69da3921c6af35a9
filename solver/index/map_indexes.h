#pragma once

#include <cstddef>
#include <memory>

#include "solver/index/index.h"
#include "solver/thread_team.h"

namespace astar::indexing {

std::shared_ptr<const Index> index_graph(const Graph& graph, std::size_t max_bytes, ThreadTeam& team);
std::shared_ptr<const Index> index_grid(const Grid& grid, Moves moves, std::size_t max_bytes,
                                        ThreadTeam& team);

}  // namespace astar::indexing
