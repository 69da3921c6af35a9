#include "solver/query/plan.h"

#include <algorithm>

#include "solver/fail.h"
#include "solver/index/index.h"
#include "solver/method/landmark_search.h"

namespace astar {
namespace {

// On a map with no more nodes, an index whose look-ups take no more expansions of A* than this is about as
// quick as even a short search. Scattered obstacles make look-ups dear, and searches easy.
constexpr std::size_t kManyNodes = std::size_t{1} << 20U;
constexpr std::uint64_t kDearLookUp = 4000;
// What a query of any other index takes at the least.
constexpr std::uint64_t kEffortToJoin = 800;
constexpr std::size_t kMostPairsInTurn = 256;

}  // namespace

Plan::Plan(QueryContext& query)
    : query_(query),
      a_star_(query),
      index_(query.revision->index(query.view->moves())),
      lookup_(query, lease_),
      plain_fallback_(query),
      indexed_fallback_(query),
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
  if (query_.states.graph != nullptr) return query_.partial ? partial_.around(a_star_) : a_star_;
  // An index that was named may have no hierarchy to look the answer up in.
  const bool is_settled = fixed_ != nullptr && (fixed_ != &lookup_ || lease_.cursor() != nullptr);
  if (lease_) lease_.count(queries);
  Method& method = is_settled ? *fixed_ : quickest_method(goal_count, queries);
  return query_.partial ? partial_.around(method) : method;
}

bool Plan::takes_starts_in_turn(std::size_t start_count, std::size_t goal_count) {
  if (fixed_ != nullptr) return is_held_to_own_method();
  // A search from them all ends at the nearest, so it takes much less than a flood.
  return start_count * goal_count <= kMostPairsInTurn &&
         2 * start_count <= quickest_method(goal_count, start_count).queries_per_flood();
}

void Plan::learn() {
  if (query_.effort == 0) return;  // an end was blocked, or cut off
  if (was_refused_) index_.note_search(query_.effort);
  if (lease_ && lease_.cursor() == nullptr) lease_.note_search(query_.effort);
}

// Made late, since a prepared map seldom needs it.
Method* Plan::own_method() {
  if (!own_) own_ = query_.view->make_own_method(query_);
  return own_.get();
}

Method& Plan::unindexed_search(std::size_t goal_count) {
  if (!quick_) quick_ = query_.view->make_quick_search(query_);
  return quick_ && quick_->is_worth_trying(goal_count) ? *quick_ : a_star_;
}

Method* Plan::guided_search(std::size_t goal_count) {
  if (!guided_) guided_ = query_.view->make_guided_search(query_, lease_.index(), lease_.cursor());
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

// The quickest that does not use the index's network.
Method& Plan::plain_method(std::size_t goal_count) {
  if (lease_ && !with_landmarks_) {
    if (auto tables = lease_.index().heuristic())
      with_landmarks_ = std::make_unique<LandmarkSearch>(query_, std::move(tables));
  }
  Method& exact = with_landmarks_ ? *with_landmarks_ : unindexed_search(goal_count);
  Method* own = own_method();
  if (own == nullptr || !own->is_worth_trying(goal_count)) return exact;
  return own->obstacle().empty() ? *own : plain_fallback_.between(*own, exact);
}

// The quickest that does, if any.
Method* Plan::indexed_method(std::size_t goal_count) {
  if (!lease_ || !lease_.index().has_network() || !query_.view->fits_everywhere()) return nullptr;
  const bool looks_up = lookup_.is_worth_trying(goal_count);
  if (looks_up && lookup_.obstacle().empty()) return &lookup_;
  Method* guided = guided_search(goal_count);
  return looks_up ? &indexed_fallback_.between(lookup_, guided != nullptr ? *guided : a_star_) : guided;
}

Method& Plan::quickest_method(std::size_t goal_count, std::uint64_t queries) {
  if (!lease_) {
    was_refused_ = index_.exists() && (query_.view->fits_everywhere() || index_.serves_any_agent()) &&
                   !index_.lease_if_it_pays(lease_, queries);
  }
  Method* indexed = indexed_method(goal_count);
  if (indexed == nullptr) return plain_method(goal_count);

  const std::vector<NodeId>& goals = query_.target.goals.nodes();
  const std::uint64_t to_look_up = lease_.index().effort_to_look_up();
  const bool is_quick = to_look_up <= kDearLookUp && query_.view->map().node_count() <= kManyNodes;
  if (fixed_ != nullptr || is_quick || goals.empty() || (goals.size() > 1 && indexed != &lookup_))
    return *indexed;
  const std::uint64_t effort = goals.size() * (kEffortToJoin + to_look_up);
  const bool is_any_near = std::ranges::any_of(goals, [&](NodeId goal) {
    return 2 * query_.view->effort_between(query_.start, goal) <= static_cast<double>(effort);
  });
  if (!is_any_near) return *indexed;
  return head_start_.between(plain_method(goal_count), *indexed, effort);
}

}  // namespace astar
