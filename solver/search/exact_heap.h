#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "solver/map/node.h"
#include "solver/portable/compiler.h"

namespace astar {

// A place in the queue. A node gets a new one each time that its cost falls; the old ones go stale.
struct Entry {
  double key;  // zero or more
  NodeId node;
};

// A four-way heap. Keys that agree to 33 bits tie, so that rounding cannot reorder equal sums.
class ExactHeap {
 public:
  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return items_.size() * sizeof(Item); }
  Entry top() const { return unpack(items_[0]); }

  void clear() {
    while (size_ > 0) items_[--size_] = kVacant;
  }

  // Among tied keys the lowest `order` comes out first.
  void push(Entry entry, std::uint32_t order) {
    if (size_ + kWays >= items_.size()) [[unlikely]]
      items_.resize(2 * (size_ + kWays), kVacant);
    rise(items_.data(), size_++, pack(entry, order));
  }

  // As if every entry had been pushed with order 0.
  void forget_order() {
    for (std::size_t i = 0; i < size_; ++i) rise(items_.data(), i, pack(unpack(items_[i]), 0));
  }

  Entry pop() {
    Item* items = items_.data();
    const Item least = items[0];
    const std::size_t size = --size_;
    const Item last = items[size];
    items[size] = kVacant;
    // The last item nearly always belongs at the bottom, so sink the hole all the way without asking.
    std::size_t hole = 0;
    for (std::size_t first = 1; first < size; first = (kWays * hole) + 1) {
      const std::size_t left = first + static_cast<std::size_t>(items[first + 1] < items[first]);
      const std::size_t right = first + 2 + static_cast<std::size_t>(items[first + 3] < items[first + 2]);
      const std::size_t child =
          left + ((right - left) * static_cast<std::size_t>(items[right] < items[left]));
      items[hole] = items[child];
      hole = child;
    }
    if (size > 0) rise(items, hole, last);
    return unpack(least);
  }

 private:
  // From the top: the key's high bits, the order, the key's low bits, the node. One comparison ranks them.
  using Item = Uint128;

  static constexpr std::size_t kWays = 4;
  static constexpr Item kVacant = make_uint128(UINT64_MAX, UINT64_MAX);
  static constexpr std::uint64_t kLowBits = (1U << 20U) - 1;
  // Keeps round numbers away from the boundary between two ties.
  static constexpr std::uint64_t kRounding = 1U << 19U;

  static Item pack(Entry entry, std::uint64_t order) {
    const std::uint64_t key = std::bit_cast<std::uint64_t>(entry.key) + kRounding;
    return make_uint128((key & ~kLowBits) | (order >> 12U),
                        (order << 52U) | ((key & kLowBits) << 32U) | entry.node);
  }

  static Entry unpack(Item item) {
    const std::uint64_t high = high_word(item);
    const std::uint64_t low = low_word(item);
    return {std::bit_cast<double>(((high & ~kLowBits) | ((low >> 32U) & kLowBits)) - kRounding),
            static_cast<NodeId>(low)};
  }

  static void rise(Item* items, std::size_t hole, Item item) {
    while (hole > 0 && item < items[(hole - 1) / kWays]) {
      items[hole] = items[(hole - 1) / kWays];
      hole = (hole - 1) / kWays;
    }
    items[hole] = item;
  }

  std::vector<Item> items_;  // vacant from size_ on, so that every node has four children to compare
  std::size_t size_ = 0;
};

}  // namespace astar
