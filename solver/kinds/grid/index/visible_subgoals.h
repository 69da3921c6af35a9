#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "solver/kinds/grid/index/subgoals.h"

namespace astar::indexing {

// The subgoals that each cell has legs to, worked out ahead. On open ground, scanning for them would take as
// long as all the rest of a query.
class VisibleSubgoals {
 public:
  VisibleSubgoals() = default;
  // Stays empty where scans are short, or where the lists would take too long or too much memory.
  VisibleSubgoals(const Grid& grid, const Subgoals& subgoals, std::size_t spare_bytes, ThreadTeam& team);

  bool empty() const { return first_.empty(); }
  void append(NodeId cell, std::vector<Vertex>& found) const {
    found.insert(found.end(), subgoals_.data() + first_[place(cell)],
                 subgoals_.data() + first_[place(cell) + 1]);
  }
  std::size_t bytes() const { return bytes_of(first_) + bytes_of(subgoals_); }

 private:
  std::size_t place(NodeId cell) const { return (y_of(cell) * width_) + x_of(cell); }

  std::size_t width_ = 0;
  std::vector<std::uint32_t> first_;
  std::vector<std::uint16_t> subgoals_;
};

}  // namespace astar::indexing
