#include "solver/query/search.h"

#include <utility>

#include "solver/query/search_run.h"
#include "solver/query/stopwatch.h"

namespace astar {

Search::Search(const Solver& solver, Snapshot revision, const Options& options, Tracing tracing)
    : run_(std::make_unique<Run>(solver, std::move(revision), options, tracing)) {}
Search::Search(Search&&) noexcept = default;
Search& Search::operator=(Search&&) noexcept = default;
Search::~Search() = default;

void Search::start(const Place& from, std::span<const Place> goals) {
  const Stopwatch stopwatch(result().micros = 0);
  run_->start(from, goals);
}

bool Search::advance(std::uint64_t budget) {
  bool done = false;
  {
    const Stopwatch stopwatch(result().micros);
    done = run_->advance(budget);
  }
  if (done) run_->note_if_futile();
  return done;
}

Result& Search::solve(const Place& from, std::span<const Place> goals) {
  {
    const Stopwatch stopwatch(result().micros = 0);
    run_->start(from, goals);
    run_->advance(kUnlimited);
  }
  run_->note_if_futile();
  return result();
}

std::span<const Event> Search::events() const { return run_->events(); }
Progress Search::progress() const { return run_->progress(); }
std::vector<NodeId> Search::best_path() const { return run_->best_path(); }
NodeId Search::start_node() const { return run_->start_node(); }
std::span<const NodeId> Search::goal_nodes() const { return run_->goal_nodes(); }
const Revision& Search::revision() const { return run_->revision(); }
Result& Search::result() { return run_->result(); }

}  // namespace astar
