#include "solver/index/distance_table.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace astar::indexing {
namespace {

// The cheapest paths from one transit node to all others, by rank: a search upwards and through the core, and
// then one sweep down the ranks, as in PHAST (Delling, Goldberg, Nowatzyk and Werneck, 2011).
class Row {
 public:
  Row(const ContractionHierarchy& hierarchy, Vertex size)
      : costs(size), last_ways(size), hierarchy_(&hierarchy) {}

  void fill(Vertex source) {
    const EdgeLists& up = hierarchy_->up[kForward];
    std::ranges::fill(costs, kInfinity);
    costs[source] = 0;
    heap_.push({0, source});
    while (!heap_.empty()) {
      const auto [cost, vertex] = heap_.top();
      heap_.pop();
      if (cost > costs[vertex]) continue;
      for (const Edge& edge : up[vertex]) {
        if (cost + edge.cost >= costs[edge.other]) continue;
        costs[edge.other] = cost + edge.cost;
        last_ways[edge.other] = static_cast<std::uint32_t>(&edge - up.edges.data());
        heap_.push({cost + edge.cost, edge.other});
      }
    }

    const EdgeLists& down = hierarchy_->up[kBackward];
    const std::uint32_t forward_ways = up.first[costs.size()];
    for (Vertex vertex = hierarchy_->core_size; vertex < costs.size(); ++vertex) {
      double best = costs[vertex];
      std::uint32_t way = last_ways[vertex];
      for (std::uint32_t i = down.first[vertex]; i < down.first[vertex + 1]; ++i) {
        const double cost = costs[down.edges[i].other] + down.edges[i].cost;
        way = cost < best ? forward_ways + i : way;
        best = std::min(best, cost);
      }
      costs[vertex] = best;
      last_ways[vertex] = way;
    }
  }

  std::vector<double> costs;
  std::vector<std::uint32_t> last_ways;

 private:
  const ContractionHierarchy* hierarchy_;
  MinHeap heap_;
};

constexpr std::size_t kAxes = 8;
using Position = std::array<double, kAxes>;

// Places each transit node by its costs from a few transit nodes that are far apart.
std::vector<Position> positions_of(Row& row) {
  std::vector<Position> positions(row.costs.size());
  std::vector<double> nearest(positions.size(), kInfinity);
  for (std::size_t axis = 0; axis < kAxes; ++axis) {
    row.fill(static_cast<Vertex>(std::ranges::max_element(nearest) - nearest.begin()));
    for (Vertex rank = 0; rank < positions.size(); ++rank) {
      const double cost = row.costs[rank] == kInfinity ? 0 : row.costs[rank];
      positions[rank][axis] = cost;
      nearest[rank] = std::min(nearest[rank], cost);
    }
  }
  return positions;
}

// NOLINTNEXTLINE(misc-no-recursion): halves its input
void order_by_position(std::span<Vertex> ranks, std::span<const Position> positions) {
  if (ranks.size() <= 2) return;
  Position spread{};
  for (std::size_t axis = 0; axis < kAxes; ++axis) {
    const auto [low, high] =
        std::ranges::minmax(ranks, {}, [&](Vertex rank) { return positions[rank][axis]; });
    spread[axis] = positions[high][axis] - positions[low][axis];
  }
  const auto widest = std::ranges::max_element(spread) - spread.begin();
  std::ranges::sort(ranks, {}, [&](Vertex rank) { return std::pair(positions[rank][widest], rank); });
  order_by_position(ranks.first(ranks.size() / 2), positions);
  order_by_position(ranks.subspan(ranks.size() / 2), positions);
}

}  // namespace

DistanceTable::DistanceTable(const ContractionHierarchy& hierarchy, Vertex size, ThreadTeam& team)
    : size_(size),
      ids_(size),
      ranks_(size),
      costs_(std::size_t{size} * size),
      last_ways_(std::size_t{size} * size) {
  if (size == 0) return;
  std::vector<Padded<Row>> rows(team.size(), {Row(hierarchy, size)});
  std::iota(ranks_.begin(), ranks_.end(), 0);
  order_by_position(ranks_, positions_of(rows[0].value));
  for (TransitId transit = 0; transit < size; ++transit) ids_[ranks_[transit]] = transit;

  for (const Side side : {kForward, kBackward}) {
    for (Vertex rank = 0; rank < size; ++rank) {
      for (const Edge& edge : hierarchy.up[side][rank]) {
        ways_.push_back(
            {ids_[side == kForward ? rank : edge.other], hierarchy.up.oriented(edge.piece, side)});
      }
    }
  }

  team.for_each(size, 1, [&](std::size_t from, unsigned worker) {
    Row& row = rows[worker].value;
    row.fill(ranks_[from]);
    for (TransitId to = 0; to < size; ++to) {
      costs_[(from * size) + to] = row.costs[ranks_[to]];
      last_ways_[(from * size) + to] = row.last_ways[ranks_[to]];
    }
    if (worker == 0) team.report(static_cast<double>(from) / size);
  });
}

void DistanceTable::trace_back(TransitId from, TransitId to, std::vector<PieceId>& pieces) const {
  const std::uint32_t* last_ways = &last_ways_[std::size_t{from} * size_];
  while (to != from) {
    const Way& way = ways_[last_ways[to]];
    pieces.push_back(way.piece);
    to = way.tail;
  }
}

}  // namespace astar::indexing
