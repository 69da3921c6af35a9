#include "solver/kinds/grid/passages/arrows.h"

#include <algorithm>

namespace astar {

void Arrows::set(const ArrowChange& change) {
  if (empty() && change.arrow == Arrow::none) return;
  make_room();
  const auto [left, top, width, height] = change.area;
  for (int y = top; y < top + height; ++y) {
    for (int x = left; x < left + width; ++x) {
      Cell& cell = cells_[index_of(x, y)];
      count_ += static_cast<std::size_t>(change.arrow != Arrow::none);
      count_ -= static_cast<std::size_t>(cell.arrow != Arrow::none);
      cell.arrow = change.arrow;
    }
  }
  for (int y = std::max(top - 1, 0); y < std::min(top + height + 1, height_); ++y) {
    for (int x = std::max(left - 1, 0); x < std::min(left + width + 1, width_); ++x) {
      Cell& cell = cells_[index_of(x, y)];
      cell.barred = against(cell.arrow);
      cell.is_near = cell.arrow != Arrow::none;
      for (int d = 0; d < kDirections; ++d) {
        const Arrow next = cells_[index_of(x + kStepX[d], y + kStepY[d])].arrow;
        cell.barred |= against(next) & (1U << d);
        cell.is_near = cell.is_near || next != Arrow::none;
      }
    }
  }
}

std::vector<ArrowChange> Arrows::runs() const {
  std::vector<ArrowChange> runs;
  for (int y = 0; y < height_ && !empty(); ++y) {
    for (int x = 0; x < width_; ++x) {
      const Arrow arrow = at(cell_at(x, y));
      if (arrow == Arrow::none) continue;
      if (cells_[index_of(x - 1, y)].arrow == arrow) {
        ++runs.back().area.width;
      } else {
        runs.push_back({{x, y}, arrow});
      }
    }
  }
  return runs;
}

}  // namespace astar
