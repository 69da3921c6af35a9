#pragma once

#include <algorithm>
#include <cstddef>

#include "solver/portable/compiler.h"
#include "solver/search/broken_promise.h"
#include "solver/search/frontier.h"
#include "solver/search/rules.h"
#include "solver/search/successors.h"

namespace astar {

// Puts successors on the open list: it asks for their estimates, holds the heuristic to its promise, and
// leaves out those that cannot lead to an answer.
template <class Target, class Listener>
class Opener {
 public:
  Opener(Target& target, Frontier& frontier, SuccessorBuffer& successors, Listener& listener)
      : target_(target), frontier_(frontier), successors_(successors), listener_(listener) {}

  void begin(const Rules& rules) {
    rules_ = rules;
    opened_ = 0;
    skipped_ = {};
  }

  // Opens the first `count` in the buffer.
  ASTAR_ALWAYS_INLINE void open(std::size_t count) {
    if (count > 0) target_.estimate(successors_.nodes(), count, successors_.estimates());
    for (std::size_t i = open_usual(0, count); i < count; i = open_usual(i + 1, count)) open_with_checks(i);
    listener_.end_batch();
  }

  void check_estimate_at(Entry goal, double g) const {
    if (rules_.is_exact() && goal.key > g * (1 + kSlack))
      reject_overestimate(target_.heuristic_name(), target_.describe(goal.node),
                          (goal.key - g) / rules_.weight);
  }

  std::uint64_t opened() const { return opened_; }
  Skipped skipped() const { return skipped_; }

 private:
  static constexpr double kSlack = 1e-9;  // the share by which rounding may break a promise

  // Returns the first that does not simply go into a bucket. Its loop calls nothing, so its numbers stay in
  // registers.
  ASTAR_ALWAYS_INLINE std::size_t open_usual(std::size_t first, std::size_t end) {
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
    opened_ += i - first;
    for (std::size_t done = first; done < i; ++done) listener_.opened(done, entry_at(done), costs[done]);
    return i;
  }

  ASTAR_NOINLINE void open_with_checks(std::size_t successor) {
    const NodeId node = successors_.nodes()[successor];
    const double g = successors_.costs()[successor];
    const double h = successors_.estimates()[successor];
    if (!(h >= 0)) [[unlikely]]
      reject_estimate(target_.heuristic_name(), target_.describe(node), h);
    const bool trusted = rules_.promise != Promise::nothing;
    if (h == kInfinity && trusted) [[unlikely]] {
      skipped_.dead_ends = true;
      return;
    }
    if (rules_.is_too_dear(g + (trusted && !rules_.visit_all_within_cost ? h : 0))) {
      skipped_.too_dear = true;
      return;
    }
    // Adding to g, or to 0, also turns a negative zero into one that sorts first.
    const Entry entry{(rules_.greedy ? 0 : g) + (rules_.weight * std::min(h, kMaxCost * kMaxCost)), node};
    if (rules_.keys_never_fall() && entry.key < frontier_.floor() * (1 - kSlack)) [[unlikely]] {
      reject_inconsistency(target_.heuristic_name(), target_.describe(node), entry.key, frontier_.floor());
    }
    frontier_.push(entry);
    ++opened_;
    listener_.opened(successor, entry, g);
  }

  Target& target_;
  Frontier& frontier_;
  SuccessorBuffer& successors_;
  Listener& listener_;
  Rules rules_;
  std::uint64_t opened_ = 0;
  Skipped skipped_;
};

}  // namespace astar
