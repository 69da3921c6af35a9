#pragma once

#include <cstddef>
#include <cstdint>

#include "solver/query/implicit.h"
#include "solver/space/labels.h"

namespace astar {

// Numbers an implicit graph's states as they are met, from 1, and keeps a label for each.
class StateTable {
 public:
  struct Node {
    State state;
    Label<NodeId> label;
  };

  static constexpr std::size_t kMaxCapacity = std::size_t{1} << 31U;

  StateTable() = default;
  StateTable(const StateTable&) = delete;
  StateTable& operator=(const StateTable&) = delete;
  ~StateTable();

  std::size_t size() const { return size_; }
  std::size_t capacity() const { return capacity_; }
  static constexpr std::size_t bytes_for(std::size_t capacity) {
    return capacity * (sizeof(Node) + (kSlotsPerNode * sizeof(Slot)));
  }
  // Takes a higher power of two.
  void reserve(std::size_t capacity);

  Node& operator[](NodeId node) const { return nodes_[node]; }
  void prefetch(State state) const { __builtin_prefetch(&slots_[hash(state) >> shift_]); }

  // There must be room for one more. Whether a state is new cannot be predicted, so no branch asks: the node
  // is written in any case, and counted only if the slot was vacant.
  NodeId number(State state) {
    const std::uint32_t hashed = hash(state);
    nodes_[size_] = {state, {}};
    for (std::size_t at = hashed >> shift_;; at = (at + 1) & last_slot_) {
      Slot& slot = slots_[at];
      const std::uint32_t if_vacant = -static_cast<std::uint32_t>(slot.node == 0);
      if (((slot.hash ^ hashed) & ~if_vacant) != 0) continue;
      const NodeId node = slot.node | (size_ & if_vacant);
      if (nodes_[node].state != state) [[unlikely]]
        continue;
      slot = {node, hashed};
      size_ += if_vacant & 1U;
      return node;
    }
  }

 private:
  struct Slot {
    NodeId node;  // 0 when vacant
    std::uint32_t hash;
  };
  static constexpr std::size_t kSlotsPerNode = 2;

  static std::uint32_t hash(State state) {
    state *= 0x9E3779B97F4A7C15U;
    return static_cast<std::uint32_t>(((state ^ (state >> 32U)) * 0xD6E8FEB86659FD93U) >> 32U);
  }

  void allocate_at_least(std::size_t bytes);

  // One block holds the nodes and then the slots, so that realloc can grow a large one without a copy.
  Node* nodes_ = nullptr;
  Slot* slots_ = nullptr;  // open addressing, by the hash's top bits
  std::size_t allocated_bytes_ = 0;
  std::size_t capacity_ = 0;
  std::size_t last_slot_ = 0;
  NodeId size_ = 1;
  int shift_ = 0;
};

}  // namespace astar
