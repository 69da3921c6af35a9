#include <algorithm>
#include <numeric>
#include <utility>

#include "solver/query/dijkstra.h"
#include "solver/query/flood.h"
#include "solver/search/workspace.h"

namespace astar {

// The flood expands nodes only nearly in order, so they wait here until it has passed them, and are sorted.
class Reach::Run {
 public:
  Run(const Solver& solver, Snapshot revision, const Travel& travel, const Place& from)
      : flood_(solver, std::move(revision), travel),
        marks_(solver.workspaces().lease(1, flood_.view.map().node_count())),
        mark_(marks_->labels.next_epoch(255)) {
    flood_.query.target.estimator.begin(listener_);
    const NodeId start = flood_.view.match(from, "start").node;
    if (flood_.view.is_usable(start)) {
      flood_.begin(start);
    } else {
      passed_ = kInfinity;
    }
  }

  bool advance(std::uint64_t budget) {
    reached_.clear();
    while (passed_ != kInfinity && budget > 0) {
      const std::uint64_t slice = std::min(budget, kSlice);
      budget -= slice;
      const double passed = flood_.advance(slice) * (1 - kTies);
      // Waiting for a quarter more keeps the looks at each node few.
      if (passed == kInfinity || (passed > passed_ && waiting_.size() > left_waiting_ + (left_waiting_ / 4)))
        settle_below(passed);
    }
    return passed_ == kInfinity;
  }

  std::span<const Reached> reached() const { return reached_; }

 private:
  static constexpr std::uint64_t kSlice = 1024;
  // The queue gives out costs that are closer than this share in any order.
  static constexpr double kTies = 1e-9;

  // Stands in for a heuristic, to hear of each node that is opened.
  void note(std::span<const NodeId> nodes, double* estimates) {
    auto* const marks = marks_->labels.as<std::uint8_t>();
    const Map& map = flood_.view.map();
    for (const NodeId node : nodes) {
      *estimates++ = 0;
      if (std::exchange(marks[map.index_of(node)], mark_) != mark_) waiting_.push_back(node);
    }
  }

  void settle_below(double passed) {
    settled_.resize(waiting_.size());
    std::size_t count = 0;
    left_waiting_ = 0;
    costs_.resize(waiting_.size());
    flood_.query.engine->costs_to(waiting_, costs_.data());
    for (std::size_t i = 0; const NodeId node : waiting_) {
      const double cost = costs_[i++];
      settled_[count] = {node, cost * flood_.view.unit()};
      waiting_[left_waiting_] = node;
      count += static_cast<std::size_t>((cost < passed) & !flood_.query.rules.is_too_dear(cost));
      left_waiting_ += static_cast<std::size_t>(cost >= passed);
    }
    waiting_.resize(left_waiting_);
    passed_ = passed;
    if (count > 0) append_in_order(std::span(settled_).first(count));
  }

  // Costs are spread evenly enough that a counting sort leaves few bins out of order.
  void append_in_order(std::span<const Reached> settled) {
    const auto [least, most] = std::ranges::minmax(settled, {}, &Reached::cost);
    const double scale = static_cast<double>(settled.size()) / std::max(most.cost - least.cost, 1 / kMaxCost);
    const auto bin_of = [scale, from = least.cost](const Reached& each) {
      return static_cast<std::int64_t>((each.cost - from) * scale);
    };
    starts_.assign(settled.size() + 2, 0);
    for (const Reached& each : settled) ++starts_[bin_of(each)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    reached_.resize(reached_.size() + settled.size());
    const std::span sorted = std::span(reached_).last(settled.size());
    for (const Reached& each : settled) sorted[--starts_[bin_of(each)]] = each;

    for (auto next = sorted.begin();
         (next = std::ranges::is_sorted_until(next, sorted.end(), {}, &Reached::cost)) != sorted.end();) {
      const std::int64_t bin = bin_of(*next);
      next = sorted.begin() + starts_[bin + 1];
      std::ranges::sort(sorted.begin() + starts_[bin], next, {},
                        [](const Reached& each) { return std::pair(each.cost, each.node); });
    }
  }

  const EstimateCallback listener_{[this](auto nodes, double* estimates) { note(nodes, estimates); },
                                   Promise::consistent};
  Dijkstra flood_;
  WorkspacePool::Lease marks_;  // a byte for each node, which is `mark_` once it has been opened
  std::uint8_t mark_;
  std::vector<NodeId> waiting_;
  std::vector<double> costs_;  // of those
  std::size_t left_waiting_ = 0;
  double passed_ = 0;
  std::vector<Reached> settled_;
  std::vector<std::uint32_t> starts_;
  std::vector<Reached> reached_;
};

Reach::Reach(const Solver& solver, Snapshot revision, const Travel& travel, const Place& from)
    : run_(std::make_unique<Run>(solver, std::move(revision), travel, from)) {}
Reach::Reach(Reach&&) noexcept = default;
Reach& Reach::operator=(Reach&&) noexcept = default;
Reach::~Reach() = default;
bool Reach::advance(std::uint64_t budget) { return run_->advance(budget); }
std::span<const Reached> Reach::reached() const { return run_->reached(); }

}  // namespace astar
