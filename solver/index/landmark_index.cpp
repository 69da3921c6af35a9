#include "solver/index/landmark_index.h"

namespace astar::indexing {
namespace {

// Of holding a node's arcs to the tables, in expansions of A*.
constexpr std::uint64_t kEffortPerNode = 4;

std::optional<std::vector<NodeId>> changed_nodes(const Map& map, const Changes& changes) {
  if (changes.everything) return std::nullopt;
  CheckedEdit places;
  for (const Rectangle& area : changes.areas) places.cells.push_back({area});
  for (const ArcId arc : changes.arcs) places.weights.emplace_back(arc, 0);
  std::vector<NodeId> nodes;
  map.list_changed_nodes(places, nodes);
  return nodes;
}

}  // namespace

bool LandmarkIndex::follow(const Map& map, const Changes& changes, const Outlook& /*outlook*/) {
  return !tables_ || OpenedPlugin(tables_, map, moves_).still_holds(changed_nodes(map, changes), {});
}

std::uint64_t LandmarkIndex::effort_to_follow(const Changes& changes) const {
  if (!tables_) return 0;
  return kEffortPerNode *
         (changes.everything ? own_bytes() / kLeastBytesPerNode : changes.cells + changes.arcs.size());
}

}  // namespace astar::indexing
