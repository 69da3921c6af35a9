#include <algorithm>
#include <numeric>
#include <optional>
#include <ranges>
#include <utility>

#include "solver/query/field_search.h"
#include "solver/query/flood.h"

namespace astar {

// Sorts the nodes as they are settled, or all at once if they come from the index.
class Reach::Run {
 public:
  Run(const Solver& solver, const Snapshot& revision, const Travel& travel, const FieldQuery& query)
      : search(solver, revision, travel, query) {
    const std::size_t count = map().node_count();
    if (query.steps) positions_ = solver.workspaces().lease_bytes(count * sizeof(std::int32_t));
    if (count > kMostToSortAtOnce || !search.sweeps_by_index()) return;
    memory_ = solver.workspaces().lease_bytes(count * FieldArrays::bytes_per_node(query.steps));
    arrays_ = FieldArrays::in(memory_->labels.as<void>(), count, query.steps);
    dense_.emplace(solver, revision, travel, query, arrays_);
  }

  bool advance(std::uint64_t budget) {
    reached.clear();
    for (std::uint64_t slice = 0; !is_done_ && budget > 0; budget -= slice) {
      slice = std::min(budget, kSlice);
      settled_.clear();
      is_done_ = dense_ ? advance_arrays(slice) : search.advance(slice, settled_);
      if (!settled_.empty()) append_in_order(settled_);
    }
    if (positions_) find_steps();
    return is_done_;
  }

  FieldSearch search;
  std::vector<Reached> reached;
  std::vector<std::int32_t> sources;
  std::vector<std::int32_t> steps;

 private:
  // Few enough nodes to be sorted in the cache.
  static constexpr std::uint64_t kSlice = 1024;
  // More would make too long a slice.
  static constexpr std::size_t kMostToSortAtOnce = std::size_t{1} << 22U;

  const Map& map() const { return search.view().map(); }

  bool advance_arrays(std::uint64_t budget) {
    if (!dense_->advance(budget)) return false;
    settled_.reserve(arrays_.costs.size());
    for (std::size_t index = 0; index < arrays_.costs.size(); ++index) {
      if (arrays_.costs[index] != kInfinity) settled_.push_back({map().node_at(index), arrays_.costs[index]});
    }
    return true;
  }

  FieldSearch::Lead lead_of(NodeId node) const {
    if (!dense_) return search.lead_of(node);
    const std::size_t index = map().index_of(node);
    return {arrays_.sources[index],
            arrays_.steps[index] == kNowhere ? kNoNode : map().node_at(arrays_.steps[index])};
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
    reached.resize(reached.size() + settled.size());
    const std::span sorted = std::span(reached).last(settled.size());
    for (const Reached& each : std::views::reverse(settled)) sorted[--starts_[bin_of(each)]] = each;

    for (auto next = sorted.begin();
         (next = std::ranges::is_sorted_until(next, sorted.end(), {}, &Reached::cost)) != sorted.end();) {
      const std::int64_t bin = bin_of(*next);
      next = sorted.begin() + starts_[bin + 1];
      std::ranges::sort(sorted.begin() + starts_[bin], next, {},
                        [](const Reached& each) { return std::pair(each.cost, each.node); });
    }
  }

  // A step leads to a node that is no dearer, and so has its position by now.
  void find_steps() {
    auto* const positions = positions_->labels.as<std::int32_t>();
    for (const Reached& each : reached) positions[map().index_of(each.node)] = listed_++;
    sources.clear();
    steps.clear();
    for (const Reached& each : reached) {
      const auto [source, step] = lead_of(each.node);
      sources.push_back(source);
      steps.push_back(step == kNoNode ? kNowhere : positions[map().index_of(step)]);
    }
  }

  WorkspacePool::Lease memory_;
  FieldArrays arrays_;
  std::optional<DenseField> dense_;
  bool is_done_ = false;
  std::vector<Reached> settled_;
  std::vector<std::uint32_t> starts_;
  WorkspacePool::Lease positions_;  // in the list, by index
  std::int32_t listed_ = 0;
};

Reach::Reach(const Solver& solver, const Snapshot& revision, const Travel& travel, const FieldQuery& query)
    : run_(std::make_unique<Run>(solver, revision, travel, query)) {}
Reach::Reach(Reach&&) noexcept = default;
Reach& Reach::operator=(Reach&&) noexcept = default;
Reach::~Reach() = default;
bool Reach::advance(std::uint64_t budget) { return run_->advance(budget); }
std::span<const Reached> Reach::reached() const { return run_->reached; }
std::span<const std::int32_t> Reach::sources() const { return run_->sources; }
std::span<const std::int32_t> Reach::steps() const { return run_->steps; }
std::vector<Stretch> Reach::stretches() const { return run_->search.stretches(); }
bool Reach::steps_join_up() const { return run_->search.steps_join_up(); }

}  // namespace astar
