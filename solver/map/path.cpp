#include "solver/map/path.h"

#include <unordered_map>

namespace astar {

void cut_cycles(Path& path) {
  auto& [nodes, arcs] = path;
  std::unordered_map<NodeId, std::size_t> last_visit;
  for (std::size_t i = 0; i < nodes.size(); ++i) last_visit[nodes[i]] = i;
  std::size_t kept = 0;
  for (std::size_t i = last_visit[nodes[0]]; i + 1 < nodes.size(); i = last_visit[nodes[i + 1]]) {
    if (!arcs.empty()) arcs[kept] = arcs[i];
    nodes[++kept] = nodes[i + 1];
  }
  if (!arcs.empty()) arcs.resize(kept);
  nodes.resize(kept + 1);
}

}  // namespace astar
