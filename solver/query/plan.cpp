#include "solver/query/plan.h"

#include "solver/fail.h"

namespace astar {

Plan::Plan(QueryContext& query)
    : query_(query),
      a_star_(query),
      index_(query.revision->index(query.view->moves())),
      lookup_(query, lease_),

      fallback_(query),
      partial_(query) {
  if (query.algorithm == Algorithm::astar || query.algorithm == Algorithm::greedy) return;
  if (query.algorithm != Algorithm::automatic) {
    fixed_ = &named_method();
    return;
  }
  // A caller who steers or watches a search expects A*, and a limit on expansions counts those of A*.
  const bool needs_a_star =
      query.has_own_estimate || query.tracing == Tracing::on || query.rules.max_expansions != kUnlimited;
  if (!needs_a_star) fixed_ = nullptr;
}

Method& Plan::method_for(std::size_t goal_count, std::uint64_t queries) {
  // An index that was named may have no hierarchy to look the answer up in.
  const bool is_settled = fixed_ != nullptr && (fixed_ != &lookup_ || lease_.cursor() != nullptr);
  if (lease_) lease_.count(queries);
  Method& method = is_settled ? *fixed_ : quickest_method(goal_count, queries);
  return query_.partial ? partial_.around(method) : method;
}

void Plan::learn() {
  if (was_refused_) index_.note_search(query_.effort);
  if (lease_ && lease_.cursor() == nullptr) lease_.note_search(query_.effort);
}

// Made late, since a prepared map seldom needs it.
Method* Plan::own_method() {
  if (!own_) own_ = query_.view->make_own_method(query_);
  return own_.get();
}

Method* Plan::guided_search(std::size_t goal_count) {
  if (lease_ && !guided_) guided_ = query_.view->make_guided_search(query_, lease_.index(), lease_.cursor());
  return guided_ && guided_->is_worth_trying(goal_count) ? guided_.get() : nullptr;
}

Method& Plan::named_method() {
  const std::string_view name = name_of(query_.algorithm);
  if (query_.algorithm == Algorithm::index) index_.lease(lease_);
  Method* method = query_.algorithm == Algorithm::index ? &lookup_ : own_method();
  if (method == nullptr || method->info().algorithm != query_.algorithm)
    reject("algorithm {} cannot take a {}; use auto or astar", name, query_.view->map().kind_name());
  std::string_view obstacle = method->obstacle();
  if (query_.partial && query_.has_limit()) obstacle = "partial with a limit";
  if (query_.partial && query_.tracing == Tracing::on) obstacle = "partial with a trace";
  if (!obstacle.empty()) reject("algorithm {} cannot take {}; use auto or astar", name, obstacle);
  return *method;
}

Method& Plan::quickest_method(std::size_t goal_count, std::uint64_t queries) {
  if (!lease_)
    was_refused_ =
        index_.exists() && query_.view->fits_everywhere() && !index_.lease_if_it_pays(lease_, queries);
  const bool looks_up = lookup_.is_worth_trying(goal_count);
  if (looks_up && lookup_.obstacle().empty()) return lookup_;
  if (Method* guided = guided_search(goal_count))
    return looks_up ? fallback_.between(lookup_, *guided) : *guided;
  Method* method = looks_up ? &lookup_ : own_method();
  if (method == nullptr || !method->is_worth_trying(goal_count)) return a_star_;
  return method->obstacle().empty() ? *method : fallback_.between(*method, a_star_);
}

}  // namespace astar
