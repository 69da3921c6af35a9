#include "solver/index/access_nodes.h"

#include <algorithm>
#include <utility>

namespace astar::indexing {
namespace {

// How many vertices are listed between checks of the budget.
constexpr Vertex kSlice = 4096;

struct Offer : Access {
  PieceId piece;
};

}  // namespace

AccessNodes::AccessNodes(const ContractionHierarchy& hierarchy, Side side, const DistanceTable& table,
                         std::size_t spare_bytes, ThreadTeam& team) {
  const std::size_t vertices = hierarchy.rank.size();
  const std::size_t room =
      (spare_bytes - std::min(spare_bytes, bytes_of(hierarchy.rank) + sizeof(kNone))) / kBytesPerEntry;
  const std::size_t capacity =
      std::max<std::size_t>(table.size(), std::min<std::size_t>({room, vertices * table.size(), kNone}));
  entries_ = HugeArray<Access>(capacity);
  pieces_ = HugeArray<PieceId>(capacity);
  for (Vertex rank = 0; rank < table.size(); ++rank) {
    entries_[rank] = {0, table.transit_id_of(rank), kNone};
    first_.push_back(rank + 1);
  }

  std::vector<Padded<BestOffers<Offer>>> best(team.size(), {BestOffers<Offer>(table.size())});
  std::vector<std::vector<Offer>> lists(std::min<std::size_t>(kSlice, vertices));
  while (listed() < vertices) {
    const Vertex begin = listed();
    const Vertex count = std::min(kSlice, *std::ranges::upper_bound(hierarchy.level_bounds, begin) - begin);
    team.for_each(count, 16, [&](std::size_t i, unsigned worker) {
      BestOffers<Offer>& own = best[worker].value;
      own.clear();
      for (const Edge& edge : hierarchy.up[side][begin + i]) {
        for (std::uint32_t entry = first_[edge.other]; entry < first_[edge.other + 1]; ++entry) {
          own.add({{edge.cost + entries_[entry].cost, entries_[entry].transit, entry}, edge.piece});
        }
      }
      keep_needed(own.offers, table, side, lists[i]);
    });
    for (const std::vector<Offer>& list : std::span(lists).first(count)) {
      std::uint32_t entry = first_.back();
      if (entry + list.size() > capacity) return;
      for (const Offer& offer : list) {
        entries_[entry] = offer;  // NOLINT(cppcoreguidelines-slicing): the piece is stored apart
        pieces_[entry++] = offer.piece;
      }
      first_.push_back(entry);
    }
    team.report(static_cast<double>(listed()) / static_cast<double>(vertices));
  }
}

}  // namespace astar::indexing
