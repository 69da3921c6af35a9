#include "solver/map/grid.h"

#include <algorithm>
#include <cmath>

#include "solver/fail.h"

namespace astar {

void check_grid_size(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1) reject("a grid of {} x {} cells is empty", width, height);
  if (width > kMaxGridSide || height > kMaxGridSide || width * height > kMaxGridCells) {
    fail(Fault::over_limit, "a grid of {} x {} cells is past the limit of {} cells in all and {} on a side",
         width, height, kMaxGridCells, kMaxGridSide);
  }
}

void check_cell_cost(double cost, int x, int y) {
  if (cost == kInfinity || (cost >= 1 / kMaxCost && cost <= kMaxCost)) return;
  reject("cell {},{} costs {}; a cost must be positive (from {} to {}), or infinite for a wall", x, y, cost,
         1 / kMaxCost, kMaxCost);
}

template <class CostAt>
Grid::Grid(std::int64_t width, std::int64_t height, std::size_t cells, Moves moves, CostAt cost_at)
    : moves_(moves) {
  check_grid_size(width, height);
  if (cells != static_cast<std::size_t>(width * height)) {
    reject("a grid of {} x {} needs {} cells, not {}", width, height, width * height, cells);
  }
  width_ = static_cast<int>(width);
  height_ = static_cast<int>(height);
  // Rows whose length is near a power of two would crowd a column of labels into one cache set.
  stride_ = (((width_ + 2 + 7) / 8) | 1U) * 8;
  rows_ = BitRows(width_, height_);
  columns_ = BitRows(height_, width_);
  neighbours_.resize(stride_ * (height_ + 2));
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; ++x) {
      if (const double cost = cost_at(x, y); cost != kInfinity) set_cell(x, y, cost);
    }
  }
  refresh_neighbours({0, 0, width_, height_});
}

Grid Grid::from_walls(std::int64_t width, std::int64_t height, std::span<const std::uint8_t> walls,
                      Moves moves) {
  return {width, height, walls.size(), moves,
          [&](int x, int y) { return walls[(y * width) + x] != 0 ? kInfinity : 1.0; }};
}

Grid Grid::from_costs(std::int64_t width, std::int64_t height, std::span<const double> costs, Moves moves) {
  return {width, height, costs.size(), moves, [&](int x, int y) {
            const double cost = costs[(y * width) + x];
            check_cell_cost(cost, x, y);
            return cost;
          }};
}

void Grid::set_frame(const WorldFrame& frame) {
  if (!(frame.resolution > 0 && frame.resolution <= kMaxCost)) {
    reject("resolution is {}; it must be a positive number of metres per cell", frame.resolution);
  }
  if (!std::isfinite(frame.origin.x + frame.origin.y + frame.yaw)) {
    reject("origin is {},{},{}; it must be finite", frame.origin.x, frame.origin.y, frame.yaw);
  }
  frame_ = frame;
}

Rectangle Grid::clip(const Rectangle& area) const {
  const int x = std::max(area.x, 0);
  const int y = std::max(area.y, 0);
  return {x, y, std::min(area.x + area.width, width_) - x, std::min(area.y + area.height, height_) - y};
}

void Grid::fill(const Rectangle& area, double cost) {
  paint(area, [&](int /*y*/, std::span<double> costs) { std::ranges::fill(costs, cost); });
}

void Grid::paint(const Rectangle& area, const std::function<void(int, std::span<double>)>& row_costs) {
  std::vector<double> costs(area.width);
  for (int y = area.y; y < area.y + area.height; ++y) {
    row_costs(y, costs);
    for (int i = 0; i < area.width; ++i) set_cell(area.x + i, y, costs[i]);
  }
  refresh_neighbours(area);
  if (!is_uniform() && lowest_.needs_rescan()) {
    lowest_ = {};
    for (int y = 0; y < height_; ++y) {
      for (int x = 0; x < width_; ++x) lowest_.add(cost(cell_at(x, y)));
    }
  }
}

inline void Grid::set_cell(int x, int y, double cost) {
  const std::size_t at = slot(cell_at(x, y));
  if (is_open(x, y)) {
    --open_cells_;
    weighted_cells_ -= static_cast<std::size_t>(open_cost(at) != 1);
    lowest_.remove(open_cost(at));
  }
  const bool open = cost != kInfinity;
  rows_.set(x, y, open);
  columns_.set(y, x, open);
  if (!open) return;
  ++open_cells_;
  lowest_.add(cost);
  if (cost != 1) {
    ++weighted_cells_;
    if (costs_.empty()) costs_.assign(slot_count(), 1);
  }
  if (!costs_.empty()) costs_[at] = cost;
}

void Grid::refresh_neighbours(const Rectangle& changed) {
  const Rectangle area = clip(changed.grown(1));
  for (int y = area.y; y < area.y + area.height; ++y) {
    DirectionSet* sets = &neighbours_[slot(cell_at(0, y))];
    const std::uint8_t* row = rows_.row(y);
    const std::ptrdiff_t down = rows_.row_bytes();
    for (int x = area.x; x < area.x + area.width; ++x) {
      const auto three_cells = [&](const std::uint8_t* bits) {
        return BitRows::word_at(bits + ((x - 1) >> 3)) >> ((x - 1) & 7);
      };
      const auto sides = [](std::uint64_t cells) { return (cells & 1U) | ((cells >> 1U) & 2U); };
      const std::uint64_t above = three_cells(row - down);
      const std::uint64_t below = three_cells(row + down);
      sets[x] = static_cast<DirectionSet>(sides(three_cells(row)) | ((above & 2U) << 1U) |
                                          ((below & 2U) << 2U) | (sides(above) << 4U) | (sides(below) << 6U));
    }
  }
}

std::size_t Grid::bytes() const {
  return rows_.bytes() + columns_.bytes() + neighbours_.size() + (costs_.size() * sizeof(double));
}

}  // namespace astar
