#pragma once

#include <astar_plugin.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <vector>

#include "plugins/landmarks/arc_lists.h"
#include "solver/portable/compiler.h"

namespace astar::landmarks {

// A cache line of costs. A node has from one to four.
inline constexpr std::size_t kLine = 16;
inline constexpr std::size_t kMaxLanes = 4 * kLine;

struct AlignedDelete {
  std::align_val_t alignment;
  void operator()(Cost* costs) const { operator delete(costs, alignment); }
};

// Each node's cost from and to each landmark. On a symmetric map one lane holds both; otherwise even lanes
// hold the one, and odd lanes the other. Each component has landmarks of its own.
class Table {
 public:
  explicit Table(const astar_plugin_map& map);

  double unit() const { return unit_; }
  bool symmetric() const { return symmetric_; }
  std::size_t lanes() const { return lanes_; }
  const Cost* costs(Index node) const { return costs_.get() + (node * lanes_); }
  Index component(Index node) const { return components_[node]; }
  Index node_count() const { return static_cast<Index>(components_.size()); }
  // Whether estimates are consistent along an arc of this cost, which they are unless it is a short cut.
  bool allows(Index tail, Index head, double cost) const;
  std::size_t bytes() const {
    return (components_.size() * (sizeof(Index) + (lanes_ * sizeof(Cost)))) +
           std::span(successors_).size_bytes();
  }

  // GCC drops a call to a function that only prefetches, unless it is inlined first.
  ASTAR_ALWAYS_INLINE void prefetch(Index node) const {
    for (std::size_t lane = 0; lane < lanes_; lane += kLine) ASTAR_PREFETCH(costs(node) + lane);
  }
  // A well-guided search is too narrow to overlap its cache misses, so those of its next step are begun
  // early.
  ASTAR_ALWAYS_INLINE void prefetch_successors(Index node) const {
    if (successors_.empty()) return;
    for (const Index next : successors_[node]) {
      ASTAR_PREFETCH(&successors_[next]);
      prefetch(next);
    }
  }

 private:
  double unit_ = 1;
  bool symmetric_ = true;
  std::size_t lanes_ = 0;
  std::unique_ptr<Cost, AlignedDelete> costs_;
  std::vector<Index> components_;
  std::vector<std::array<Index, 4>> successors_;  // the first few of each node, on graphs
};

// Some goals, as the lowest cost from each landmark to them and the highest from them to it.
class Goals {
 public:
  Goals(const Table& table, Index goal) : lanes_(table.lanes()) {
    std::copy_n(table.costs(goal), lanes_, lowest_.begin());
    highest_ = lowest_;
    for (std::size_t lane = 0; lane < lanes_ && !table.symmetric(); lane += 2) {
      highest_[lane] = kFar;
      lowest_[lane + 1] = 0;
    }
  }

  void add(const Cost* costs) {
    for (std::size_t lane = 0; lane < lanes_; ++lane) {
      lowest_[lane] = std::min(lowest_[lane], costs[lane]);
      highest_[lane] = std::max(highest_[lane], costs[lane]);
    }
  }

  // No more than the cost to any of them from the node that has these costs.
  Cost bound_from(const Cost* costs) const {
    Cost bound = 0;
    for (std::size_t lane = 0; lane < lanes_ / kLine * kLine; ++lane) {
      bound = std::max(bound, std::max(lowest_[lane] - costs[lane], costs[lane] - highest_[lane]));
    }
    return bound;
  }

 private:
  std::size_t lanes_;
  std::array<Cost, kMaxLanes> lowest_{};
  std::array<Cost, kMaxLanes> highest_{};
};

}  // namespace astar::landmarks
