#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "solver/fail.h"
#include "solver/query/implicit.h"
#include "solver/search/best_first.h"
#include "solver/space/labels.h"

namespace astar {

// The caller's states, numbered as they are met. It is the search loop's Target as well as its Space.
class ImplicitSpace {
 public:
  // Thrown out of the search loop when it would pass its memory limit.
  struct OutOfRoom {};

  ImplicitSpace(ImplicitGraph& graph, const Frontier& frontier, std::size_t max_bytes)
      : graph_(graph), frontier_(frontier), max_bytes_(max_bytes) {}

  NodeId number(State state) {
    if (nodes_.size() == capacity_) [[unlikely]]
      grow();
    Slot& slot = slot_for(state);
    if (slot.node == kNoNode) {
      slot = {static_cast<NodeId>(nodes_.size()), static_cast<std::uint32_t>(hash(state))};
      nodes_.push_back({state, {}});
    }
    return slot.node;
  }

  void begin(NodeId start, Relink relink) {
    labeller_.begin(1, relink);
    labeller_.relax(nodes_[start].label, 0, start);
  }

  bool expand(NodeId node, SuccessorBuffer::Writer& successors) {
    if (!labeller_.close(nodes_[node].label)) return false;
    if (bytes_for(capacity_) > max_bytes_) throw OutOfRoom();
    const double g = nodes_[node].label.g;
    const std::span<const Successor> arcs = graph_.successors(nodes_[node].state);
    successors.make_room(arcs.size());
    for (const Successor& arc : arcs) __builtin_prefetch(&slots_[hash(arc.state) >> shift_]);
    for (const auto& [state, cost] : arcs) {
      if (!(cost >= 0 && cost <= kMaxCost)) [[unlikely]] {
        reject("the step from state {} to {} costs {}; it must be from 0 to {}", nodes_[node].state, state,
               cost, kMaxCost);
      }
      if (step_cost_ == 0 && cost >= 1 / kMaxCost) step_cost_ = cost;
      const NodeId next = number(state);
      successors.offer(next, g + cost, labeller_.relax(nodes_[next].label, g + cost, node));
    }
    return true;
  }

  bool is_open(NodeId node) const { return labeller_.is_open(nodes_[node].label); }
  double cost_to(NodeId node) const { return nodes_[node].label.g; }
  NodeId parent(NodeId node) const { return nodes_[node].label.parent; }
  Pace pace() const { return {(step_cost_ > 0 ? step_cost_ : 1) / 16, 32, step_cost_ > 0 ? step_cost_ : 1}; }
  bool repeats_work(std::uint64_t expanded) const { return labeller_.repeats_work(expanded); }

  bool is_goal(NodeId node) const { return graph_.is_goal(nodes_[node].state); }
  void estimate(const NodeId* nodes, std::size_t count, double* estimates) const {
    for (std::size_t i = 0; i < count; ++i) estimates[i] = graph_.estimate(nodes_[nodes[i]].state);
  }
  static std::string_view heuristic_name() { return "callback"; }
  std::string describe(NodeId node) const { return "state " + std::to_string(identify(node)); }
  State identify(NodeId node) const { return nodes_[node].state; }

 private:
  struct Node {
    State state;
    Label<NodeId> label;
  };
  struct Slot {
    NodeId node = kNoNode;
    std::uint32_t check = 0;  // part of the hash, which spares most visits to another state's node
  };

  static std::uint64_t hash(State state) {
    state *= 0x9E3779B97F4A7C15U;
    return (state ^ (state >> 32U)) * 0xD6E8FEB86659FD93U;
  }

  Slot& slot_for(State state) {
    const std::uint64_t hashed = hash(state);
    for (std::size_t at = hashed >> shift_;; at = (at + 1) & (slots_.size() - 1)) {
      Slot& slot = slots_[at];
      if (slot.node == kNoNode ||
          (slot.check == static_cast<std::uint32_t>(hashed) && nodes_[slot.node].state == state))
        return slot;
    }
  }

  // The queue counts double, since it may be about to grow.
  std::size_t bytes_for(std::size_t capacity) const {
    return (capacity * (sizeof(Node) + (2 * sizeof(Slot)))) + (2 * sizeof(Entry) * frontier_.size());
  }

  [[gnu::noinline]] void grow() {
    const std::size_t capacity = std::max<std::size_t>(2 * capacity_, 64);
    if (capacity > (std::size_t{1} << 31U) || bytes_for(capacity) > max_bytes_) throw OutOfRoom();
    slots_ = std::vector<Slot>();  // first, to make room for the copy of the nodes
    nodes_.reserve(capacity);
    slots_.resize(2 * capacity);
    capacity_ = capacity;
    shift_ = std::countl_zero(slots_.size()) + 1;
    for (NodeId node = 0; node < nodes_.size(); ++node) {
      slot_for(nodes_[node].state) = {node, static_cast<std::uint32_t>(hash(nodes_[node].state))};
    }
  }

  ImplicitGraph& graph_;
  const Frontier& frontier_;
  std::size_t max_bytes_;
  Labeller<NodeId> labeller_;
  std::vector<Node> nodes_;
  std::vector<Slot> slots_;  // open addressing, at most half full
  std::size_t capacity_ = 0;
  int shift_ = 0;
  double step_cost_ = 0;  // the first that is not free
};

}  // namespace astar
