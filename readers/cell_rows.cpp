#include "readers/cell_rows.h"

#include <algorithm>

#include "solver/fail.h"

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

void CellRows::open_all() {
  std::ranges::fill(walls_, 0);
  std::ranges::fill(costs_, 1);
}

Grid CellRows::build(Moves moves) const {
  return costs_.empty() ? Grid::from_walls(width_, height_, walls_, moves)
                        : Grid::from_costs(width_, height_, costs_, moves);
}

}  // namespace astar::formats
