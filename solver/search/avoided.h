#pragma once

#include <bit>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "solver/map/node.h"

namespace astar {

// The nodes that one query may not enter, laid over a map that stays as it is.
class Avoided {
 public:
  bool empty() const { return marked_ == 0; }
  std::size_t size() const { return size_; }
  bool contains(NodeId node) const { return (marks(node) & kItself) != 0; }
  std::uint8_t avoided_neighbours(NodeId node) const { return static_cast<std::uint8_t>(marks(node)); }

  // In no particular order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const Slot& slot : slots_) {
      if ((slot.marks & kItself) != 0) visit(slot.node);
    }
  }

  void reserve(std::size_t nodes) {
    if (2 * nodes <= slots_.size()) return;
    for (const Slot& old : std::exchange(slots_, std::vector<Slot>(std::bit_ceil(2 * nodes)))) {
      if (old.marks != 0) slots_[slot_of(old.node)] = old;
    }
  }
  void add(NodeId node) {
    size_ += static_cast<std::size_t>(!contains(node));
    mark(node, kItself);
  }
  // A map whose nodes have at most eight neighbours can note which are avoided, and test them all at once.
  void add_neighbour_of(NodeId node, int neighbour) { mark(node, 1U << neighbour); }

 private:
  struct Slot {
    NodeId node;
    unsigned marks;  // 0 in a vacant slot
  };

  static constexpr unsigned kItself = 1U << 8U;

  static std::size_t hash(NodeId node) { return (node * 0x9E3779B1U) >> 21U; }

  // The node's own, or the vacant one that it would take.
  std::size_t slot_of(NodeId node) const {
    std::size_t slot = (node * std::uint64_t{0x9E3779B97F4A7C15}) >> (64 - std::countr_zero(slots_.size()));
    while (slots_[slot].marks != 0 && slots_[slot].node != node) slot = (slot + 1) & (slots_.size() - 1);
    return slot;
  }

  unsigned marks(NodeId node) const { return maybe_marked_[hash(node)] ? slots_[slot_of(node)].marks : 0; }

  void mark(NodeId node, unsigned bits) {
    maybe_marked_[hash(node)] = true;
    reserve(marked_ + 1);
    Slot& slot = slots_[slot_of(node)];
    marked_ += static_cast<std::size_t>(slot.marks == 0);
    slot = {node, slot.marks | bits};
  }

  std::size_t size_ = 0;
  std::bitset<2048> maybe_marked_;  // spares most nodes the look-up
  std::vector<Slot> slots_;         // open addressing, at most half full
  std::size_t marked_ = 0;
};

}  // namespace astar
