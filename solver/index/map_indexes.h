#pragma once

#include <cstddef>
#include <memory>
#include <unordered_map>

#include "solver/index/budget.h"
#include "solver/index/index.h"
#include "solver/thread_team.h"

namespace astar::indexing {

// A cheapest route can go round a cycle whose steps cost less than this share of the whole.
inline constexpr double kNearlyFree = 1e-9;

// The route must list every node that it passes.
inline void cut_cycles(Route& route) {
  std::unordered_map<NodeId, std::size_t> last_visit;
  for (std::size_t i = 0; i < route.nodes.size(); ++i) last_visit[route.nodes[i]] = i;
  std::size_t kept = 0;
  for (std::size_t i = last_visit[route.nodes[0]]; i + 1 < route.nodes.size();
       i = last_visit[route.nodes[i + 1]]) {
    if (!route.arcs.empty()) route.arcs[kept] = route.arcs[i];
    route.nodes[++kept] = route.nodes[i + 1];
  }
  if (!route.arcs.empty()) route.arcs.resize(kept);
  route.nodes.resize(kept + 1);
}

std::shared_ptr<const Index> index_graph(const Graph& graph, const Budget& budget, ThreadTeam& team);
std::shared_ptr<const Index> index_grid(const Grid& grid, Moves moves, const Budget& budget,
                                        ThreadTeam& team);

}  // namespace astar::indexing
