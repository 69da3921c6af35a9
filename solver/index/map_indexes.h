#pragma once

#include <cstddef>
#include <memory>

#include "solver/crew.h"
#include "solver/index/index.h"

namespace astar::indexing {

std::shared_ptr<const Index> index_graph(const Graph& graph, std::size_t max_bytes, Crew& crew);
std::shared_ptr<const Index> index_grid(const Grid& grid, Moves moves, std::size_t max_bytes, Crew& crew);

}  // namespace astar::indexing
