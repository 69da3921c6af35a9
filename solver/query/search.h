#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "solver/method/options.h"
#include "solver/query/result.h"
#include "solver/query/solver.h"
#include "solver/revision/revision.h"

namespace astar {

// Answers queries on one revision under one set of options, one query after another. It may pause and change
// threads, but calls must not overlap. To cancel, stop advancing it. After a call throws, only `start` and
// `solve` may follow.
//
//     Search search(solver, map.snapshot(), options);
//     search.start(from, goals);
//     while (!search.advance(20'000)) report(search.progress(), search.events());
//     use(search.result());
class Search {
 public:
  // Validates the options and chooses the method.
  Search(const Solver& solver, Snapshot revision, const Options& options, Tracing tracing = Tracing::off);
  Search(Search&&) noexcept;
  Search& operator=(Search&&) noexcept;
  ~Search();

  // Begins a query, and drops any earlier one.
  void start(const Place& from, std::span<const Place> goals);
  // Makes up to `budget` expansions (10 to 100 ns each; a jump counts as several unless it is traced).
  // Returns true once the result is ready. The result does not depend on the budgets.
  bool advance(std::uint64_t budget);
  // `start`, then `advance` to the end.
  Result& solve(const Place& from, std::span<const Place> goals);
  Result& solve(const Place& from, const Place& goal) { return solve(from, {&goal, 1}); }

  // What the last `advance` did, when tracing. Valid until the next call.
  std::span<const Event> events() const;
  Progress progress() const;
  // The way to the node that was expanded last, which is the most promising so far.
  Path best_path() const;
  // The query's ends, once started, after snapping.
  NodeId start_node() const;
  std::vector<NodeId> goal_nodes() const;

  const Revision& revision() const;
  // `method` and `revision` are set from the start, the rest when `advance` returns true. Callers may move
  // from it.
  Result& result();

 private:
  struct Run;
  std::unique_ptr<Run> run_;
};

}  // namespace astar
