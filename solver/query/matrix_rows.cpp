#include <algorithm>
#include <optional>

#include "solver/index/many_to_many.h"
#include "solver/query/dijkstra.h"
#include "solver/query/flood.h"
#include "solver/query/plan.h"
#include "solver/query/search.h"

namespace astar {
namespace {

constexpr std::uint64_t kSlice = 256;
// Preparing an end for a many-to-many query takes as long as a few pairs do.
constexpr std::size_t kMinEndsForManyToMany = 4;

}  // namespace

// A row comes from one run of Dijkstra's search, or pair by pair if the planned method is quick enough for
// that, or from the method's many-to-many table.
class MatrixRows::Run {
 public:
  Run(const Solver& solver, const Snapshot& revision, const Travel& travel, std::span<const Place> goals,
      std::size_t row_count)
      : flood_(solver, revision, travel),
        view_(flood_.view),
        plan_(flood_.query),
        costs_(goals.size(), kInfinity),
        next_(goals.size()) {
    for (const Place& goal : goals) goals_.push_back(view_.match(goal, "goal").node);
    Method& method = plan_.method_for(1, goals.size() * row_count);
    if (goals.size() > method.queries_per_flood()) return;
    Options costs_only{travel};
    costs_only.path = PathForm::none;
    pairs_.emplace(solver, revision, costs_only);
    if (view_.has_own_nodes()) {
      places_.assign(goals.begin(), goals.end());
    } else if (method.index() != nullptr && std::min(goals.size(), row_count) >= kMinEndsForManyToMany) {
      table_ = std::make_unique<ManyToMany>(*method.index());
    }
  }

  void start(const Place& from) {
    std::ranges::fill(costs_, kInfinity);
    next_ = goals_.size();
    pair_started_ = table_is_due_ = false;
    start_ = view_.match(from, "start").node;
    start_place_ = view_.has_own_nodes() ? from : start_;
    if (!view_.is_usable(start_)) return;
    if (!pairs_) flood_.begin(start_);
    next_ = 0;
    table_is_due_ = table_ != nullptr;
  }

  bool advance(std::uint64_t budget) {
    for (; table_is_due_ && budget > 0; budget -= std::min(budget, kSlice)) advance_table();
    while (next_ < goals_.size() && budget > 0) {
      const std::uint64_t slice = std::min(budget, kSlice);
      budget -= std::min(slice, pairs_ ? advance_pair(*pairs_, slice) : advance_flood(slice));
    }
    return next_ == goals_.size();
  }

  std::span<const double> costs() const { return costs_; }

 private:
  // Adds one more goal to the table or, once that is done, fills in the row for the goals that it holds.
  void advance_table() {
    if (tabled_ < goals_.size() && (!view_.is_usable(goals_[tabled_]) || table_->add(goals_[tabled_]))) {
      is_tabled_.push_back(view_.is_usable(goals_[tabled_++]));
      return;
    }
    table_is_due_ = false;
    next_ = tabled_;
    const std::span<const double> costs = table_->costs_from(start_);
    for (std::size_t goal = 0, number = 0; goal < tabled_; ++goal) {
      if (is_tabled_[goal] != 0) set_cost(goal, costs[number++]);
    }
  }

  void set_cost(std::size_t goal, double cost) {
    if (!flood_.query.rules.is_too_dear(cost)) costs_[goal] = cost * view_.unit();
  }

  // These two return about how much of the budget they spent.
  std::uint64_t advance_pair(Search& search, std::uint64_t budget) {
    // The search would snap a blocked goal a second time.
    if (!view_.is_usable(goals_[next_])) {
      ++next_;
      return 1;
    }
    const Place goal = places_.empty() ? goals_[next_] : places_[next_];
    if (!pair_started_) search.start(start_place_, {&goal, 1});
    pair_started_ = !search.advance(budget);
    if (pair_started_) return budget;
    costs_[next_++] = search.result().cost;
    return search.result().counters.expanded == 0 ? kExpansionsPerLookUp : budget;
  }

  std::uint64_t advance_flood(std::uint64_t budget) {
    const double settled = flood_.advance(budget);
    for (; next_ < goals_.size(); ++next_) {
      if (!view_.is_usable(goals_[next_]) || !view_.may_reach(start_, goals_[next_])) continue;
      double cost = 0;
      flood_.query.engine->costs_to({&goals_[next_], 1}, &cost);
      if (cost > settled) break;
      set_cost(next_, cost);
    }
    return budget;
  }

  Dijkstra flood_;
  MapView& view_;
  Plan plan_;
  std::unique_ptr<ManyToMany> table_;
  std::size_t tabled_ = 0;               // the goals past these go pair by pair
  std::vector<std::uint8_t> is_tabled_;  // 0 for one of those that is blocked
  bool table_is_due_ = false;
  std::optional<Search> pairs_;
  bool pair_started_ = false;
  std::vector<NodeId> goals_;
  std::vector<Place> places_;  // of the goals, where the view's nodes mean nothing to the search
  Place start_place_;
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
