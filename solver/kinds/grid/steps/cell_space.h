#pragma once

#include <algorithm>
#include <cstddef>

#include "solver/kinds/grid/grid.h"
#include "solver/map/path.h"
#include "solver/search/avoided.h"

namespace astar {

// The parent direction of the start.
inline constexpr std::uint8_t kNoDirection = kDirections;

// People follow a search on a small map step by step. There it prunes fewer moves and keeps a stricter order,
// so that it looks like the textbook's.
inline bool is_small(const Grid& grid) { return grid.width() * grid.height() <= 128 * 128; }

// The open neighbours of cells, less those that a query avoids.
class Neighbours {
 public:
  Neighbours(const Grid& grid, const Avoided& avoided)
      : stride_(grid.stride()),
        neighbours_(grid.neighbour_table()),
        avoided_(avoided.empty() ? nullptr : &avoided) {}

  std::ptrdiff_t slot(NodeId cell) const { return Grid::slot(cell, stride_); }
  std::ptrdiff_t slot_offset(int direction) const {
    return (kStepY[direction] * stride_) + kStepX[direction];
  }

  DirectionSet open_neighbours(NodeId cell, std::ptrdiff_t slot) const {
    if (avoided_ != nullptr) [[unlikely]]
      return neighbours_[slot] & ~avoided_->avoided_neighbours(cell);
    return neighbours_[slot];
  }

 private:
  std::ptrdiff_t stride_;
  const DirectionSet* neighbours_;
  const Avoided* avoided_;
};

inline NodeId step_back(NodeId cell, unsigned direction) {
  return direction == kNoDirection ? cell : cell - step_offset(static_cast<int>(direction));
}

// The ends and the turns of the way from the start to a cell.
template <class Space>
void trace_turns(const Space& space, NodeId cell, Path& route) {
  route.nodes.assign(1, cell);
  unsigned heading = space.arrival(cell);
  while (heading != kNoDirection) {
    // Guessing that the run goes on lets the loads of its labels overlap.
    const NodeId step = step_offset(static_cast<int>(heading));
    do cell -= step;
    while (space.arrival(cell) == heading);
    route.nodes.push_back(cell);
    heading = space.arrival(cell);
  }
  std::ranges::reverse(route.nodes);
}

}  // namespace astar
