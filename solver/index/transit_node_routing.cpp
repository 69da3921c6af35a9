#include "solver/index/transit_node_routing.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace astar::indexing {
namespace {

// Filling the table takes time in proportion to its size, or worse.
constexpr double kMaxTransitNodes = 16'384;

Vertex transit_nodes_within(std::size_t bytes, double share) {
  const double pairs = static_cast<double>(bytes) * share / DistanceTable::kBytesPerPair;
  return static_cast<Vertex>(std::min(std::sqrt(pairs), kMaxTransitNodes));
}

}  // namespace

TransitNodeRouting::TransitNodeRouting(const Network& network, Budget budget, ThreadTeam& team)
    : up_(network.symmetric), access_(network.symmetric) {
  const std::size_t vertices = network.vertex_count;
  const std::size_t vertex_bytes = vertices * (sizeof(Vertex) + sizeof(LocalityFilter));
  budget.require(vertex_bytes + (network.links.size() * sizeof(UnpackedShortcuts::Entry)));
  const std::size_t room = budget.room_for(network);
  const auto in_proportion = static_cast<Vertex>(8 * std::sqrt(static_cast<double>(budget.map_nodes)));
  const Vertex wanted = std::min({network.vertex_count, in_proportion, transit_nodes_within(room, 0.5)});

  team.begin_stage(0.55);
  ContractionHierarchy hierarchy = contract(network, {wanted, transit_nodes_within(room, 0.75)}, team);
  std::size_t used = vertex_bytes;
  for (const Side side : up_.sides()) used += hierarchy.up[side].bytes();
  const auto spare = [&] { return room - std::min(room, used); };

  team.begin_stage(0.6);
  paths_ = UnpackedShortcuts(network, hierarchy, spare() / 6, team);
  used += paths_.bytes();

  team.begin_stage(0.75);
  const Vertex transit_nodes =
      std::max(hierarchy.core_size, std::min(wanted, transit_nodes_within(spare(), 0.7)));
  budget.require(used + (std::size_t{transit_nodes} * transit_nodes * DistanceTable::kBytesPerPair));
  table_ = DistanceTable(hierarchy, transit_nodes, team);
  used += table_.bytes();
  build_locality_filters(hierarchy, team);

  for (std::size_t sides = up_.sides().size(); const Side side : up_.sides()) {
    team.begin_stage(sides == 1 ? 0.85 : 0.8);
    access_[side] = AccessNodes(hierarchy, side, table_, spare() / sides--, team);
    used += access_[side].bytes();
  }
  budget.require(used);
  rank_ = std::move(hierarchy.rank);
  up_ = std::move(hierarchy.up);
}

void TransitNodeRouting::build_locality_filters(const ContractionHierarchy& hierarchy, ThreadTeam& team) {
  locality_ = HugeArray<LocalityFilter>(hierarchy.rank.size());
  for (Vertex rank = table_.size(); rank < hierarchy.rank.size(); ++rank) {
    LocalityFilter& own = locality_[rank];
    for (const Side side : up_.sides()) {
      for (const Edge& edge : hierarchy.up[side][rank]) own |= locality_[edge.other];
    }
    if (own.none()) {
      const auto ways_up = hierarchy.up[kForward][rank];
      own.set(ways_up.empty() ? rank % own.size()
                              : table_.transit_id_of(ways_up[0].other) * own.size() / table_.size());
    }
    team.poll();
  }
}

std::size_t TransitNodeRouting::bytes() const {
  std::size_t total = bytes_of(rank_) + paths_.bytes() + table_.bytes() + locality_.bytes();
  for (const Side side : up_.sides()) total += up_[side].bytes() + access_[side].bytes();
  return total;
}

}  // namespace astar::indexing
