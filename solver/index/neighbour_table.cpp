#include "solver/index/neighbour_table.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace astar::indexing {
namespace {

// Of each neighbour, cheapest first.
constexpr std::ptrdiff_t kMaxEdges = 1000;

}  // namespace

void NeighbourTable::measure(Vertex middle) {
  list_neighbours(middle);
  join_steps(middle);
  close_table();
}

void NeighbourTable::list_neighbours(Vertex middle) {
  marks_.resize(remaining_->turn.size());
  for (const Vertex vertex : marked_) marks_[vertex] = {};
  neighbours_.clear();
  arrivals_.clear();
  for (const Side side : remaining_->edges.sides()) {
    for (const Edge& edge : remaining_->edges[side][middle]) {
      if (marks_[edge.other].place != kNone) continue;
      const auto place = static_cast<std::uint32_t>(neighbours_.size());
      marks_[edge.other] = {place, place};
      neighbours_.push_back(edge.other);
      arrivals_.push_back({0, place, kNone});
    }
  }
  marked_ = neighbours_;
}

// Fills the table from paths of one or two edges.
void NeighbourTable::join_steps(Vertex middle) {
  const auto edges_of = [&](Side side, Vertex vertex) {
    return remaining_->edges[side][vertex] | std::views::take(kMaxEdges);
  };
  const std::size_t size = neighbours_.size();
  for (std::uint32_t to = 0; to < size; ++to) {
    for (const Edge& edge : edges_of(kBackward, neighbours_[to])) {
      if (remaining_->is_gone_before(edge.other, middle)) continue;
      const std::uint32_t next = std::exchange(marks_[edge.other].arrivals, arrivals_.size());
      if (next == kNone) marked_.push_back(edge.other);
      arrivals_.push_back({edge.cost, to, next});
    }
  }
  costs_.assign(size * size, kInfinity);
  for (std::size_t from = 0; from < size; ++from) {
    double* const row = &costs_[from * size];
    for (const Edge& edge : edges_of(kForward, neighbours_[from])) {
      for (std::uint32_t i = marks_[edge.other].arrivals; i != kNone; i = arrivals_[i].next) {
        row[arrivals_[i].place] = std::min(row[arrivals_[i].place], edge.cost + arrivals_[i].cost);
      }
    }
  }
}

// Floyd and Warshall.
void NeighbourTable::close_table() {
  const std::size_t size = neighbours_.size();
  for (std::size_t via = 0; via < size; ++via) {
    for (std::size_t from = 0; from < size; ++from) {
      const double first = costs_[(from * size) + via];
      if (from == via || first == kInfinity) continue;
      double* __restrict const row = &costs_[from * size];
      const double* __restrict const onward = &costs_[via * size];
      for (std::size_t to = 0; to < size; ++to) row[to] = std::min(row[to], first + onward[to]);
    }
  }
}

}  // namespace astar::indexing
