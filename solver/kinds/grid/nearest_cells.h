#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "solver/kinds/grid/grid.h"

namespace astar {

// The greatest squared distance between cell centres that lies within a radius. A radius that came from
// metres may fall a rounding error short of the whole number that was meant.
inline std::int64_t squared_cells_within(double radius) {
  return static_cast<std::int64_t>(std::min(radius * radius * (1 + 1e-12), 1e12));
}

// Collects the acceptable cells that are nearest to any of some centres, at a cost that follows their
// distance.
class NearestCells {
 public:
  NearestCells(const Grid& grid, double radius) : grid_(grid), squared_(squared_cells_within(radius)) {}

  // `accept` is asked about open cells only.
  template <class Accept>
  void look_around(NodeId centre, Accept accept) {
    const int last_ring = std::max(grid_.width(), grid_.height());
    for (int ring = 0; ring <= last_ring && std::int64_t{ring} * ring <= squared_; ++ring) {
      const Rectangle square = Rectangle{x_of(centre), y_of(centre)}.grown(ring);
      const int right = square.x + square.width - 1;
      const int bottom = square.y + square.height - 1;
      look_in({square.x, square.y, square.width, 1}, centre, accept);
      if (ring == 0) continue;
      look_in({square.x, bottom, square.width, 1}, centre, accept);
      look_in({square.x, square.y + 1, 1, square.height - 2}, centre, accept);
      look_in({right, square.y + 1, 1, square.height - 2}, centre, accept);
    }
  }

  // All at the same distance.
  const std::vector<NodeId>& cells() const { return cells_; }
  std::int64_t squared() const { return squared_; }

 private:
  template <class Accept>
  void look_in(const Rectangle& side, NodeId centre, Accept& accept) {
    const Rectangle area = grid_.clip(side);
    for (int y = area.y; y < area.y + area.height && area.width > 0; ++y) {
      for (int x = area.x; x < area.x + area.width; ++x) {
        if (!grid_.is_open(x, y)) continue;
        const std::int64_t squared = squared_distance(centre, cell_at(x, y));
        if (squared > squared_ || !accept(cell_at(x, y))) continue;
        if (squared < squared_) cells_.clear();
        squared_ = squared;
        cells_.push_back(cell_at(x, y));
      }
    }
  }

  const Grid& grid_;
  std::int64_t squared_;
  std::vector<NodeId> cells_;
};

}  // namespace astar
