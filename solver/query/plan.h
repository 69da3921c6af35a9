#pragma once

#include <cstddef>
#include <memory>

#include "solver/heuristic/estimator.h"
#include "solver/query/query.h"
#include "solver/query/setting.h"
#include "solver/query/solver.h"
#include "solver/search/rules.h"

namespace astar {

// Throws for a weight that cannot be searched with.
void check_weight(double weight);

// Validates a query's options, and chooses its method and heuristic.
class Plan {
 public:
  // The solver and the setting must outlive it.
  Plan(const Solver& solver, const Setting& setting, const Options& options, Tracing tracing);

  // Never `automatic`.
  Algorithm algorithm_for(std::size_t goal_count) const;
  // Whether that method overlooks avoided nodes or dear cells. Its path is the answer if it meets none of
  // them, since they make no other path cheaper; otherwise the query goes to A*.
  bool is_gamble(Algorithm algorithm) const;
  // For Algorithm::index.
  Index::Cursor& cursor();
  // What `aim` would use.
  std::string_view heuristic_name() const;
  // The rules for a search with no heuristic.
  Rules limits() const { return {.max_cost = rules_.max_cost, .max_expansions = rules_.max_expansions}; }
  // Points the estimator at the goals, and gives the rules to search by.
  Rules aim(Estimator& estimator, NodeId start, std::span<const NodeId> goals);

 private:
  void choose_shortcuts();
  std::string_view obstacle_to_jumps() const;
  std::string_view default_heuristic() const;

  const Solver& solver_;
  const Setting& setting_;
  Algorithm asked_;
  Rules rules_;
  bool prefers_jumps_ = false;
  EstimateCallback callback_;
  std::shared_ptr<const OpenedPlugin> plugin_;
  std::shared_ptr<SharedIndex> index_;
  SharedIndex::Lease cursor_;
};

}  // namespace astar
