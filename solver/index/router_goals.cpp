#include "solver/index/router_goals.h"

#include <algorithm>

namespace astar::indexing {

// Each thread of a matrix has its own, and setting out may read all of it between two looks for a cancel.
bool Router::Goals::is_full() const {
  constexpr std::size_t kMaxEntries = 1'000'000;
  return first_exit_.size() + exits_.size() + descent_count_ >= kMaxEntries;
}

void Router::Goals::add(std::span<const Terminal> goal) {
  const auto number = static_cast<std::uint32_t>(first_exit_.size() - 1);
  const Query::End& end = query_.survey(kBackward, goal);
  for (const Climb::Visit& visit : end.to_hubs.visits()) {
    if (visit.rank < router_.table_.size()) continue;
    descents_[visit.rank].push_back({visit.cost, number});
    ++descent_count_;
  }
  for (const Query::Offer& exit : end.hubs.offers) {
    if (hub_costs_[exit.hub] == kUnused) used_.insert(std::ranges::upper_bound(used_, exit.hub), exit.hub);
    hub_costs_[exit.hub] = kInfinity;
    exits_.push_back({exit.cost, exit.hub});
  }
  first_exit_.push_back(static_cast<std::uint32_t>(exits_.size()));
}

void Router::Goals::set_out(std::span<const Terminal> start) {
  const Query::End& end = query_.survey(kForward, start);
  costs_below_.assign(first_exit_.size() - 1, kInfinity);
  for (const Climb::Visit& visit : end.to_hubs.visits()) {
    const auto found = descents_.find(visit.rank);
    if (found == descents_.end()) continue;
    for (const Descent& descent : found->second)
      costs_below_[descent.goal] = std::min(costs_below_[descent.goal], visit.cost + descent.cost);
  }
  for (const Hub hub : used_) hub_costs_[hub] = kInfinity;
  for (const Query::Offer entry : end.hubs.offers) {
    const double* costs = router_.table_.costs_from(entry.hub);
    for (const Hub hub : used_) hub_costs_[hub] = std::min(hub_costs_[hub], entry.cost + costs[hub]);
  }
}

double Router::Goals::cost_to(std::size_t goal) const {
  double cost = costs_below_[goal];
  for (std::uint32_t i = first_exit_[goal]; i < first_exit_[goal + 1]; ++i)
    cost = std::min(cost, hub_costs_[exits_[i].hub] + exits_[i].cost);
  return cost;
}

}  // namespace astar::indexing
