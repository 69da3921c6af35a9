#include "solver/method/index_lookup.h"

#include "solver/revision/priced_revisions.h"

namespace astar {
namespace {

// With more goals, one search for all of them is quicker.
constexpr std::size_t kMaxGoalsToLookUp = 256;

}  // namespace

std::string_view IndexLookup::obstacle() const {
  if (query_.has_own_estimate) return "a heuristic or a weight";
  if (!query_.view->avoided().empty() || !query_.view->fits_everywhere())
    return query_.view->index_obstacle();
  if (query_.revision->priced().is_priced()) return "terrain";
  return lease_ ? "" : "a map that is not prepared for these moves, or whose index is not ready";
}

bool IndexLookup::is_worth_trying(std::size_t goal_count) const {
  return lease_.cursor() != nullptr && goal_count <= kMaxGoalsToLookUp && query_.view->fits_everywhere();
}

void IndexLookup::begin() {
  goals_compared_ = cheapest_goal_ = 0;
  lowest_cost_ = kInfinity;
}

std::optional<Outcome> IndexLookup::advance(std::uint64_t budget) {
  const std::vector<NodeId>& goals = query_.target.goals.nodes();
  if (goals.empty()) return Outcome::unreachable;
  for (std::uint64_t spent = 0; goals.size() > 1 && goals_compared_ < goals.size(); ++goals_compared_) {
    if (spent > budget) return std::nullopt;
    spent += kExpansionsPerLookUp;
    const double cost = query_.view->look_up(*lease_.cursor(), query_.start, goals[goals_compared_], nullptr);
    if (cost < lowest_cost_) cheapest_goal_ = goals_compared_;
    lowest_cost_ = std::min(lowest_cost_, cost);
  }

  const bool needs_route = query_.form != PathForm::none || query_.smooth || !query_.view->avoided().empty();
  query_.end = goals[cheapest_goal_];
  const double cost =
      query_.view->look_up(*lease_.cursor(), query_.start, query_.end, needs_route ? &query_.route : nullptr);
  if (cost == kInfinity) return Outcome::unreachable;
  query_.cost = cost;
  if (needs_route) query_.view->straighten(query_.route);
  return query_.rules.is_too_dear(cost) ? Outcome::limit_reached : Outcome::found;
}

}  // namespace astar
