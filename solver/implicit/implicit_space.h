#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include "solver/fail.h"
#include "solver/implicit/implicit_graph.h"
#include "solver/implicit/state_table.h"
#include "solver/portable/compiler.h"
#include "solver/search/best_first.h"

namespace astar {

// The caller's states, numbered as they are met. It is the search loop's Target as well as its Space.
template <ImplicitGraph Graph>
class ImplicitSpace {
 public:
  // Thrown out of the search loop when it would pass its memory limit.
  struct OutOfRoom {};

  ImplicitSpace(Graph& graph, const Frontier& frontier, std::size_t max_bytes)
      : graph_(graph), frontier_(frontier), max_bytes_(max_bytes) {}

  NodeId number(State state) {
    make_room(1);
    return nodes_.add(state);
  }

  void begin(NodeId start, Relink relink) {
    labeller_.begin(1, relink);
    nodes_[start].label = labeller_.opened(0, start);
  }

  // Only lists the steps, for `relax_listed`. The way back to the parent is left out, since it cannot pay.
  bool expand(NodeId node, SuccessorBuffer::Writer& /*successors*/) {
    if (!labeller_.close(nodes_[node].label)) return false;
    const State here = nodes_[node].state;
    const std::span<const Successor> arcs = graph_.successors(here);
    if (arcs.size() > static_cast<std::size_t>(steps_end_ - listed_)) [[unlikely]]
      make_room_to_list(arcs.size());
    const State parent = nodes_[nodes_[node].label.parent].state;
    Step* out = listed_;
    for (const auto& [state, cost] : arcs) {
      *out = {state, cost, node};
      out += static_cast<std::size_t>(state != parent);
    }
    listed_ = out;
    return true;
  }

  // One loop for a whole batch, in which nearly every step leads to a new state, so its branches are
  // predicted.
  void relax_listed(SuccessorBuffer::Writer& successors) {
    const std::span<const Step> steps(steps_.data(), std::exchange(listed_, steps_.data()));
    successors.make_room(steps.size());
    make_room(steps.size());
    if (step_cost_ == 0) [[unlikely]]
      learn_step_cost(steps);
    StateTable::Adder adder(nodes_);
    for (const Step& step : steps) {
      if (std::bit_cast<std::uint64_t>(step.cost) > std::bit_cast<std::uint64_t>(kMaxCost)) [[unlikely]]
        check_cost(step);
      const double g = adder[step.from].label.g + step.cost;
      const NodeId fresh = adder.next_node();
      const NodeId next = adder.find_or_add(step.state);
      if (next == fresh) adder[next].label = labeller_.opened(g, step.from);
      successors.offer(next, g, next == fresh || labeller_.relax(adder[next].label, g, step.from));
    }
  }

  // In a puzzle most states tie with the goal, and the deepest of them are the nearest to it. So each bucket
  // gets a counting sort by g.
  void order_ties(Frontier& frontier) {
    if (!frontier.take_next_bucket(ties_)) return;
    if (ties_.size() >= kFewestToSort) sort_ties();
    frontier.put_back(ties_);
  }

  // A batch saves a little on each expansion, and wastes up to its size times the last stretch of the path.
  // The root balances the two, and keeps the waste small where the caller's functions are dear.
  static std::size_t batch_size(std::uint64_t beyond) {
    return 1 + static_cast<std::size_t>(std::sqrt(static_cast<float>(beyond)) / 2);
  }

  bool is_open(NodeId node) const { return labeller_.is_open(nodes_[node].label); }
  double cost_to(NodeId node) const { return nodes_[node].label.g; }
  NodeId parent(NodeId node) const { return nodes_[node].label.parent; }
  Pace pace() const {
    const double step = step_cost_ > 0 ? step_cost_ : 1;
    // A few exact expansions show the cost of a step.
    return {.bucket_width = step / 16, .widest_bucket = step / 16, .exact_expansions = 8, .step_cost = step};
  }
  bool repeats_work(std::uint64_t expanded) const { return astar::repeats_work(expanded, nodes_.size()); }

  bool may_be_goal(NodeId node) const { return !frontier_.is_exact() && is_goal(node); }
  bool is_goal(NodeId node) const { return graph_.is_goal(nodes_[node].state); }
  void estimate(const NodeId* nodes, std::size_t count, double* estimates) const {
    if (!fits(nodes_.capacity())) throw OutOfRoom();
    for (std::size_t i = 0; i < count; ++i) estimates[i] = graph_.estimate(nodes_[nodes[i]].state);
  }
  static std::string_view heuristic_name() { return "callback"; }
  std::string describe(NodeId node) const { return "state " + std::to_string(identify(node)); }
  State identify(NodeId node) const { return nodes_[node].state; }

 private:
  static constexpr std::size_t kFirstCapacity = 4096;
  // Up to here the table grows fourfold, since time matters more than the bytes.
  static constexpr std::size_t kSmallCapacity = 1U << 18U;
  static constexpr std::size_t kFewestToSort = 8;
  static constexpr int kDepths = 64;

  struct Step {
    State state;
    double cost;
    NodeId from;
  };

  ASTAR_NOINLINE void make_room_to_list(std::size_t more) {
    const std::size_t count = listed_ - steps_.data();
    steps_.resize(std::max(2 * (count + more), 4 * Frontier::kMaxBatch));
    listed_ = steps_.data() + count;
    steps_end_ = steps_.data() + steps_.size();
  }

  // Negative zero has the bits of a negative number.
  ASTAR_NOINLINE void check_cost(const Step& step) const {
    if (step.cost == 0) return;
    reject("the step from state {} to {} costs {}; it must be from 0 to {}", identify(step.from), step.state,
           step.cost, kMaxCost);
  }

  ASTAR_NOINLINE void learn_step_cost(std::span<const Step> steps) {
    const auto first =
        std::ranges::find_if(steps, [](const Step& step) { return step.cost >= 1 / kMaxCost; });
    if (first != steps.end()) step_cost_ = first->cost;
  }

  // The queue counts four times, since it may be about to grow, and sorting it takes two copies.
  bool fits(std::size_t capacity) const {
    return StateTable::bytes_for(capacity) + (4 * sizeof(Entry) * frontier_.size()) <= max_bytes_;
  }

  void make_room(std::size_t more) {
    if (nodes_.size() + more > nodes_.capacity()) [[unlikely]]
      grow(nodes_.size() + more);
  }

  ASTAR_NOINLINE void grow(std::size_t needed) {
    const std::size_t least = std::max(std::bit_ceil(needed), 2 * nodes_.capacity());
    if (least > StateTable::kMaxCapacity || !fits(least)) throw OutOfRoom();
    const std::size_t ample = std::max(2 * least, kFirstCapacity);
    nodes_.reserve(ample <= kSmallCapacity && fits(4 * ample) ? ample : least);
  }

  void sort_ties() {
    const double scale = kDepths / (ties_.front().key + pace().bucket_width);
    const auto depth = [&](const Entry& entry) {
      return static_cast<int>(std::min(scale * cost_to(entry.node), kDepths - 1.0));
    };
    std::array<std::size_t, kDepths + 1> first{};
    for (const Entry& entry : ties_) ++first[depth(entry) + 1];
    std::partial_sum(first.begin(), first.end(), first.begin());
    sorted_.resize(ties_.size());
    for (const Entry& entry : ties_) sorted_[first[depth(entry)]++] = entry;
    ties_.swap(sorted_);
  }

  Graph& graph_;
  const Frontier& frontier_;
  std::size_t max_bytes_;
  Labeller<NodeId> labeller_;
  StateTable nodes_;
  std::vector<Step> steps_;
  Step* listed_ = nullptr;  // the end of those in use
  Step* steps_end_ = nullptr;
  std::vector<Entry> ties_;
  std::vector<Entry> sorted_;
  double step_cost_ = 0;  // the first that is not free
};

}  // namespace astar
