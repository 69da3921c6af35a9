#pragma once

#include <limits>

#include "solver/method/query_context.h"
#include "solver/revision/revision_index.h"

namespace astar {

// About how many of A*'s expansions take as long.
inline constexpr std::uint64_t kExpansionsPerLookUp = 32;

// Answers from the index of a prepared map, one goal after another.
class IndexLookup final : public Method {
 public:
  // The lease is empty for as long as there is no index to use.
  IndexLookup(QueryContext& query, const RevisionIndex::Lease& lease) : query_(query), lease_(lease) {}

  MethodInfo info() const override { return query_.info_for(Algorithm::index, "", true); }
  std::string_view obstacle() const override;
  bool is_worth_trying(std::size_t goal_count) const override;
  bool is_exact_for(const Path& route) const override { return query_.view->allows(route); }
  std::size_t queries_per_flood() const override { return std::numeric_limits<std::size_t>::max(); }
  const Index* index() const override { return &lease_.index(); }

  void begin() override;
  std::optional<Outcome> advance(std::uint64_t budget) override;

 private:
  QueryContext& query_;
  const RevisionIndex::Lease& lease_;
  std::size_t goals_compared_ = 0;
  std::size_t cheapest_goal_ = 0;
  double lowest_cost_ = kInfinity;
};

}  // namespace astar
