#pragma once

#include <algorithm>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "solver/portable/compiler.h"
#include "solver/search/opener.h"
#include "solver/search/pacer.h"
#include "solver/search/tracer.h"

namespace astar {

// The one search loop: A* (Hart, Nilsson and Raphael, 1968), and by its Rules also weighted A*, greedy search
// and Dijkstra's. It expands nodes in batches, so that one call of the heuristic serves many successors.
//
// A Space keeps the labels and knows the arcs:
//   begin(start, relink)     forgets the last search
//   expand(node, writer)     closes a node, relaxes its arcs and offers the successors that improved; returns
//                            false if the node was not open, since the queue keeps stale entries
//   is_open(node), cost_to(node), parent(node)
//   prefetch(node)           optional; called for a whole batch before any of it is expanded
//   relax_listed(writer)     optional; lets `expand` only list the arcs, and relaxes a batch's together
//   and what Pacer asks of it.
// A Target knows the goals and the heuristic; see MapTarget in engine.h.
template <class Space, class Target, Tracing tracing>
class BestFirst {
 public:
  BestFirst(Space& space, Target& target, Frontier& frontier, SuccessorBuffer& successors,
            std::vector<Event>& events)
      : space_(space),
        target_(target),
        frontier_(frontier),
        successors_(successors),
        listener_(space, target, events),
        pacer_(space, frontier),
        opener_(target, frontier, successors, listener_) {}

  void begin(NodeId start, const Rules& rules) {
    max_expansions_ = rules.max_expansions;
    expanded_ = 0;
    latest_ = start;
    started_ = false;
    space_.begin(start, rules.relink());
    listener_.begin(start);
    pacer_.begin(rules);
    opener_.begin(rules);
    SuccessorBuffer::Writer(successors_).offer(start, 0, true);
  }

  // The order of work does not depend on the budget, so neither does the path.
  Status advance(std::uint64_t budget) {
    if (!std::exchange(started_, true)) opener_.open(1);
    const std::uint64_t stop = expanded_ + std::min(budget, max_expansions_ - expanded_);
    while (expanded_ < stop) {
      const std::span<const Entry> batch = pacer_.next_batch(expanded_, stop - expanded_);
      if (batch.empty()) return Status::exhausted;
      if (frontier_.is_exact() && is_open_goal(batch.front())) return arrive(batch.front());
      opener_.open(expand(batch));
    }
    if (pacer_.waiting() == 0) return Status::exhausted;
    return expanded_ == max_expansions_ ? Status::out_of_expansions : Status::running;
  }

  // The node that last came out of the queue: the goal, once one is found.
  NodeId latest() const { return latest_; }
  Skipped skipped() const { return opener_.skipped(); }
  Progress progress() const {
    return {{expanded_, opener_.opened()}, pacer_.waiting(), std::max(frontier_.floor(), 0.0)};
  }

 private:
  using Listener = std::conditional_t<tracing == Tracing::on, Tracer<Space, Target>, NoTracer>;

  // Returns how many successors it wrote. It is out of line so that its loop has the registers to itself.
  ASTAR_NOINLINE ASTAR_FLATTEN std::size_t expand(std::span<const Entry> batch) {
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
      const std::size_t first_successor = successors.count();
      const bool was_open = space.expand(entry.node, successors);
      if constexpr (tracing == Tracing::on) relax_listed(successors);
      if (was_open) listener_.expanded(entry, first_successor);
      expanded += static_cast<std::uint64_t>(was_open);
    }
    if constexpr (tracing == Tracing::off) relax_listed(successors);
    expanded_ += expanded;
    return successors.count();
  }

  void relax_listed([[maybe_unused]] SuccessorBuffer::Writer& successors) {
    if constexpr (requires { space_.relax_listed(successors); }) space_.relax_listed(successors);
  }

  bool is_open_goal(const Entry& entry) const {
    return target_.is_goal(entry.node) && space_.is_open(entry.node);
  }

  // A goal from a bucket may not be the cheapest, so it goes back until the queue is exact.
  ASTAR_NOINLINE bool defers_goal(const Entry& entry) {
    if (frontier_.is_exact() || !is_open_goal(entry)) return false;
    frontier_.defer_goal(entry);
    return true;
  }

  Status arrive(Entry goal) {
    opener_.check_estimate_at(goal, space_.cost_to(goal.node));
    latest_ = goal.node;
    ++expanded_;
    listener_.expanded(goal, 0);
    listener_.end_batch();
    return Status::found;
  }

  Space& space_;
  Target& target_;
  Frontier& frontier_;
  SuccessorBuffer& successors_;
  Listener listener_;
  Pacer<Space> pacer_;
  Opener<Target, Listener> opener_;
  std::uint64_t max_expansions_ = 0;
  std::uint64_t expanded_ = 0;
  NodeId latest_ = 0;
  bool started_ = false;
};

}  // namespace astar
