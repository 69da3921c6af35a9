#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "readers/input.h"
#include "solver/kinds/grid/grid.h"
#include "solver/kinds/voxel/voxel_grid.h"

namespace astar::formats {

// A grid's cells as they are read. Memory follows the cells that have come, never a size that is claimed, and
// is a byte a cell until some open cell costs other than 1.
class CellRows {
 public:
  // Without a width, the first row sets it.
  explicit CellRows(Input& input, std::int64_t width = 0) : input_(input), width_(width) {}

  void add(double cost) {
    if (costs_.empty() && (cost == 1 || cost == kInfinity)) {
      walls_.push_back(static_cast<std::uint8_t>(cost != 1));
    } else {
      add_weighted(cost);
    }
  }
  // For each character: 0 for a cell that costs 1, 1 for a wall, and 2 for anything else.
  using PlainLetters = std::array<std::uint8_t, 256>;
  // The quick way to add many cells. Adds none, and returns false, unless all are plain and the grid is too.
  bool try_add_plain(std::string_view letters, const PlainLetters& plain);
  // The same for a grid that has costs already. `costs` has 0 for a character that needs a closer look.
  bool try_add_weighted(std::string_view letters, const std::array<double, 256>& costs);
  // Throws if the row is of another width, or takes the grid past the limits.
  void end_row();
  // In place of that, for the whole rows of a voxel grid.
  void end_row_of(const Extent& extent);
  // Makes every cell so far cost 1, but for those whose entry in `kept` is true. Returns whether any
  // has changed.
  bool open_all(const std::vector<bool>& kept);
  // Drops the columns from `width` on. Call it between rows.
  void narrow_to(std::int64_t width);
  // Puts the rows in the opposite order.
  void flip();

  std::int64_t width() const { return width_; }
  std::int64_t height() const { return height_; }
  std::int64_t cell_count() const { return std::ssize(walls_) + std::ssize(costs_); }
  // The column of the next cell.
  std::int64_t x() const { return cell_count() - (width_ * height_); }

  // They move with the cells, and `build` leaves them out.
  CellClasses& classes() { return classes_; }

  Grid build(Moves moves) const;
  VoxelGrid build_voxels(const Extent& extent) const;

 private:
  void add_weighted(double cost);

  Input& input_;
  std::int64_t width_;
  std::int64_t height_ = 0;
  std::vector<std::uint8_t> walls_;
  std::vector<double> costs_;
  CellClasses classes_;
};

}  // namespace astar::formats
