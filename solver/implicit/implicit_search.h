#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "solver/fail.h"
#include "solver/implicit/implicit_space.h"
#include "solver/stopwatch.h"

namespace astar {

// One search of an implicit graph, which must outlive it. Its calls mean what a Search's do.
template <ImplicitGraph Graph>
class ImplicitSearch {
 public:
  ImplicitSearch(Graph& graph, State start, const ImplicitOptions& options, Tracing tracing = Tracing::off)
      : start_(start),
        rules_{.greedy = options.algorithm == Algorithm::greedy,
               .weight = options.algorithm == Algorithm::greedy ? 1 : options.weight,
               .promise = options.promise,
               .max_cost = options.max_cost.value_or(kInfinity),
               .max_expansions = options.max_expansions.value_or(kUnlimited)},
        space_(graph, frontier_, options.max_bytes),
        loop_(tracing == Tracing::on
                  ? Loop(std::in_place_index<1>, space_, space_, frontier_, successors_, events_)
                  : Loop(std::in_place_index<0>, space_, space_, frontier_, successors_, events_)) {
    check_weight(options.weight);
    check_not_negative("max_cost", rules_.max_cost);
    if (options.algorithm == Algorithm::jps || options.algorithm == Algorithm::index) {
      reject("algorithm {} cannot take an implicit graph; use astar or greedy", name_of(options.algorithm));
    }
  }

  ImplicitSearch(const ImplicitSearch&) = delete;
  ImplicitSearch& operator=(const ImplicitSearch&) = delete;
  ~ImplicitSearch() = default;

  bool advance(std::uint64_t budget) {
    const Stopwatch stopwatch(result_.micros);
    events_.clear();
    if (done_) return true;
    done_ = true;  // stays so if a callback throws
    try {
      std::visit([&](auto& loop) { advance(loop, budget); }, loop_);
    } catch (const typename Space::OutOfRoom&) {
      result_.outcome = Outcome::limit_reached;
    }
    result_.counters = progress().counters;
    return done_;
  }

  std::span<const Event> events() const { return events_; }
  Progress progress() const {
    return std::visit([](const auto& loop) { return loop.progress(); }, loop_);
  }
  ImplicitResult& result() { return result_; }

 private:
  using Space = ImplicitSpace<Graph>;
  using Loop = std::variant<BestFirst<Space, Space, Tracing::off>, BestFirst<Space, Space, Tracing::on>>;

  void advance(auto& loop, std::uint64_t budget) {
    if (!std::exchange(begun_, true)) loop.begin(space_.number(start_), rules_);
    const Status status = loop.advance(budget);
    done_ = status != Status::running;
    if (status == Status::found) {
      write_path(loop.latest());
    } else if (done_) {
      result_.optimal = status == Status::exhausted && !loop.skipped().too_dear;
      result_.outcome = result_.optimal ? Outcome::unreachable : Outcome::limit_reached;
    }
  }

  void write_path(NodeId goal) {
    result_.outcome = Outcome::found;
    result_.cost = space_.cost_to(goal);
    result_.optimal = rules_.is_exact();
    for (NodeId node = goal;; node = space_.parent(node)) {
      result_.path.push_back(space_.identify(node));
      if (space_.parent(node) == node) break;
    }
    std::ranges::reverse(result_.path);
  }

  State start_;
  Rules rules_;
  Frontier frontier_;
  SuccessorBuffer successors_;
  std::vector<Event> events_;
  Space space_;
  Loop loop_;
  bool begun_ = false;
  bool done_ = false;
  ImplicitResult result_;
};

}  // namespace astar
