#pragma once

#include <algorithm>
#include <cstdint>

#include "solver/kinds/grid/cell.h"
#include "solver/map/edit.h"

namespace astar {

// A rectangle of cells in eight bytes, with both edges included.
struct Box {
  static Box around(NodeId cell) {
    const auto x = static_cast<std::uint16_t>(x_of(cell));
    const auto y = static_cast<std::uint16_t>(y_of(cell));
    return {x, y, x, y};
  }
  static Box around(const Rectangle& area) {
    Box box = around(cell_at(area.x, area.y));
    box.add(area.x + area.width - 1, area.y + area.height - 1);
    return box;
  }

  // What lies left of the grid or above it counts as its edge.
  void add(int x, int y) {
    left = std::clamp<int>(x, 0, left);
    top = std::clamp<int>(y, 0, top);
    right = std::max<int>(x, right);
    bottom = std::max<int>(y, bottom);
  }

  void add(const Box& other) {
    add(other.left, other.top);
    add(other.right, other.bottom);
  }

  bool meets(const Box& other) const {
    return ((other.right - left) | (right - other.left) | (other.bottom - top) | (bottom - other.top)) >= 0;
  }

  std::uint16_t left;
  std::uint16_t top;
  std::uint16_t right;
  std::uint16_t bottom;
};

}  // namespace astar
