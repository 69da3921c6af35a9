#include "solver/index/router.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace astar::indexing {
namespace {

// Filling the table takes time in proportion to its size, or worse.
constexpr double kMaxHubs = 16'384;

Vertex hubs_within(std::size_t bytes, double share) {
  const double pairs = static_cast<double>(bytes) * share / TopTable::kBytesPerPair;
  return static_cast<Vertex>(std::min(std::sqrt(pairs), kMaxHubs));
}

}  // namespace

Router::Router(const Network& network, Budget budget, ThreadTeam& team)
    : up_(network.symmetric), access_(network.symmetric) {
  const std::size_t vertices = network.vertex_count;
  const std::size_t vertex_bytes = vertices * (sizeof(Vertex) + sizeof(Summits));
  budget.require(vertex_bytes + (network.links.size() * sizeof(PathStore::Entry)));
  const std::size_t room = budget.room_for(network);
  const auto in_proportion = static_cast<Vertex>(8 * std::sqrt(static_cast<double>(budget.map_nodes)));
  const Vertex wanted = std::min({network.vertex_count, in_proportion, hubs_within(room, 0.5)});

  team.begin_stage(0.55);
  Hierarchy hierarchy = contract(network, {wanted, hubs_within(room, 0.75)}, team);
  std::size_t used = vertex_bytes;
  for (const Side side : up_.sides()) used += hierarchy.up[side].bytes();
  const auto spare = [&] { return room - std::min(room, used); };

  team.begin_stage(0.6);
  paths_ = PathStore(network, hierarchy, spare() / 6, team);
  used += paths_.bytes();

  team.begin_stage(0.75);
  const Vertex hubs = std::max(hierarchy.core_size, std::min(wanted, hubs_within(spare(), 0.7)));
  budget.require(used + (std::size_t{hubs} * hubs * TopTable::kBytesPerPair));
  table_ = TopTable(hierarchy, hubs, team);
  used += table_.bytes();
  mark_summits(hierarchy, team);

  for (std::size_t sides = up_.sides().size(); const Side side : up_.sides()) {
    team.begin_stage(sides == 1 ? 0.85 : 0.8);
    access_[side] = AccessLists(hierarchy, side, table_, spare() / sides--, team);
    used += access_[side].bytes();
  }
  budget.require(used);
  rank_ = std::move(hierarchy.rank);
  up_ = std::move(hierarchy.up);
}

void Router::mark_summits(const Hierarchy& hierarchy, ThreadTeam& team) {
  summits_ = HugeArray<Summits>(hierarchy.rank.size());
  for (Vertex rank = table_.size(); rank < hierarchy.rank.size(); ++rank) {
    Summits& own = summits_[rank];
    for (const Side side : up_.sides()) {
      for (const Edge& edge : hierarchy.up[side][rank]) own |= summits_[edge.other];
    }
    if (own.none()) {
      const auto ways_up = hierarchy.up[kForward][rank];
      own.set(ways_up.empty() ? rank % own.size()
                              : table_.hub_of(ways_up[0].other) * own.size() / table_.size());
    }
    team.poll();
  }
}

std::size_t Router::bytes() const {
  std::size_t total = bytes_of(rank_) + paths_.bytes() + table_.bytes() + summits_.bytes();
  for (const Side side : up_.sides()) total += up_[side].bytes() + access_[side].bytes();
  return total;
}

}  // namespace astar::indexing
