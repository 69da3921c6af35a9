#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "solver/search/broken_promise.h"
#include "solver/search/frontier.h"
#include "solver/search/rules.h"
#include "solver/search/successors.h"

namespace astar {

// How a space wants its open list kept while keys never fall.
struct Pace {
  double bucket_width;
  double widest_bucket;            // that a long search may come to
  std::uint64_t exact_expansions;  // before changing to buckets
  double step_cost;  // what one expansion usually adds to a path; the less, the slower batches grow
  Ties ties = Ties::newest_first;
};

// The one search loop: A*, weighted A*, greedy, Dijkstra and jump point search, on every kind of map.
//
// A Space keeps the labels and knows the arcs:
//   begin(start, relink), is_open(node), expand(node, writer), cost_to(node), parent(node), pace(), and
//   repeats_work(expanded), which says that buckets are too wide for this part of the map.
//   It may have prefetch(node), which is called for a whole batch before any of it is expanded, and
//   order_ties(frontier), which is called before each batch is taken, and says whether a new last stretch may
//   begin.
// A Target knows the goals and the heuristic:
//   is_goal(node), the quicker may_be_goal(node), estimate(nodes, count, out), heuristic_name(),
//   describe(node), identify(node).
template <class Space, class Target, Tracing tracing>
class BestFirst {
 public:
  BestFirst(Space& space, Target& target, Frontier& frontier, SuccessorBuffer& successors,
            std::vector<Event>& events)
      : space_(space), target_(target), frontier_(frontier), successors_(successors), events_(events) {}

  void begin(NodeId start, const Rules& rules) {
    rules_ = rules;
    counters_ = {};
    skipped_ = {};
    waiting_ = {};
    latest_ = start;
    parent_ = target_.identify(start);
    buckets_ahead_ = rules.keys_never_fall();
    frontier_.clear(rules.greedy ? Ties::oldest_first : space_.pace().ties);
    space_.begin(start, rules.relink());
    SuccessorBuffer::Writer(successors_).offer(start, 0, true);
    started_ = false;
  }

  // The order of work does not depend on the budget, so neither does the path.
  Status advance(std::uint64_t budget) {
    if (!std::exchange(started_, true)) {
      estimate(1);
      open(0, 1);
    }
    const std::uint64_t stop =
        counters_.expanded + std::min(budget, rules_.max_expansions - counters_.expanded);
    while (counters_.expanded < stop) {
      const std::span<const Entry> batch = take(stop - counters_.expanded);
      if (batch.empty()) return Status::exhausted;
      if (frontier_.is_exact() && is_open_goal(batch.front())) return arrive(batch.front());
      const std::size_t count = expand(batch);
      estimate(count);
      if constexpr (kTraced) {
        open_in_turn();
      } else {
        open(0, count);
      }
    }
    if (frontier_.size() + waiting_.size() == 0) return Status::exhausted;
    return counters_.expanded == rules_.max_expansions ? Status::out_of_expansions : Status::running;
  }

  // The node that last came out of the queue: the goal, once one is found.
  NodeId latest() const { return latest_; }
  Skipped skipped() const { return skipped_; }
  Progress progress() const {
    return {counters_, frontier_.size() + waiting_.size(), std::max(frontier_.floor(), 0.0)};
  }

 private:
  static constexpr bool kTraced = tracing == Tracing::on;
  static constexpr double kSlack = 1e-9;  // what a promise is held to

  struct Turn {
    Event expansion;
    std::size_t successors_end;
  };

  std::span<const Entry> take(std::uint64_t most) {
    if (waiting_.empty()) [[likely]] {
      choose_queue();
      if constexpr (requires { space_.order_ties(frontier_); }) {
        if (space_.order_ties(frontier_)) batches_grow_from_ = counters_.expanded;
      }
      const std::span<const Entry> batch = frontier_.pop(batch_size());
      if (batch.size() <= most) [[likely]]
        return batch;
      std::ranges::copy(batch, set_aside_.begin());
      waiting_ = {set_aside_.data(), batch.size()};
    }
    const std::span<const Entry> part = waiting_.first(std::min<std::uint64_t>(most, waiting_.size()));
    waiting_ = waiting_.subspan(part.size());
    return part;
  }

  void choose_queue() {
    if (buckets_ahead_) {
      const Pace pace = space_.pace();
      if (counters_.expanded < pace.exact_expansions) return;
      buckets_ahead_ = false;
      // Where steps are far cheaper than the map's usual, one bucket could hold all the rest of the map.
      const double floor = frontier_.floor();
      frontier_.use_buckets(
          floor > 0 ? std::min(pace.bucket_width, std::max(floor / 4, 0.01 / kMaxCost)) : pace.bucket_width,
          pace.widest_bucket);
      const auto least_steps =
          static_cast<std::uint64_t>(std::clamp(frontier_.floor() / pace.step_cost, 16.0, 1e6));
      batch_growth_ = (std::uint64_t{12} << 24U) / least_steps;
      batches_grow_from_ = least_steps;
    } else if (space_.repeats_work(counters_.expanded)) [[unlikely]] {
      if (!frontier_.is_exact()) frontier_.use_heap();
      // After one vast step, many small ones fit in a tie, and newest first walks them again and again.
      if (space_.repeats_work(counters_.expanded / 2)) frontier_.order_by_whole_keys();
    }
  }

  // A batch walks ties abreast, which wastes up to its size times the path's length on the last stretch. So
  // it grows only with what the search has done beyond walking straight there.
  std::size_t batch_size() const {
    const std::uint64_t beyond = counters_.expanded - std::min(counters_.expanded, batches_grow_from_);
    return std::min<std::uint64_t>(1 + ((beyond * batch_growth_) >> 24U), Frontier::kMaxBatch);
  }

  bool is_open_goal(const Entry& entry) const {
    return target_.is_goal(entry.node) && space_.is_open(entry.node);
  }

  // Returns how many successors it wrote. Out of line, so that its loop has the registers to itself.
  [[gnu::noinline, gnu::flatten]] std::size_t expand(std::span<const Entry> batch) {
    Space& space = space_;
    const Target& target = target_;
    if constexpr (requires { space.prefetch(0); }) {
      for (const Entry& entry : batch) space.prefetch(entry.node);
    }
    latest_ = batch.back().node;
    SuccessorBuffer::Writer successors(successors_);
    std::uint64_t expanded = 0;
    for (const Entry& entry : batch) {
      if (target.may_be_goal(entry.node)) [[unlikely]] {
        if (defers_goal(entry)) continue;
      }
      const bool was_open = space.expand(entry.node, successors);
      if constexpr (kTraced) {
        if (was_open) turns_[expanded] = {expansion_of(entry), successors.count()};
      }
      expanded += static_cast<std::uint64_t>(was_open);
    }
    counters_.expanded += expanded;
    if (kTraced) turn_count_ = expanded;
    return successors.count();
  }

  // A goal from a bucket may not be the cheapest, so it goes back until the queue is exact.
  [[gnu::noinline]] bool defers_goal(const Entry& entry) {
    if (frontier_.is_exact() || !is_open_goal(entry)) return false;
    frontier_.defer_goal(entry);
    return true;
  }

  void estimate(std::size_t count) {
    if (count > 0) target_.estimate(successors_.nodes(), count, successors_.estimates());
  }

  // A trace has each expansion just before the nodes that it opened.
  void open_in_turn() {
    std::size_t first = 0;
    for (const Turn& turn : std::span(turns_).first(turn_count_)) {
      events_.push_back(turn.expansion);
      parent_ = turn.expansion.node;
      open(std::exchange(first, turn.successors_end), turn.successors_end);
    }
  }

  // Queues successors that have their estimates.
  void open(std::size_t first, std::size_t end) {
    for (std::size_t i = open_usual(first, end); i < end; i = open_usual(i + 1, end))
      open_with_checks(successors_.nodes()[i], successors_.costs()[i], successors_.estimates()[i]);
  }

  // Stops at the first that does not simply go into a bucket. Its loop calls nothing, so its numbers stay in
  // registers.
  [[gnu::always_inline]] std::size_t open_usual(std::size_t first, std::size_t end) {
    const NodeId* nodes = successors_.nodes();
    const double* costs = successors_.costs();
    const double* estimates = successors_.estimates();
    Frontier& frontier = frontier_;
    Frontier::Window window = frontier.window();
    window.end = std::min(window.end, window.position(rules_.max_cost));
    const double weight = rules_.weight;
    const auto entry_at = [&](std::size_t i) { return Entry{costs[i] + (weight * estimates[i]), nodes[i]}; };
    std::size_t i = first;
    for (; i < end; ++i) {
      const Entry entry = entry_at(i);
      const double position = window.position(entry.key);
      const bool pushed =
          window.holds(position) && estimates[i] >= 0 && frontier.try_push_at(position, entry);
      if (!pushed) [[unlikely]]
        break;
    }
    frontier.count_pushed(i - first);
    counters_.opened += i - first;
    for (std::size_t done = first; kTraced && done < i; ++done) record_opening(entry_at(done), costs[done]);
    return i;
  }

  [[gnu::noinline]] void open_with_checks(NodeId node, double g, double h) {
    if (!(h >= 0)) [[unlikely]]
      reject_estimate(target_.heuristic_name(), target_.describe(node), h);
    const bool trusted = rules_.promise != Promise::nothing;
    if (h == kInfinity && trusted) [[unlikely]] {
      skipped_.dead_ends = true;
      return;
    }
    if (g + (trusted && !rules_.visit_all_within_cost ? h : 0) > rules_.max_cost * (1 + kRounding)) {
      skipped_.too_dear = true;
      return;
    }
    // Adding to g, or to 0, also turns a negative zero into one that sorts first.
    const Entry entry{(rules_.greedy ? 0 : g) + (rules_.weight * std::min(h, kMaxCost * kMaxCost)), node};
    if (rules_.keys_never_fall() && entry.key < frontier_.floor() * (1 - kSlack)) [[unlikely]] {
      reject_inconsistency(target_.heuristic_name(), target_.describe(node), entry.key, frontier_.floor());
    }
    frontier_.push(entry);
    ++counters_.opened;
    if (kTraced) record_opening(entry, g);
  }

  Status arrive(Entry goal) {
    const double g = space_.cost_to(goal.node);
    if (rules_.is_exact() && goal.key > g * (1 + kSlack)) {
      reject_overestimate(target_.heuristic_name(), target_.describe(goal.node),
                          (goal.key - g) / rules_.weight);
    }
    latest_ = goal.node;
    ++counters_.expanded;
    if (kTraced) events_.push_back(expansion_of(goal));
    return Status::found;
  }

  Event expansion_of(Entry entry) const {
    return {target_.identify(entry.node), target_.identify(space_.parent(entry.node)),
            space_.cost_to(entry.node), entry.key, EventKind::expanded};
  }

  void record_opening(Entry entry, double g) {
    events_.push_back({target_.identify(entry.node), parent_, g, entry.key, EventKind::opened});
  }

  Space& space_;
  Target& target_;
  Frontier& frontier_;
  SuccessorBuffer& successors_;
  std::vector<Event>& events_;
  Rules rules_;
  Counters counters_;
  Skipped skipped_;
  NodeId latest_ = 0;
  bool started_ = false;
  bool buckets_ahead_ = false;
  std::uint64_t batches_grow_from_ = 0;  // in expansions
  std::uint64_t batch_growth_ = 0;       // entries per expansion, times 2^24
  std::span<const Entry> waiting_;       // the rest of a batch that a budget cut short
  std::array<Entry, Frontier::kMaxBatch> set_aside_;
  // For a trace.
  std::array<Turn, kTraced ? Frontier::kMaxBatch : 0> turns_;
  std::size_t turn_count_ = 0;
  std::uint64_t parent_ = 0;
};

}  // namespace astar
