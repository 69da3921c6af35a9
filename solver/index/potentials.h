#pragma once

#include <span>
#include <vector>

#include "solver/index/upward_search.h"

namespace astar::indexing {

// The cost from any vertex to the nearest of some goals, worked out a front at a time as they are asked for.
// For a query that only raises costs, these are near-perfect estimates (Strasser and Zeitz, 2021).
class Potentials {
 public:
  explicit Potentials(const Hierarchy& hierarchy) : hierarchy_(hierarchy), search_(hierarchy, kBackward) {}

  void aim_at(std::span<const Terminal> goals);
  double of(Vertex vertex) {
    const auto [front, position] = hierarchy_.home_of(vertex);
    if (begins_[front] == kNone) descend_to(front);
    return costs_[begins_[front] + position];
  }

 private:
  void descend_to(FrontId id);
  void work_out(FrontId id);

  const Hierarchy& hierarchy_;
  const MinPlus& loops_ = min_plus();
  UpwardSearch search_;
  std::vector<std::uint32_t> begins_;  // by front, in `costs_`
  std::vector<FrontId> known_;
  std::vector<double> costs_;
  std::uint32_t cost_count_ = 0;
};

}  // namespace astar::indexing
