#pragma once

#include <cstddef>
#include <vector>

#include "solver/index/network.h"

namespace astar::indexing {

// A queue for small searches. A vertex whose cost falls is pushed again.
class MinHeap {
 public:
  struct Entry {
    double cost;
    Vertex vertex;
  };

  bool empty() const { return entries_.empty(); }
  void clear() { entries_.clear(); }

  void push(double cost, Vertex vertex) {
    entries_.emplace_back();
    rise(entries_.size() - 1, {cost, vertex});
  }

  // Moves the hole all the way down first, which needs no branch on a comparison.
  Entry pop() {
    const Entry top = entries_.front();
    const std::size_t last = entries_.size() - 1;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < last; child = (2 * hole) + 1) {
      child += static_cast<std::size_t>(entries_[child + 1].cost < entries_[child].cost);
      entries_[hole] = entries_[child];
      hole = child;
    }
    if (hole != last) rise(hole, entries_[last]);
    entries_.pop_back();
    return top;
  }

 private:
  void rise(std::size_t hole, Entry entry) {
    for (; hole > 0 && entry.cost < entries_[(hole - 1) / 2].cost; hole = (hole - 1) / 2) {
      entries_[hole] = entries_[(hole - 1) / 2];
    }
    entries_[hole] = entry;
  }

  std::vector<Entry> entries_;
};

}  // namespace astar::indexing
