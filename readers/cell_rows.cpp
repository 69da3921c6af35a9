#include "readers/cell_rows.h"

#include <algorithm>

#include "solver/fail.h"
#include "solver/map/size_watch.h"

namespace astar::formats {

void CellRows::add_weighted(double cost) {
  check_cell_cost(cost, static_cast<int>(x()), static_cast<int>(height_));
  if (costs_.empty()) {
    for (const std::uint8_t wall : walls_) costs_.push_back(wall != 0 ? kInfinity : 1);
    walls_ = std::vector<std::uint8_t>();
  }
  costs_.push_back(cost);
}

bool CellRows::try_add_plain(std::string_view letters, const PlainLetters& plain) {
  if (!costs_.empty()) return false;
  const std::size_t before = walls_.size();
  walls_.resize(before + letters.size());
  std::uint8_t* wall = walls_.data() + before;
  unsigned seen = 0;
  for (const unsigned char letter : letters) seen |= * wall++ = plain[letter];
  if (seen > 1) walls_.resize(before);
  return seen <= 1;
}

bool CellRows::try_add_weighted(std::string_view letters, const std::array<double, 256>& costs) {
  if (costs_.empty()) return false;
  const std::size_t before = costs_.size();
  costs_.resize(before + letters.size());
  for (double* cost = costs_.data() + before; const unsigned char letter : letters) {
    *cost++ = costs[letter];
    if (costs[letter] != 0) continue;
    costs_.resize(before);
    return false;
  }
  return true;
}

void CellRows::end_row() {
  if (width_ == 0) width_ = x();
  if (x() != width_) reject("the row has {} cells, but the grid is {} wide", x(), width_);
  check_grid_size(width_, ++height_);
  input_.count_cells(width_);
}

void CellRows::end_row_of(const Extent& extent) {
  ++height_;
  if (!costs_.empty()) extent.check_room_for_costs();
  SizeWatch::note(walls_.size() + (costs_.size() * sizeof(double)));
  input_.count_cells(width_);
}

bool CellRows::open_all(const std::vector<bool>& kept) {
  bool changed = false;
  const auto open = [&](auto& cells, int floor) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (i < kept.size() && kept[i]) continue;
      changed |= cells[i] != floor;
      cells[i] = floor;
    }
  };
  open(walls_, 0);
  open(costs_, 1);
  return changed;
}

void CellRows::narrow_to(std::int64_t width) {
  const auto narrow = [&](auto& cells) {
    if (cells.empty() || width == width_) return;
    for (std::int64_t y = 1; y < height_; ++y) {
      std::copy_n(cells.begin() + (y * width_), width, cells.begin() + (y * width));
    }
    cells.resize(width * height_);
  };
  narrow(walls_);
  narrow(costs_);
  classes_.rearrange(width_ * height_, narrow);
  width_ = width;
}

void CellRows::flip() {
  const auto flip_rows = [&](auto& cells) {
    for (std::int64_t y = 0; y < height_ / 2 && !cells.empty(); ++y) {
      const auto row = cells.begin() + (y * width_);
      std::swap_ranges(row, row + width_, cells.end() - ((y + 1) * width_));
    }
  };
  flip_rows(walls_);
  flip_rows(costs_);
  classes_.rearrange(width_ * height_, flip_rows);
}

Grid CellRows::build(Moves moves) const {
  return costs_.empty() ? Grid::from_walls(width_, height_, walls_, moves)
                        : Grid::from_costs(width_, height_, costs_, moves);
}

VoxelGrid CellRows::build_voxels(const Extent& extent) const {
  return costs_.empty() ? VoxelGrid::from_walls(extent, walls_, Moves::twenty_six)
                        : VoxelGrid::from_costs(extent, costs_, Moves::twenty_six);
}

}  // namespace astar::formats
