#include "solver/method/a_star.h"

#include <algorithm>

namespace astar {

MethodInfo AStar::info() const {
  return query_.info_for(query_.rules.greedy ? Algorithm::greedy : Algorithm::astar, query_.heuristic_name(),
                         query_.rules.is_exact());
}

// Goals that are out of reach stay among the others. They steer the estimates, so dropping them once the
// components have noticed would make the path depend on earlier queries.
void AStar::begin() {
  is_running_ = false;
  const std::vector<NodeId>& goals = query_.target.goals.nodes();
  const auto may_reach = [this](NodeId goal) { return query_.view->may_reach(query_.start, goal); };
  // A trace must show even a search that is known to fail, and one over states has more starts than this.
  if (query_.tracing == Tracing::on || query_.states.graph != nullptr ||
      std::ranges::any_of(goals, may_reach))
    start_engine(aim_at(goals), query_.tracing);
}

std::optional<Outcome> AStar::advance(std::uint64_t budget) {
  if (!is_running_) return Outcome::unreachable;
  Engine& engine = *query_.engine;
  const Status status = engine.advance(budget <= 1 ? budget : ((budget - 1) / expansion_cost()) + 1);
  if (status == Status::running) return std::nullopt;
  stop_engine();
  if (status == Status::found) {
    take_route_to(engine.latest());
    return Outcome::found;
  }
  if (status == Status::out_of_expansions || engine.skipped().too_dear) return Outcome::limit_reached;
  query_.view->note_futile_search(engine.progress().counters.expanded * expansion_cost());
  return Outcome::unreachable;
}

Path AStar::best_route() const {
  Path route;
  if (is_running_) query_.engine->route(query_.engine->latest(), route);
  return route;
}

void AStar::start_engine(Rules rules, Tracing tracing) {
  if (!query_.engine || query_.engine_maker != this) {
    query_.engine.reset();
    query_.engine = make_engine({query_.workspaces, query_.target, tracing, query_.events});
    query_.engine_maker = this;
  }
  rules.max_expansions -= std::min(query_.counters.expanded, rules.max_expansions);
  query_.engine->begin(query_.start, rules);
  is_running_ = true;
}

void AStar::stop_engine() {
  const Counters counters = query_.engine->progress().counters;
  query_.counters += counters;
  query_.effort += counters.expanded * expansion_cost() * query_.view->effort_per_expansion();
  is_running_ = false;
}

// The cost is left to be added up, since a label can be out of date once a node before it is reopened.
void AStar::take_route_to(NodeId end) {
  query_.end = end;
  query_.cost.reset();
  query_.engine->route(end, query_.route);
}

}  // namespace astar
