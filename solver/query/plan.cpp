#include "solver/query/plan.h"

#include "solver/fail.h"

namespace astar {

Plan::Plan(QueryContext& query) : query_(query), a_star_(query), fallback_(query, a_star_), partial_(query) {
  if (query.algorithm == Algorithm::astar || query.algorithm == Algorithm::greedy) return;
  index_.emplace(query);
  if (query.algorithm != Algorithm::automatic) {
    fixed_ = &named_method();
    return;
  }
  // A caller who steers or watches a search expects A*, and a limit on expansions counts those of A*.
  const bool needs_a_star =
      query.has_own_estimate || query.tracing == Tracing::on || query.rules.max_expansions != kUnlimited;
  if (!needs_a_star) fixed_ = nullptr;
}

Method& Plan::method_for(std::size_t goal_count) {
  Method& method = fixed_ != nullptr ? *fixed_ : quickest_method(goal_count);
  return query_.partial ? partial_.around(method) : method;
}

// Made late, since a prepared map seldom needs it.
Method* Plan::own_method() {
  if (!own_) own_ = query_.view->make_own_method(query_);
  return own_.get();
}

Method& Plan::named_method() {
  const std::string_view name = name_of(query_.algorithm);
  Method* method = query_.algorithm == Algorithm::index ? &*index_ : own_method();
  if (method == nullptr || method->info().algorithm != query_.algorithm)
    reject("algorithm {} cannot take a {}; use auto or astar", name, query_.view->map().kind_name());
  std::string_view obstacle = method->obstacle();
  if (query_.partial && query_.has_limit()) obstacle = "partial with a limit";
  if (query_.partial && query_.tracing == Tracing::on) obstacle = "partial with a trace";
  if (!obstacle.empty()) reject("algorithm {} cannot take {}; use auto or astar", name, obstacle);
  return *method;
}

Method& Plan::quickest_method(std::size_t goal_count) {
  Method* method = &*index_;
  if (!method->is_worth_trying(goal_count)) method = own_method();
  if (method == nullptr || !method->is_worth_trying(goal_count)) return a_star_;
  return method->obstacle().empty() ? *method : fallback_.around(*method);
}

}  // namespace astar
