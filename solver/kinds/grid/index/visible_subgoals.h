#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "solver/kinds/grid/index/subgoals.h"

namespace astar::indexing {

// The subgoals that each cell has legs to, worked out ahead. On open ground, scanning for them would take as
// long as all the rest of a query.
class VisibleSubgoals {
 public:
  // Null where scans are short, or where the lists would take too long or too much memory.
  static std::unique_ptr<VisibleSubgoals> if_worthwhile(const Grid& grid, const Subgoals& subgoals,
                                                        std::size_t spare_bytes, ThreadTeam& team);

  std::span<const std::uint16_t> from(NodeId cell) const {
    const std::uint16_t* list = &lists_[first_[place(cell)]];
    return {list + 1, *list};
  }
  std::size_t bytes() const { return bytes_of(first_) + bytes_of(lists_); }

 private:
  bool fill(const Grid& grid, const Subgoals& subgoals, std::size_t spare_bytes, ThreadTeam& team);
  std::uint32_t store(std::span<const Vertex> list);
  std::size_t place(NodeId cell) const { return (y_of(cell) * width_) + x_of(cell); }

  std::size_t width_ = 0;
  std::vector<std::uint32_t> first_;
  std::vector<std::uint16_t> lists_;  // each after its length; neighbours that see the same share one
};

}  // namespace astar::indexing
