#include "solver/kinds/grid/components.h"

#include <algorithm>
#include <utility>

namespace astar {

Components::Components(const Grid& grid, bool joins_corners)
    : joins_corners_(joins_corners), labels_(grid.slot_count()) {
  label_runs(grid, {0, 0, grid.width(), grid.height()});
  for (std::uint32_t& parent : parents_) parent = root(parent);
}

void Components::refresh(const Grid& grid, const Rectangle& changed) {
  exact_ = false;
  label_runs(grid, changed);
}

// By size, which keeps every root near without writing during look-ups. Label 0 joins as nothing.
std::uint32_t Components::join(std::uint32_t first, std::uint32_t second) {
  first = root(first);
  second = root(second);
  if (sizes_[first] < sizes_[second]) std::swap(first, second);
  if (second != 0 && second != first) {
    parents_[second] = first;
    sizes_[first] += sizes_[second];
  }
  return first;
}

void Components::label_runs(const Grid& grid, const Rectangle& area) {
  const int reach = joins_corners_ ? 1 : 0;
  const int right = area.x + area.width;
  for (int y = area.y; y < area.y + area.height; ++y) {
    std::uint32_t* row = &labels_[grid.slot(cell_at(0, y))];
    for (int x = area.x; x < right; ++x) {
      if (!grid.is_open(x, y)) continue;
      const int end = std::min(BitRows::next_clear(grid.rows().row(y), x, right), right);
      std::uint32_t label = 0;
      const auto join_all = [&](const std::uint32_t* labels, int from, int to) {
        std::uint32_t previous = 0;
        for (int i = from; i < to; ++i) {
          if (labels[i] != previous && labels[i] != 0) label = join(label, previous = labels[i]);
        }
      };
      auto unlabelled = static_cast<std::uint32_t>(end - x);
      if (exact_) {
        // A fresh grid has one label for each run above, and none yet in this row or the next.
        const std::uint8_t* above = grid.rows().row(y - 1);
        for (int i = x - reach; i < end + reach; ++i) {
          if (!BitRows::test(above, i)) continue;
          label = join(label, (row - grid.stride())[i]);
          i = BitRows::next_clear(above, i, end);
        }
      } else {
        join_all(row - grid.stride(), x - reach, end + reach);
        join_all(row, x - 1, end + 1);
        join_all(row + grid.stride(), x - reach, end + reach);
        unlabelled = std::count(row + x, row + end, 0U);
      }
      if (label == 0) {
        label = parents_.emplace_back(parents_.size());
        sizes_.push_back(0);
      }
      sizes_[label] += unlabelled;
      std::fill(row + x, row + end, label);
      x = end;
    }
  }
}

}  // namespace astar
