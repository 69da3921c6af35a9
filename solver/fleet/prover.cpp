#include "solver/fleet/prover.h"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "solver/fleet/conflicts.h"

namespace astar::fleet {
namespace {

std::int64_t cost_of_group(std::span<const AgentId> group, std::span<const Route> routes) {
  std::int64_t sum = 0;
  for (const AgentId agent : group) sum += cost_of(routes[agent]);
  return sum;
}

}  // namespace

Prover::Prover(const Instance& instance) : instance_(instance) {
  for (AgentId agent = 0; agent < instance.tasks.size(); ++agent) {
    groups_.push_back({agent});
    group_of_.push_back(agent);
    routes_.push_back(shortest_route(instance.roadmap, instance.tasks[agent]));
  }
}

Verdict Prover::advance(const Incumbent* incumbent, std::int64_t& work) {
  if (!search_ && !merge_groups(incumbent, work)) return Verdict::solved;
  const Verdict verdict = search_->advance(work);
  if (verdict == Verdict::solved) {
    std::vector<Route> found = search_->routes();
    for (std::size_t i = 0; i < found.size(); ++i) routes_[groups_[searched_][i]] = std::move(found[i]);
  } else if (verdict != Verdict::impossible || !has_fallback_) {
    return verdict;
  }
  search_.reset();
  return Verdict::undecided;
}

// Starts the search for the smallest group that two colliding ones make. Returns false if none collide.
bool Prover::merge_groups(const Incumbent* incumbent, std::int64_t& work) {
  has_fallback_ = incumbent != nullptr;
  const std::vector<Route> best = has_fallback_ ? incumbent->routes() : std::vector<Route>();
  const auto adopt_best = [&](std::span<const AgentId> group) {
    for (const AgentId agent : group) routes_[agent] = best[agent];
  };
  // The incumbent's routes keep clear of each other, so they are better wherever they are as cheap.
  for (const std::vector<AgentId>& group : groups_) {
    if (has_fallback_ && cost_of_group(group, best) == cost_of_group(group, routes_)) adopt_best(group);
  }
  work -= 2 * cost_of(routes_);
  const std::vector<Conflict> conflicts = list_conflicts(routes_);
  if (conflicts.empty()) return false;

  const Conflict chosen = std::ranges::min(conflicts, {}, [this](const Conflict& it) {
    return std::tuple(groups_[group_of_[it.first]].size() + groups_[group_of_[it.second]].size(), it.step,
                      it.vertex);
  });
  searched_ = group_of_[chosen.first];
  std::vector<AgentId>& group = groups_[searched_];
  for (const AgentId agent : std::exchange(groups_[group_of_[chosen.second]], {})) {
    group.push_back(agent);
    group_of_[agent] = searched_;
  }
  std::ranges::sort(group);
  if (has_fallback_) adopt_best(group);
  search_.emplace(instance_, group,
                  has_fallback_ ? cost_of_group(group, best) : std::numeric_limits<std::int64_t>::max());
  return true;
}

}  // namespace astar::fleet
