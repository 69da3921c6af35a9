#include "solver/index/index.h"

#include "solver/index/map_indexes.h"

namespace astar {

std::shared_ptr<const Index> build_index(const Map& map, Moves moves, const PrepareOptions& options) {
  ThreadTeam team(options.threads, options.progress);
  team.begin_stage(0.05);
  const indexing::Budget budget{.max_bytes = options.max_bytes, .allowed = options.allowance.bytes};
  const auto* grid = std::get_if<Grid>(&map);
  auto index = grid != nullptr ? indexing::index_grid(*grid, moves, budget, team)
                               : indexing::index_graph(std::get<Graph>(map), budget, team);
  team.finish();
  if (options.allowance.claim) options.allowance.claim(index->bytes());
  return index;
}

}  // namespace astar
