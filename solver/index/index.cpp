#include "solver/index/index.h"

#include "solver/index/budget.h"
#include "solver/thread_team.h"

namespace astar {

std::shared_ptr<const Index> build_index(const Map& map, Moves moves, const PrepareOptions& options) {
  ThreadTeam team(options.threads, options.progress);
  team.begin_stage(0.05);
  const indexing::Budget budget{.max_bytes = options.max_bytes, .allowed = options.allowance.bytes};
  auto index = map.build_index(moves, budget, team);
  team.finish();
  if (options.allowance.claim) options.allowance.claim(index->bytes());
  return index;
}

}  // namespace astar
