#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include "solver/fail.h"
#include "solver/implicit/implicit_search.h"
#include "solver/implicit/state_table.h"
#include "solver/portable/compiler.h"
#include "solver/search/best_first.h"

namespace astar {

// The caller's states, numbered as they are met. It is the search loop's Target as well as its Space.
class ImplicitSpace {
 public:
  // Thrown out of the search loop when it would pass its memory limit.
  struct OutOfRoom {};

  ImplicitSpace(ImplicitGraph& graph, const Frontier& frontier, std::size_t max_bytes)
      : graph_(graph), frontier_(frontier), max_bytes_(max_bytes) {}

  NodeId number(State state) {
    make_room(1);
    return nodes_.number(state, StateTable::hash(state)).node;
  }

  void begin(NodeId start, Relink relink) {
    labeller_.begin(1, relink);
    labeller_.open(nodes_[start].label, 0, start);
  }

  void prefetch(NodeId node) const { ASTAR_PREFETCH(&nodes_[node]); }

  bool expand(NodeId node, SuccessorBuffer::Writer& successors) {
    if (!labeller_.close(nodes_[node].label)) return false;
    const double g = nodes_[node].label.g;
    const std::span<const Step> steps = steps_from(node);
    successors.make_room(steps.size());
    make_room(steps.size());
    for (const Step& step : steps) {
      const auto [next, is_new] = nodes_.number(step.state, step.hash);
      if (is_new) labeller_.open(nodes_[next].label, g + step.cost, node);
      successors.offer(next, g + step.cost,
                       is_new || labeller_.relax(nodes_[next].label, g + step.cost, node));
    }
    return true;
  }

  // In a puzzle most states tie with the goal, and the deepest of them are the nearest to it. So each bucket
  // gets a counting sort by g.
  bool order_ties(Frontier& frontier) {
    if (!frontier.take_next_bucket(ties_)) return false;
    if (ties_.size() >= kFewestToSort) sort_ties();
    for (const Entry& entry : ties_) frontier.push(entry);
    return true;
  }

  bool is_open(NodeId node) const { return labeller_.is_open(nodes_[node].label); }
  double cost_to(NodeId node) const { return nodes_[node].label.g; }
  NodeId parent(NodeId node) const { return nodes_[node].label.parent; }
  Pace pace() const {
    const double step = step_cost_ > 0 ? step_cost_ : 1;
    // A few exact expansions show the cost of a step. Understating it then makes batches grow slowly, since
    // the caller's functions may be dear.
    return {
        .bucket_width = step / 16, .widest_bucket = step / 16, .exact_expansions = 8, .step_cost = step / 12};
  }
  bool repeats_work(std::uint64_t expanded) const { return labeller_.repeats_work(expanded); }

  bool may_be_goal(NodeId node) const { return !frontier_.is_exact() && is_goal(node); }
  bool is_goal(NodeId node) const { return graph_.is_goal(nodes_[node].state); }
  void estimate(const NodeId* nodes, std::size_t count, double* estimates) const {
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
    std::uint64_t hash;
  };

  // All but the way back, which cannot pay. Nearly all the rest lead to new states, so that branch is
  // predicted.
  std::span<const Step> steps_from(NodeId node) {
    const State parent = nodes_[nodes_[node].label.parent].state;
    const std::span<const Successor> arcs = graph_.successors(nodes_[node].state);
    if (steps_.size() < arcs.size()) [[unlikely]]
      steps_.resize(arcs.size());
    Step* out = steps_.data();
    for (const auto& [state, cost] : arcs) {
      if (!(cost >= 0 && cost <= kMaxCost)) [[unlikely]] {
        reject("the step from state {} to {} costs {}; it must be from 0 to {}", nodes_[node].state, state,
               cost, kMaxCost);
      }
      if (step_cost_ == 0 && cost >= 1 / kMaxCost) step_cost_ = cost;
      *out = {state, cost, StateTable::hash(state)};
      nodes_.prefetch(out->hash);
      out += static_cast<std::size_t>(state != parent);
    }
    return {steps_.data(), out};
  }

  // The queue counts four times, since it may be about to grow, and sorting it takes two copies.
  bool fits(std::size_t capacity) const {
    return StateTable::bytes_for(capacity) + (4 * sizeof(Entry) * frontier_.size()) <= max_bytes_;
  }

  void make_room(std::size_t more) {
    if (nodes_.size() + more > nodes_.capacity() || !fits(nodes_.capacity())) [[unlikely]]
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

  ImplicitGraph& graph_;
  const Frontier& frontier_;
  std::size_t max_bytes_;
  Labeller<NodeId> labeller_;
  StateTable nodes_;
  std::vector<Step> steps_;
  std::vector<Entry> ties_;
  std::vector<Entry> sorted_;
  double step_cost_ = 0;  // the first that is not free
};

}  // namespace astar
