#pragma once

#include <cstddef>
#include <cstdint>

#include "solver/implicit/implicit_graph.h"
#include "solver/portable/compiler.h"
#include "solver/search/labels.h"

namespace astar {

// Numbers an implicit graph's states as they are met, from 1, and keeps a label for each.
class StateTable {
 public:
  struct Node {
    State state;
    Label<NodeId> label;
  };

  // Zero when vacant; otherwise a node, under as many bits of its hash as fit.
  using Slot = std::uint32_t;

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
  static std::uint64_t hash(State state) {
    state *= 0x9E3779B97F4A7C15U;
    return (state ^ (state >> 32U)) * 0xD6E8FEB86659FD93U;
  }

  // Adds states while there is room. A local object, so that its members can live in registers.
  class Adder {
   public:
    explicit Adder(StateTable& table)
        : table_(table),
          nodes_(table.nodes_),
          slots_(table.slots_),
          tag_bits_(table.tag_bits_),
          size_(table.size_),
          shift_(table.shift_) {}
    Adder(const Adder&) = delete;
    Adder& operator=(const Adder&) = delete;
    ~Adder() { table_.size_ = size_; }

    Node& operator[](NodeId node) const { return nodes_[node]; }
    NodeId next_node() const { return size_; }
    // A new state gets the next node, which has no label yet.
    ASTAR_ALWAYS_INLINE NodeId find_or_add(State state) {
      const std::uint64_t hashed = hash(state);
      const Slot tag = static_cast<Slot>(hashed) & tag_bits_;
      for (std::size_t at = hashed >> shift_;; at = (at + 1) & table_.last_slot_) {
        if (slots_[at] == 0) [[likely]] {
          slots_[at] = tag | size_;
          nodes_[size_].state = state;
          return size_++;
        }
        const NodeId node = slots_[at] ^ tag;
        if (node < size_ && nodes_[node].state == state) return node;
      }
    }

   private:
    StateTable& table_;
    Node* nodes_;
    Slot* slots_;
    Slot tag_bits_;
    NodeId size_;
    int shift_;
  };

  NodeId add(State state) { return Adder(*this).find_or_add(state); }

 private:
  // So many that a new state seldom finds its slot taken, which is a mispredicted branch.
  static constexpr std::size_t kSlotsPerNode = 4;

  void allocate_at_least(std::size_t bytes);

  // One block holds the nodes and then the slots, so that realloc can grow a large one without a copy.
  Node* nodes_ = nullptr;
  Slot* slots_ = nullptr;  // open addressing, by the hash's top bits
  std::size_t allocated_bytes_ = 0;
  std::size_t capacity_ = 0;
  std::size_t last_slot_ = 0;
  Slot tag_bits_ = 0;
  NodeId size_ = 1;
  int shift_ = 0;
};

}  // namespace astar
