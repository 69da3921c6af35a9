#include "solver/index/many_to_many.h"

#include <algorithm>

namespace astar::indexing {

// Each thread of a matrix has its own copy, and one start may read all of it before it can be cancelled.
bool TransitNodeRouting::ManyToMany::is_full() const {
  constexpr std::size_t kMaxEntries = 1'000'000;
  return first_exit_.size() + exits_.size() + bucket_entries_ >= kMaxEntries;
}

void TransitNodeRouting::ManyToMany::add(std::span<const Terminal> goal) {
  const auto number = static_cast<std::uint32_t>(first_exit_.size() - 1);
  const Query::End& end = query_.search_from(kBackward, goal);
  for (const UpwardSearch::Visit& visit : end.local_search.visits()) {
    if (visit.rank < routing_.table_.size()) continue;
    buckets_[visit.rank].push_back({visit.cost, number});
    ++bucket_entries_;
  }
  for (const Query::Offer& exit : end.access.offers) {
    if (transit_costs_[exit.transit] == kUnused)
      used_.insert(std::ranges::upper_bound(used_, exit.transit), exit.transit);
    transit_costs_[exit.transit] = kInfinity;
    exits_.push_back({exit.cost, exit.transit});
  }
  first_exit_.push_back(static_cast<std::uint32_t>(exits_.size()));
}

void TransitNodeRouting::ManyToMany::set_start(std::span<const Terminal> start) {
  const Query::End& end = query_.search_from(kForward, start);
  costs_below_.assign(first_exit_.size() - 1, kInfinity);
  for (const UpwardSearch::Visit& visit : end.local_search.visits()) {
    const auto found = buckets_.find(visit.rank);
    if (found == buckets_.end()) continue;
    for (const BucketEntry& entry : found->second)
      costs_below_[entry.goal] = std::min(costs_below_[entry.goal], visit.cost + entry.cost);
  }
  for (const TransitId transit : used_) transit_costs_[transit] = kInfinity;
  for (const Query::Offer entry : end.access.offers) {
    const double* costs = routing_.table_.costs_from(entry.transit);
    for (const TransitId transit : used_)
      transit_costs_[transit] = std::min(transit_costs_[transit], entry.cost + costs[transit]);
  }
}

double TransitNodeRouting::ManyToMany::cost_to(std::size_t goal) const {
  double cost = costs_below_[goal];
  for (std::uint32_t i = first_exit_[goal]; i < first_exit_[goal + 1]; ++i)
    cost = std::min(cost, transit_costs_[exits_[i].transit] + exits_[i].cost);
  return cost;
}

}  // namespace astar::indexing
