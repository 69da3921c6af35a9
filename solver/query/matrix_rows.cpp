#include <algorithm>
#include <optional>

#include "solver/query/flood.h"
#include "solver/query/flooding.h"
#include "solver/query/plan.h"
#include "solver/query/search.h"

namespace astar {
namespace {

Options costs_only(const Travel& travel) {
  Options options{travel};
  options.path = PathForm::none;
  return options;
}

}  // namespace

class MatrixRows::Run {
 public:
  Run(const Solver& solver, const Snapshot& revision, const Travel& travel, std::span<const Place> goals,
      std::size_t row_count)
      : flood_(solver, revision, travel),
        plan_(solver, flood_.setting, costs_only(travel), Tracing::off),
        costs_(goals.size(), kInfinity),
        next_(goals.size()) {
    for (const Place& goal : goals) goals_.push_back(flood_.setting.match(goal, "goal").node);

    // One flood serves a whole row, but an index, or jumps to a few goals, are quicker pair by pair.
    constexpr std::size_t kMaxGoalsForJumps = 32;
    // Each lost gamble would cost a search of its own.
    const Algorithm algorithm =
        plan_.is_gamble(plan_.algorithm_for(1)) ? Algorithm::astar : plan_.algorithm_for(1);
    if (algorithm == Algorithm::index ||
        goals.size() <= (algorithm == Algorithm::jps ? kMaxGoalsForJumps : 2)) {
      pairs_.emplace(solver, revision, costs_only(travel));
    }
    // Tabling an end takes as long as several pairs do.
    constexpr std::size_t kMinEndsForTable = 16;
    if (algorithm == Algorithm::index && std::min(goals.size(), row_count) >= kMinEndsForTable)
      table_ = plan_.cursor().goals();
  }

  void start(const Place& from) {
    std::ranges::fill(costs_, kInfinity);
    next_ = goals_.size();
    pair_started_ = false;
    table_is_due_ = false;
    const std::optional<NodeId> start =
        pairs_ ? flood_.setting.match(from, "start").node : flood_.begin(from);
    if (!start) return;
    start_ = *start;
    next_ = 0;
    table_is_due_ = table_ != nullptr;
  }

  bool advance(std::uint64_t budget) {
    constexpr std::uint64_t kSlice = 256;
    constexpr std::uint64_t kExpansionsPerLookUp = 32;
    for (; table_is_due_ && budget > 0; budget -= std::min(budget, kSlice)) advance_table();
    while (next_ < goals_.size() && budget > 0) {
      const std::uint64_t slice = std::min(budget, kSlice);
      const bool looked_up = pairs_ ? advance_pair(*pairs_, slice) : advance_flood(slice);
      budget -= looked_up ? std::min(slice, kExpansionsPerLookUp) : slice;
    }
    return next_ == goals_.size();
  }

  std::span<const double> costs() const { return costs_; }

 private:
  // Tables one more goal or, once that is done, fills in the row as far as the goals are tabled.
  void advance_table() {
    const Setting& setting = flood_.setting;
    if (tabled_ < goals_.size() && (!setting.is_usable(goals_[tabled_]) || table_->add(goals_[tabled_]))) {
      ++tabled_;
      return;
    }
    table_is_due_ = false;
    next_ = tabled_;
    if (!setting.is_usable(start_)) return;
    table_->set_out(start_);
    for (std::size_t goal = 0, number = 0; goal < tabled_; ++goal) {
      if (setting.is_usable(goals_[goal])) set_cost(goal, table_->cost_to(number++));
    }
  }

  void set_cost(std::size_t goal, double cost) {
    if (flood_.is_within_limit(cost)) costs_[goal] = cost * flood_.setting.unit();
  }

  bool advance_pair(Search& search, std::uint64_t budget) {
    const Place goal = goals_[next_];
    if (!pair_started_) search.start(start_, {&goal, 1});
    pair_started_ = !search.advance(budget);
    if (!pair_started_) costs_[next_++] = search.result().cost;
    return search.result().method.algorithm == Algorithm::index;
  }

  bool advance_flood(std::uint64_t budget) {
    Setting& setting = flood_.setting;
    const double settled = flood_.advance(budget);
    for (; next_ < goals_.size(); ++next_) {
      if (!setting.is_usable(goals_[next_]) || !setting.may_reach(start_, goals_[next_])) continue;
      const double cost = flood_.engine->cost_to(goals_[next_]);
      if (cost > settled) break;
      set_cost(next_, cost);
    }
    return false;
  }

  Flood flood_;
  Plan plan_;
  std::unique_ptr<Index::Goals> table_;
  std::size_t tabled_ = 0;  // the goals past these go pair by pair
  bool table_is_due_ = false;
  std::optional<Search> pairs_;
  bool pair_started_ = false;
  std::vector<NodeId> goals_;
  std::vector<double> costs_;
  NodeId start_ = 0;
  std::size_t next_;  // the first goal whose cost is not settled
};

MatrixRows::MatrixRows(const Solver& solver, const Snapshot& revision, const Travel& travel,
                       std::span<const Place> goals, std::size_t row_count)
    : run_(std::make_unique<Run>(solver, revision, travel, goals, row_count)) {}
MatrixRows::MatrixRows(MatrixRows&&) noexcept = default;
MatrixRows& MatrixRows::operator=(MatrixRows&&) noexcept = default;
MatrixRows::~MatrixRows() = default;
void MatrixRows::start(const Place& from) { run_->start(from); }
bool MatrixRows::advance(std::uint64_t budget) { return run_->advance(budget); }
std::span<const double> MatrixRows::costs() const { return run_->costs(); }

}  // namespace astar
